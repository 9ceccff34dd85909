import type { ChatMessage, ChatRequest, RequestedCall } from './chat.js';
import { ModelServer, ToolsRefused } from './client.js';
import { readCompletion, type Completion } from './completion.js';
import type { ModelSetting, Tier } from './model-settings.js';
import { plainSchema } from './plain-schema.js';
import { PROVIDERS, type Provider } from './providers.js';
import { wellFormed } from './structured-answer.js';
import { toolsAsJson } from './tools-as-json.js';

/** Room for some 100,000 tokens, however they are escaped. */
const MOST_BYTES = 2_000_000;

/** One model behind the Chat Completions API, spoken in its provider's dialect. */
export class ChatCompletions {
  /** How long a prompt may be. */
  readonly room: number;
  private readonly maxOutputTokens: number;
  private readonly provider: Provider;
  private readonly server: ModelServer;
  private tools: Provider['tools'];

  constructor(
    tier: Tier,
    readonly setting: ModelSetting,
  ) {
    this.provider = PROVIDERS[setting.provider];
    const context = setting.contextTokens ?? this.provider.contextTokens;
    this.maxOutputTokens = setting.maxOutputTokens ?? Math.min(4000, Math.floor(context / 4));
    this.room = context - this.maxOutputTokens;
    this.server = new ModelServer(tier, setting, MOST_BYTES);
    this.tools = this.provider.tools;
  }

  async complete(request: ChatRequest, signal: AbortSignal): Promise<Completion> {
    const withTools = request.functions !== undefined;
    const asJson = withTools && this.tools === 'as_json';
    try {
      const body = this.bodyOf(asJson ? toolsAsJson(request) : request, asJson);
      return readCompletion(await this.server.post('/chat/completions', body, signal), withTools);
    } catch (error) {
      // No address shows that a server is vLLM, so it is often spoken to as OpenAI.
      if (!(error instanceof ToolsRefused && withTools && !asJson)) throw error;
      this.tools = 'as_json';
      return this.complete(request, signal);
    }
  }

  private bodyOf({ purpose, messages, schema, functions }: ChatRequest, mustReadSchema: boolean): object {
    const { provider, setting } = this;
    const enforced = (setting.output ?? provider.output) === 'json_schema';
    const shape =
      schema && (mustReadSchema || !enforced || provider.doubtfulFormats)
        ? `\n\nAnswer with one JSON object that fits this JSON Schema:\n${JSON.stringify(schema)}`
        : '';
    const fitted = (whole: Record<string, unknown>) => (provider.plainSchemas ? plainSchema(whole) : whole);
    const strict = schema && {
      type: 'json_schema',
      json_schema: { name: purpose, strict: true, schema: fitted(schema) },
    };
    const loose = schema && !provider.doubtfulFormats ? { type: 'json_object' } : undefined;
    const body = {
      model: setting.model,
      messages: messages.map((message, index) =>
        this.toWire(index === 0 ? { ...message, content: message.content + shape } : message),
      ),
      [provider.tokenLimitField]: this.maxOutputTokens,
      response_format: enforced ? strict : loose,
      tools: functions?.map((tool) => ({
        type: 'function',
        function: { ...tool, parameters: fitted(tool.parameters) },
      })),
      tool_choice: functions && this.tools === 'forced' ? 'required' : undefined,
      ...provider.body(setting.model, functions !== undefined),
      ...setting.extraBody,
    };
    return Object.fromEntries(Object.entries(body).filter(([, value]) => value !== null && value !== undefined));
  }

  private toWire(message: ChatMessage) {
    if (message.role === 'tool') return { role: 'tool', content: message.content, tool_call_id: message.callId };
    if (message.role !== 'assistant') return { role: message.role, content: message.content };
    return {
      role: 'assistant',
      content: this.provider.omitsBlankText ? message.content || undefined : message.content,
      tool_calls: message.calls?.length ? message.calls.map(callToWire) : undefined,
      reasoning_content: this.provider.returnsReasoning ? message.reasoning : undefined,
    };
  }
}

function callToWire(call: RequestedCall) {
  const { name, arguments: args } = wellFormed(call);
  return {
    id: call.id,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
    extra_content: call.extra,
  };
}
