import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import { z } from 'zod';
import { SetupError } from '../../platform/setup-error.js';
import { storable } from '../../platform/text.js';
import { CallError } from '../result.js';
import { validateResult } from '../tools/validation.js';
import type { ChatMessage, ChatRequest, RequestedCall } from './chat.js';
import type { ModelSetting, Tier } from './model-settings.js';

const completion = z.object({
  choices: z.tuple(
    [
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({
          content: z.string().nullish(),
          refusal: z.string().nullish(),
          tool_calls: z
            .array(
              z.object({ id: z.string().nullish(), function: z.object({ name: z.string(), arguments: z.unknown() }) }),
            )
            .nullish(),
        }),
      }),
    ],
    z.unknown(),
  ),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish(),
});

export interface Completion {
  readonly text: string;
  readonly calls: RequestedCall[];
  readonly usage?: { readonly input: number; readonly output: number };
}

/** One model behind the Chat Completions API. */
export class ChatCompletions {
  private readonly client: OpenAI;

  constructor(
    tier: Tier,
    readonly setting: ModelSetting,
  ) {
    const { baseUrl: baseURL, apiKey = process.env.OPENAI_API_KEY } = setting;
    if (!apiKey) {
      throw new SetupError(
        `models.${tier} needs a key: set OPENAI_API_KEY or its apiKey (any text, for a local server)`,
      );
    }
    // Retries and time-outs are the harness's.
    this.client = new OpenAI({ baseURL, apiKey, maxRetries: 0, logLevel: 'off' });
  }

  async complete({ purpose, messages, schema, functions }: ChatRequest, signal: AbortSignal): Promise<Completion> {
    const body = {
      model: this.setting.model,
      store: false,
      messages: messages.map(toWire),
      ...(schema && {
        response_format: { type: 'json_schema' as const, json_schema: { name: purpose, strict: true, schema } },
      }),
      ...(functions && { tools: functions.map((each) => ({ type: 'function' as const, function: each })) }),
      ...this.setting.extraBody,
    };
    const answer: unknown = await this.client.chat.completions.create(body, { signal }).catch((error: unknown) => {
      throw translate(error);
    });
    return fromWire(validateResult(completion, answer, 'the model'));
  }
}

function toWire(message: ChatMessage): ChatCompletionMessageParam {
  if (message.role === 'tool') return { role: 'tool', content: message.content, tool_call_id: message.callId };
  if (message.role !== 'assistant' || !message.calls?.length) return { role: message.role, content: message.content };
  return {
    role: 'assistant',
    content: message.content || null,
    tool_calls: message.calls.map(({ id, ...call }) => ({ id, type: 'function', function: call })),
  };
}

function fromWire({ choices: [{ message, finish_reason: finish }], usage }: z.output<typeof completion>): Completion {
  if (message.refusal || finish === 'content_filter') throw new CallError('refused', 'the model refused to answer');
  if (finish !== 'stop' && finish !== 'tool_calls') throw new CallError('invalid_result', 'the answer was cut off');
  const text = storable(message.content ?? '').trim();
  const calls = (message.tool_calls ?? []).map(({ id, function: call }, index) => ({
    id: storable(id || `call_${index + 1}`),
    name: storable(call.name),
    arguments: storable(typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments ?? {})),
  }));
  if (!text && calls.length === 0) throw new CallError('invalid_result', 'the answer was blank');
  return { text, calls, ...(usage && { usage: { input: usage.prompt_tokens, output: usage.completion_tokens } }) };
}

/** The provider's own words are left out: they can quote the key or the prompt. */
function translate(error: unknown): CallError {
  if (error instanceof APIConnectionError) return new CallError('unavailable', 'the model cannot be reached');
  if (!(error instanceof APIError && typeof error.status === 'number')) {
    return new CallError('unavailable', 'the answer of the model could not be read');
  }
  if (error.code === 'insufficient_quota') return new CallError('out_of_credit', 'the model is out of credit');
  return CallError.fromStatus('the model', error.status);
}
