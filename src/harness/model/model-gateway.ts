import { Inject, Injectable } from '@nestjs/common';
import type { CallContext } from '../../platform/call-context.js';
import type { Call } from '../call-hooks.js';
import { Governor } from '../governor.js';
import { HARNESS_SETTINGS } from '../harness-settings.js';
import type { HarnessSettings } from '../harness-settings.js';
import type { CallPolicy } from '../resilience.js';
import { CallError, codedError, data } from '../result.js';
import type { CodedError, Data } from '../result.js';
import { ChatCompletions } from './chat-completions.js';
import type { ChatAnswer, ChatMessage, ChatRequest } from './chat.js';
import { Embeddings } from './embeddings.js';
import type { Vector } from './embeddings.js';
import { Mask } from './masking.js';
import { MODEL_SETTINGS } from './model-settings.js';
import type { EmbeddingSetting, ModelSettings, ServerSetting, Tier } from './model-settings.js';
import { estimateTokens, promptTokens } from './tokens.js';

const SWITCHED_OFF = codedError('switched_off', 'the SLO breaker has switched the models off');

/** A count this far below our estimate is not the tokenizer's doing: the server has dropped part of the prompt. */
const isTruncated = (sent: number, counted: number) => counted < sent / 2 && sent - counted > 300;

/** The only place that talks to a model. Personal data is masked on the way out and restored on the way back. */
@Injectable()
export class ModelGateway {
  private readonly models: Partial<Record<Tier, ChatCompletions>>;
  private readonly embeddings?: Embeddings;

  constructor(
    private readonly governor: Governor,
    @Inject(MODEL_SETTINGS) { triage, draft, embedding }: ModelSettings,
    @Inject(HARNESS_SETTINGS) private readonly settings: HarnessSettings,
  ) {
    const small = triage && new ChatCompletions('triage', triage);
    const large = draft && new ChatCompletions('draft', draft);
    this.models = { triage: small ?? large, draft: large };
    this.embeddings = embedding && new Embeddings(embedding);
  }

  get embeddingModel(): EmbeddingSetting | undefined {
    return this.embeddings?.setting;
  }

  has(tier: Tier): boolean {
    return this.models[tier] !== undefined;
  }

  /** The tokens that a prompt may have. */
  roomOf(tier: Tier): number {
    return this.models[tier]?.room ?? 0;
  }

  async chat(request: ChatRequest, context: CallContext): Promise<Data<ChatAnswer> | CodedError> {
    const mask = new Mask(context.maskTerms);
    const masked = { ...request, messages: request.messages.map((message) => hide(message, mask)) };
    const call = { kind: 'model', name: request.tier, input: masked.messages } as const;

    const result = await this.governor.govern(call, context, async (attempt, { figures }) => {
      const model = this.models[request.tier];
      if (!model) return codedError('not_configured', `no ${request.tier} model is configured`);
      Object.assign(figures, {
        purpose: request.purpose,
        model: model.setting.model,
        provider: model.setting.provider,
      });
      if (context.withoutModels) return SWITCHED_OFF;
      const size = promptTokens(masked) + estimateTokens(JSON.stringify([request.schema, request.functions]));
      if (size > model.room)
        return codedError('too_long', `a prompt of about ${size} tokens does not fit in ${model.room}`);
      return attempt(this.policyOf(model), (signal) => ask(model, masked, figures, signal));
    });
    if (result.kind === 'error') return result;
    const { text, calls } = result.data;
    const restored = calls.map((asked) => ({ ...asked, arguments: mask.restore(asked.arguments) }));
    return data({ ...result.data, text: mask.restore(text), calls: restored });
  }

  /** One vector of length 1 for each text, in order. Each is masked by itself, so its vector never depends on the rest. */
  embed(purpose: string, texts: readonly string[], context: CallContext): Promise<Data<Vector[]> | CodedError> {
    const input = texts.map((text) => new Mask(context.maskTerms).hide(text));
    return this.governor.govern({ kind: 'model', name: 'embedding', input }, context, async (attempt, { figures }) => {
      const model = this.embeddings;
      if (!model) return codedError('not_configured', 'no embedding model is configured');
      Object.assign(figures, { purpose, model: model.setting.model, provider: model.setting.provider });
      if (context.withoutModels) return SWITCHED_OFF;
      return attempt(this.policyOf(model), async (signal) => {
        const { vectors, tokens } = await model.embed(input, signal);
        const { price } = model.setting;
        figures.inputTokens = tokens ?? estimateTokens(input.join(' '));
        if (tokens === undefined) figures.estimated = true;
        if (price) figures.cost = (figures.inputTokens * price.input) / 1e6;
        return data(vectors);
      });
    });
  }

  /** Rules and templates stand behind the model, so it gets one retry at most, and none after a long silence. */
  private policyOf({ setting }: { setting: ServerSetting }): CallPolicy {
    return {
      service: `the model ${setting.model}`,
      timeout: this.settings.modelTimeout,
      retries: Math.min(this.settings.retries, 1),
      retryTimeouts: false,
      rateLimit: { perMinute: setting.requestsPerMinute },
    };
  }
}

async function ask(model: ChatCompletions, request: ChatRequest, figures: Call['figures'], signal: AbortSignal) {
  const { text, calls, reasoning, usage, fault } = await model.complete(request, signal);
  const sent = promptTokens(request);
  const written = estimateTokens([text, reasoning, ...calls.map((call) => call.arguments)].join(''));
  const { input, cachedInput, output } = usage ?? { input: sent, cachedInput: 0, output: written };

  const add = (name: string, amount: number) => (figures[name] = Number(figures[name] ?? 0) + amount);
  add('inputTokens', input);
  add('cachedTokens', cachedInput);
  add('outputTokens', output);
  if (!usage) figures.estimated = true;
  const { price } = model.setting;
  if (price) {
    const inputCost = (input - cachedInput) * price.input + cachedInput * (price.cachedInput ?? price.input);
    add('cost', (inputCost + output * price.output) / 1e6);
  }

  if (fault) throw fault;
  if (isTruncated(sent, input)) {
    throw new CallError(
      'too_long',
      `the server read only ${input} of about ${sent} prompt tokens: raise its context size`,
    );
  }
  return data({ text, calls, reasoning, tokens: input + output });
}

/** System messages are the operator's own text, and stay the same so that providers can cache them. */
function hide(message: ChatMessage, mask: Mask): ChatMessage {
  if (message.role === 'system') return message;
  const content = mask.hide(message.content);
  if (message.role === 'tool') return { role: 'tool', callId: message.callId, content };
  if (message.role !== 'assistant') return { role: 'user', content };
  const calls = message.calls?.map((call) => ({ ...call, arguments: mask.hide(call.arguments) }));
  return { ...message, content, calls };
}
