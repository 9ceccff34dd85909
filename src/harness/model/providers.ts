/** How one kind of server differs from the others that speak Chat Completions. */
export interface Provider {
  readonly baseUrl?: string;
  readonly needsKey: boolean;
  /** With `json_object` the server promises only JSON, so the schema goes into the prompt. */
  readonly output: 'json_schema' | 'json_object';
  readonly tokenLimitField: 'max_completion_tokens' | 'max_tokens';
  /** Whether it takes `tool_choice: "required"`. */
  readonly forcesTools: boolean;
  /** Whether earlier messages must go back with their reasoning. */
  readonly returnsReasoning: boolean;
  readonly contextTokens: number;
  /** Fields for every request. They turn thinking off, which only costs time on tasks this small. */
  body(model: string, withTools: boolean): Record<string, unknown>;
}

/** These reason by default, and then refuse tools. Older models refuse the field, and the largest have no `none`. */
const REASONS_BY_DEFAULT = /^gpt-(5\.6|6-(sol|luna))/;

const LOCAL = {
  needsKey: false,
  output: 'json_schema',
  tokenLimitField: 'max_tokens',
  forcesTools: true,
  returnsReasoning: false,
  contextTokens: 8192,
} as const;
const HOSTED = { ...LOCAL, needsKey: true, output: 'json_object', forcesTools: false, contextTokens: 32_000 } as const;

export const PROVIDERS = {
  openai: {
    ...HOSTED,
    output: 'json_schema',
    tokenLimitField: 'max_completion_tokens',
    forcesTools: true,
    // No temperature: reasoning models refuse one.
    body: (model, withTools) => ({
      store: false,
      ...(withTools && REASONS_BY_DEFAULT.test(model) && { reasoning_effort: 'none' }),
    }),
  },
  deepseek: {
    ...HOSTED,
    baseUrl: 'https://api.deepseek.com',
    returnsReasoning: true,
    body: () => ({ temperature: 0.2, thinking: { type: 'disabled' } }),
  },
  qwen: { ...HOSTED, body: () => ({ temperature: 0.2, enable_thinking: false }) },
  ollama: {
    ...LOCAL,
    baseUrl: 'http://127.0.0.1:11434/v1',
    forcesTools: false,
    contextTokens: 4096,
    body: () => ({ temperature: 0.2, reasoning_effort: 'none' }),
  },
  vllm: { ...LOCAL, body: () => ({ temperature: 0.2, chat_template_kwargs: { enable_thinking: false } }) },
  llamacpp: { ...LOCAL, body: () => ({ temperature: 0.2 }) },
} as const satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;
