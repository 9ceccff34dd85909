import OpenAI, { APIConnectionError, APIError } from 'openai';
import { AnswerTooLong, cappedFetch } from '../../platform/capped-fetch.js';
import { isRecord } from '../../platform/json.js';
import { SetupError } from '../../platform/setup-error.js';
import { CallError } from '../result.js';
import type { ModelSettings, ServerSetting } from './model-settings.js';
import { PROVIDERS, type Provider } from './providers.js';

const OPENAI_URL = 'https://api.openai.com/v1';

/** OpenAI's code for an account with no credit, and Qwen's. */
const NO_CREDIT = /^(insufficient_quota|Arrearage|AllocationQuota\.FreeTierOnly|\w+BillOverdue|BudgetLimitExceeded) /;

/** A vLLM server that was started with no parser for tool calls has refused a request with tools. */
export class ToolsRefused extends CallError {}

class Client extends OpenAI {
  /** Gemini puts its error in a list, and older vLLM in no `error` field. */
  protected override makeStatusError(status: number, body: unknown, message: string | undefined, headers: Headers) {
    const first: unknown = Array.isArray(body) ? body[0] : body;
    const error = isRecord(first) ? (first.error ?? first) : undefined;
    return super.makeStatusError(status, { error }, message, headers);
  }
}

/** The server of one model. */
export class ModelServer {
  private readonly provider: Provider;
  private readonly client: Client;

  /** Throws a `SetupError` that names `models.<name>` if it lacks a server or a key. An error's body is held to `mostBytes` too. */
  constructor(name: keyof ModelSettings, setting: ServerSetting, mostBytes: number) {
    const provider = (this.provider = PROVIDERS[setting.provider] as Provider);
    // The two variables belong together: neither is ever paired with another provider's server or key.
    const isShared = setting.baseUrl === undefined && setting.provider === 'openai';
    const address = isShared ? process.env.OPENAI_BASE_URL || OPENAI_URL : (setting.baseUrl ?? provider.baseUrl);
    const apiKey = setting.apiKey ?? (isShared ? process.env.OPENAI_API_KEY : undefined);
    if (!address) throw new SetupError(`models.${name} needs a baseUrl for ${setting.provider}`);
    if (!URL.canParse(address)) throw new SetupError(`models.${name} cannot use OPENAI_BASE_URL, which is no URL`);
    if (!apiKey && provider.needsKey) {
      throw new SetupError(`models.${name} needs a key: set its apiKey${isShared ? ', or OPENAI_API_KEY' : ''}`);
    }
    const url = new URL(address);
    const defaultQuery = Object.fromEntries(url.searchParams);
    url.pathname = url.pathname.replace(/\/(chat\/completions|embeddings)\/?$/, '');
    url.pathname = provider.apiPath?.(url, setting.model) ?? url.pathname;
    url.search = url.hash = '';
    this.client = new Client({
      baseURL: url.href,
      defaultQuery,
      apiKey: apiKey || 'none',
      fetch: cappedFetch(mostBytes),
      // Retries and time-outs are the harness's.
      maxRetries: 0,
      logLevel: 'off',
      // A redirect to another host drops a bearer token, but would take any other header along.
      ...(provider.keyHeader && {
        defaultHeaders: { authorization: null, [provider.keyHeader]: apiKey },
        fetchOptions: { redirect: 'error' },
      }),
    });
  }

  /** Throws a `CallError`. */
  post(path: string, body: object, signal: AbortSignal): Promise<unknown> {
    return this.client.post(path, { body, signal }).catch((error: unknown) => {
      throw this.translate(error);
    });
  }

  /** The provider's own words are left out, since they can quote the key or the prompt. The field that it names is not. */
  private translate(error: unknown): CallError {
    if (error instanceof AnswerTooLong) return new CallError('invalid_result', `${error.message}, and was not read`);
    if (error instanceof APIConnectionError) return new CallError('unavailable', 'the model cannot be reached');
    if (!(error instanceof APIError && typeof error.status === 'number')) {
      return new CallError('unavailable', 'the answer of the model could not be read');
    }
    const about = [error.param, error.code].find((word) => isFieldName(word) && !echoes(word, this.client.apiKey!));
    const retryAfter = error.headers instanceof Headers ? error.headers.get('retry-after') : null;
    const plain = CallError.fromStatus('the model', error.status, { about: about ?? undefined, retryAfter });

    const said = `${typeof error.code === 'string' ? error.code : ''} ${error.message}`;
    if (plain.code === 'bad_request' && said.includes('--tool-call-parser')) {
      return new ToolsRefused(plain.code, plain.message);
    }
    const known = this.provider.faults?.find(([pattern]) => pattern.test(said))?.[1];
    const code = known ?? (NO_CREDIT.test(said) ? 'out_of_credit' : plain.code);
    const message = code === 'out_of_credit' ? `the model is out of credit (${error.status})` : plain.message;
    return new CallError(code, message, plain.retryAfter);
  }
}

const isFieldName = (word: unknown): word is string => typeof word === 'string' && /^[a-z_.[\]\d]{1,40}$/.test(word);

/** Whether a word holds the key, or any eight characters of it. */
function echoes(word: string, key: string): boolean {
  const secret = key.toLowerCase();
  const pieces = Array.from({ length: word.length - 7 }, (_, at) => word.slice(at, at + 8));
  return word.includes(secret) || pieces.some((piece) => secret.includes(piece));
}
