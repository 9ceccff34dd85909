import type { ErrorCode } from '../result.js';

/** How one kind of server differs from the others that speak Chat Completions. */
export interface Provider {
  readonly baseUrl?: string;
  /** Whether an address can only be this provider's. */
  isAt?(url: URL): boolean;
  /** The path of the API, from the one in an address that was copied from the provider's console. */
  apiPath?(url: URL, model: string): string;
  readonly needsKey: boolean;
  /** Where the key goes, if it is no bearer token. */
  readonly keyHeader?: string;
  /** With `json_object` the server promises only JSON, so the schema goes into the prompt. */
  readonly output: 'json_schema' | 'json_object';
  /** It may ignore a schema, which then goes into the prompt as well, and it refuses `json_object`. */
  readonly doubtfulFormats?: boolean;
  /** It takes only a part of JSON Schema. */
  readonly plainSchemas?: boolean;
  readonly tokenLimitField: 'max_completion_tokens' | 'max_tokens';
  /** `forced` is `tool_choice: "required"`. With `as_json` the server is not told of tools: calls are a JSON answer. */
  readonly tools: 'forced' | 'offered' | 'as_json';
  /** Whether earlier messages must go back with their reasoning. */
  readonly returnsReasoning?: boolean;
  /** It refuses an empty text beside tool calls. */
  readonly omitsBlankText?: boolean;
  readonly contextTokens: number;
  /** Errors that their status misdescribes, by a pattern for the provider's code and message. */
  readonly faults?: readonly (readonly [RegExp, ErrorCode])[];
  /** Fields for every request. They turn thinking off, which only costs time on tasks this small. */
  body(model: string, withTools: boolean): Record<string, unknown>;
}

/** These reason by default, and then refuse tools. Older models refuse the field, and the largest have no `none`. */
const REASONS_BY_DEFAULT = /^gpt-(5\.6|6-(sol|luna))/;

/** No temperature: reasoning models refuse one. */
const gptBody = (model: string, withTools: boolean) =>
  withTools && REASONS_BY_DEFAULT.test(model) ? { reasoning_effort: 'none' } : {};

const hostIs = (pattern: RegExp) => (url: URL) => pattern.test(url.hostname);
const AZURE_HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/;

const LOCAL = {
  needsKey: false,
  output: 'json_schema',
  tokenLimitField: 'max_tokens',
  tools: 'forced',
  contextTokens: 8192,
} as const;
const HOSTED = { ...LOCAL, needsKey: true, tools: 'offered', contextTokens: 32_000 } as const;
const GPT = { ...HOSTED, tokenLimitField: 'max_completion_tokens', tools: 'forced' } as const;

export const PROVIDERS = {
  openai: { ...GPT, body: (model, withTools) => ({ store: false, ...gptBody(model, withTools) }) },
  azure: {
    ...GPT,
    isAt: (url) => AZURE_HOST.test(url.hostname) || url.searchParams.has('api-version'),
    apiPath({ pathname, searchParams }, model) {
      if (!/^\/(openai\/?)?$/.test(pathname)) return pathname;
      const isDated = /^\d/.test(searchParams.get('api-version') ?? '');
      return isDated ? `/openai/deployments/${encodeURIComponent(model)}` : '/openai/v1';
    },
    keyHeader: 'api-key',
    plainSchemas: true,
    faults: [[/^content_filter /, 'refused']],
    body: gptBody,
  },
  anthropic: {
    ...HOSTED,
    baseUrl: 'https://api.anthropic.com/v1',
    isAt: hostIs(/^api\.anthropic\.com$/),
    doubtfulFormats: true,
    plainSchemas: true,
    omitsBlankText: true,
    faults: [[/credit balance is too low/, 'out_of_credit']],
    // Its newer models refuse a temperature, and a forced tool.
    body: () => ({}),
  },
  gemini: {
    ...HOSTED,
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    isAt: hostIs(/^generativelanguage\.googleapis\.com$/),
    plainSchemas: true,
    tools: 'forced',
    omitsBlankText: true,
    faults: [[/valid API key|API key expired/, 'unauthorized']],
    // Only 2.5 Flash can do without thinking, and not every later model has `minimal`.
    body: (model) =>
      /gemini-(?!1\.|2\.0)/.test(model) ? { reasoning_effort: model.includes('2.5-flash') ? 'none' : 'low' } : {},
  },
  deepseek: {
    ...HOSTED,
    baseUrl: 'https://api.deepseek.com',
    isAt: hostIs(/^api\.deepseek\.com$/),
    output: 'json_object',
    returnsReasoning: true,
    body: () => ({ temperature: 0.2, thinking: { type: 'disabled' } }),
  },
  qwen: {
    ...HOSTED,
    isAt: hostIs(/(^|[.-])(dashscope[\w-]*|maas)\.aliyuncs\.com$/),
    output: 'json_object',
    // Its quota is of tokens a minute.
    faults: [[/^insufficient_quota /, 'rate_limited']],
    body: () => ({ temperature: 0.2, enable_thinking: false }),
  },
  ollama: {
    ...LOCAL,
    baseUrl: 'http://127.0.0.1:11434/v1',
    isAt: ({ port }) => port === '11434',
    tools: 'offered',
    contextTokens: 4096,
    body: () => ({ temperature: 0.2, reasoning_effort: 'none' }),
  },
  vllm: {
    ...LOCAL,
    // It refuses tools unless it was started with a parser for them, and several parsers do not enforce `required`.
    tools: 'as_json',
    body: () => ({ temperature: 0.2, chat_template_kwargs: { enable_thinking: false } }),
  },
  llamacpp: { ...LOCAL, body: () => ({ temperature: 0.2 }) },
} as const satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as ProviderName[];

/** The provider that an address shows, if it shows one. */
export function providerAt(address = ''): ProviderName | undefined {
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  return PROVIDER_NAMES.find((name) => (PROVIDERS[name] as Provider).isAt?.(url));
}
