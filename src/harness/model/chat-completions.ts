import type OpenAI from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import type { ChatMessage, ChatRequest } from './chat.js';
import { clientFor, translate } from './client.js';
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
    this.client = clientFor(tier, setting);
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
