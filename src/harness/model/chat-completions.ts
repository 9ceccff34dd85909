import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { SetupError } from '../../platform/setup-error.js';
import { CallError } from '../result.js';
import type { ChatMessage, ChatRequest } from './chat.js';
import { readCompletion, type Completion } from './completion.js';
import type { ModelSetting, Tier } from './model-settings.js';
import { PROVIDERS, type Provider } from './providers.js';

/** One model behind the Chat Completions API, spoken in its provider's dialect. */
export class ChatCompletions {
  /** How long a prompt may be. */
  readonly room: number;
  private readonly maxOutputTokens: number;
  private readonly provider: Provider;
  private readonly client: OpenAI;

  constructor(
    tier: Tier,
    readonly setting: ModelSetting,
  ) {
    this.provider = PROVIDERS[setting.provider];
    const context = setting.contextTokens ?? this.provider.contextTokens;
    this.maxOutputTokens = setting.maxOutputTokens ?? Math.min(4000, Math.floor(context / 4));
    this.room = context - this.maxOutputTokens;

    // The two variables belong together: neither is ever paired with another provider's server or key.
    const isShared = setting.baseUrl === undefined && setting.provider === 'openai';
    const baseURL = setting.baseUrl ?? this.provider.baseUrl;
    const apiKey = setting.apiKey ?? (isShared ? process.env.OPENAI_API_KEY : undefined);
    if (!baseURL && !isShared) throw new SetupError(`models.${tier} needs a baseUrl for ${setting.provider}`);
    if (!apiKey && this.provider.needsKey) {
      throw new SetupError(`models.${tier} needs a key: set its apiKey${isShared ? ', or OPENAI_API_KEY' : ''}`);
    }
    // Retries and time-outs are the harness's.
    this.client = new OpenAI({ baseURL, apiKey: apiKey || 'none', maxRetries: 0, logLevel: 'off' });
  }

  async complete(request: ChatRequest, signal: AbortSignal): Promise<Completion> {
    const answer: unknown = await this.client.chat.completions
      .create(this.bodyOf(request), { signal })
      .catch((error: unknown) => {
        throw translate(error);
      });
    return readCompletion(answer, request.functions !== undefined);
  }

  private bodyOf({ purpose, messages, schema, functions }: ChatRequest) {
    const { provider, setting } = this;
    const enforced = (setting.output ?? provider.output) === 'json_schema';
    const shape =
      schema && !enforced
        ? `\n\nAnswer with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`
        : '';
    const format = enforced
      ? { type: 'json_schema', json_schema: { name: purpose, strict: true, schema } }
      : { type: 'json_object' };
    const body = {
      model: setting.model,
      messages: messages.map((each, index) =>
        this.toWire(index === 0 ? { ...each, content: each.content + shape } : each),
      ),
      [provider.tokenLimitField]: this.maxOutputTokens,
      response_format: schema && format,
      tools: functions?.map((each) => ({ type: 'function', function: each })),
      tool_choice: functions && provider.forcesTools ? 'required' : undefined,
      ...provider.body(setting.model, functions !== undefined),
      ...setting.extraBody,
    };
    const fields = Object.entries(body).filter(([, value]) => value !== null && value !== undefined);
    return Object.fromEntries(fields) as unknown as ChatCompletionCreateParamsNonStreaming;
  }

  private toWire(message: ChatMessage) {
    if (message.role === 'tool') return { role: 'tool', content: message.content, tool_call_id: message.callId };
    if (message.role !== 'assistant') return { role: message.role, content: message.content };
    const calls = message.calls?.map(({ id, ...call }) => ({ id, type: 'function', function: call }));
    return {
      role: 'assistant',
      content: message.content,
      tool_calls: calls?.length ? calls : undefined,
      reasoning_content: this.provider.returnsReasoning ? message.reasoning : undefined,
    };
  }
}

/** The provider's own words are left out, since they can quote the key or the prompt. The field that it names is not. */
function translate(error: unknown): CallError {
  if (error instanceof APIConnectionError) return new CallError('unavailable', 'the model cannot be reached');
  if (!(error instanceof APIError && typeof error.status === 'number')) {
    return new CallError('unavailable', 'the answer of the model could not be read');
  }
  if (error.status === 402 || error.code === 'insufficient_quota') {
    return new CallError('out_of_credit', `the model is out of credit (${error.status})`);
  }
  const named = [error.param, error.code].find((each) => /^[a-z_.[\]\d]{1,40}$/.test(each ?? ''));
  const retryAfter = error.headers instanceof Headers ? error.headers.get('retry-after') : null;
  return CallError.fromStatus('the model', error.status, { about: named ?? undefined, retryAfter });
}
