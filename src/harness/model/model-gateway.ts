import { Inject, Injectable } from '@nestjs/common';
import type { CallContext } from '../../platform/call-context.js';
import { Governor } from '../governor.js';
import { HARNESS_SETTINGS, type HarnessSettings } from '../harness-settings.js';
import { codedError, data, type CodedError, type Data } from '../result.js';
import { ChatCompletions, type Completion } from './chat-completions.js';
import type { ChatAnswer, ChatMessage, ChatRequest } from './chat.js';
import { Mask } from './masking.js';
import { MODEL_SETTINGS, type ModelSettings, type Tier } from './model-settings.js';

/** The only place that talks to a model. Personal data is masked on the way out and restored on the way back. */
@Injectable()
export class ModelGateway {
  private readonly models: Partial<Record<Tier, ChatCompletions>>;

  constructor(
    private readonly governor: Governor,
    @Inject(MODEL_SETTINGS) { triage, draft }: ModelSettings,
    @Inject(HARNESS_SETTINGS) private readonly settings: HarnessSettings,
  ) {
    const small = triage && new ChatCompletions('triage', triage);
    const large = draft && new ChatCompletions('draft', draft);
    this.models = { triage: small ?? large, draft: large };
  }

  has(tier: Tier): boolean {
    return this.models[tier] !== undefined;
  }

  async chat(request: ChatRequest, context: CallContext): Promise<Data<ChatAnswer> | CodedError> {
    const mask = new Mask(context.maskTerms);
    const masked = { ...request, messages: request.messages.map((message) => hide(message, mask)) };
    const call = { kind: 'model', name: request.tier, input: masked.messages } as const;

    const result = await this.governor.govern(call, context, async (attempt, { figures }) => {
      const model = this.models[request.tier];
      if (!model) return codedError('not_configured', `no ${request.tier} model is configured`);
      Object.assign(figures, { purpose: request.purpose, model: model.setting.model });
      // One retry at most: rules and templates stand behind the model, so waiting long gains little.
      const retries = Math.min(this.settings.retries, 1);
      const policy = { service: `the model ${model.setting.model}`, timeout: this.settings.modelTimeout, retries };
      return attempt(policy, async (signal) => {
        const completion = await model.complete(masked, signal);
        const { input, output } = completion.usage ?? estimateUsage(masked, completion);
        const { price } = model.setting;
        const cost = price && (input * price.input + output * price.output) / 1e6;
        Object.assign(figures, { inputTokens: input, outputTokens: output, cost, estimated: !completion.usage });
        return data({ text: completion.text, calls: completion.calls, tokens: input + output });
      });
    });
    return result.kind === 'data' ? data(restore(result.data, mask, request)) : result;
  }
}

/** System messages are the operator's own text, and stay the same so that providers can cache them. */
function hide(message: ChatMessage, mask: Mask): ChatMessage {
  if (message.role === 'system') return message;
  const content = mask.hide(message.content);
  if (message.role !== 'assistant') return { ...message, content };
  const calls = message.calls?.map((call) => ({ ...call, arguments: mask.hide(call.arguments) }));
  return { ...message, content, calls };
}

function restore(answer: ChatAnswer, mask: Mask, request: ChatRequest): ChatAnswer {
  const inJson = (value: string) => JSON.stringify(value).slice(1, -1);
  return {
    text: mask.restore(answer.text, request.schema && inJson),
    calls: answer.calls.map((call) => ({ ...call, arguments: mask.restore(call.arguments, inJson) })),
    tokens: answer.tokens,
  };
}

/** About four bytes a token, in English and Chinese alike. */
function estimateUsage(request: ChatRequest, completion: Completion) {
  const tokens = (value: unknown) => Math.ceil(Buffer.byteLength(JSON.stringify(value)) / 4);
  return { input: tokens(request), output: tokens(completion) };
}
