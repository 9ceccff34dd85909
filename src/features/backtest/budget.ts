import { z } from 'zod';
import type { Call, CallHook } from '../../harness/call-hooks.js';
import { ChatCompletions } from '../../harness/model/chat-completions.js';
import type { ModelSetting, ModelSettings, Tier } from '../../harness/model/model-settings.js';
import { PROVIDERS } from '../../harness/model/providers.js';
import type { CodedError } from '../../harness/result.js';
import type { CallContext } from '../../platform/call-context.js';
import { SetupError } from '../../platform/setup-error.js';

/** What model calls have used. Entries add up. */
export const spending = z.object({
  cost: z.number().default(0),
  /** The most that the calls without an answer can cost: those in flight, timed out or cut off. */
  held: z.number().default(0),
  calls: z.int().default(0),
  failedCalls: z.int().default(0),
  tokens: z.number().default(0),
});
export type Spending = z.output<typeof spending>;

export function addSpending(total: Spending, entry: Partial<Spending>): void {
  for (const key of spending.keyof().options) total[key] += entry[key] ?? 0;
}

/** Tokens allowed for a request's schema and tools, which a hook does not see. */
const SCHEMA_TOKENS = 2000;

export const unpriced = (models: ModelSettings): string[] =>
  Object.entries(models).flatMap(([tier, model]) => (model && !model.price ? [tier] : []));

/** Throws a `SetupError` if the worst cost of some call could not be known beforehand. */
export function assertCappable(models: ModelSettings): void {
  const unbounded = (['triage', 'draft'] as const).filter((tier) => {
    const model = models[tier];
    return model && PROVIDERS[model.provider].tokenLimitField in (model.extraBody ?? {});
  });
  const problems = [
    ...unpriced(models).map((tier) => `models.${tier} has no price. Set models.${tier}.price.`),
    ...unbounded.map((tier) => `models.${tier}.extraBody sets the token limit. Use maxOutputTokens for that.`),
  ];
  if (problems.length > 0) throw new SetupError(...problems.map((problem) => `--max-cost cannot be kept: ${problem}`));
}

/** Holds the worst cost of each model call before it is sent, and calls off a trial whose call might pass the cap. */
export class Budget implements CallHook {
  /** What the call that did not fit could have cost. */
  refused?: number;
  private readonly trials = new Map<string, AbortController>();
  private readonly holds = new WeakMap<Call, number>();
  private readonly worst: Record<string, (tokens: number) => number>;

  /** `store` must have kept an entry when it returns, so that a crash cannot lose a call that was sent. */
  constructor(
    { triage, draft, embedding }: ModelSettings,
    private readonly cap: number,
    readonly spent: Spending,
    private readonly store: (entry: Partial<Spending>) => void,
  ) {
    this.worst = {
      triage: worstOf('triage', triage ?? draft),
      draft: worstOf('draft', draft),
      embedding: (tokens) => (Math.min(tokens, 8192) * (embedding?.price?.input ?? 0)) / 1e6,
    };
  }

  /** Whether that many trials can each make their dearest call. Near the cap they go one by one, so that none is wasted. */
  hasRoomFor(trials: number): boolean {
    return trials * Math.max(...Object.values(this.worst).map((costOf) => costOf(Infinity))) <= this.left;
  }

  async watching<T>(traceId: string, controller: AbortController, trial: () => Promise<T>): Promise<T> {
    this.trials.set(traceId, controller);
    return trial().finally(() => this.trials.delete(traceId));
  }

  before(call: Call, { traceId, signal }: CallContext): void {
    if (call.kind !== 'model' || signal.aborted) return;
    // No token is shorter than a byte.
    const held = this.worst[call.name]!(Buffer.byteLength(JSON.stringify(call.input)));
    if (held > 0 && held > this.left) {
      this.refused = held;
      // The throw is what stops the call. The trial ends before it can take that for a defect.
      queueMicrotask(() => this.trials.get(traceId)?.abort());
      throw new Error('the call could pass the cost cap');
    }
    this.holds.set(call, held);
    if (held > 0) this.add({ held });
  }

  after(call: Call): void {
    this.settle(call);
  }

  onError(call: Call, error: CodedError): void {
    this.settle(call, error);
  }

  private get left(): number {
    return this.cap - this.spent.cost - this.spent.held;
  }

  private settle(call: Call, error?: CodedError): void {
    const held = this.holds.get(call);
    if (held === undefined) return;
    const figure = (name: string) => Number(call.figures[name] ?? 0);
    const sent = figure('attempts') > 0;
    const mayBeBilled = sent && (error?.code === 'timeout' || error?.code === 'cancelled');
    this.add({
      cost: figure('cost'),
      held: mayBeBilled ? 0 : -held,
      calls: Number(sent),
      failedCalls: Number(sent && error !== undefined),
      tokens: figure('inputTokens') + figure('outputTokens'),
    });
  }

  private add(entry: Partial<Spending>): void {
    this.store(entry);
    addSpending(this.spent, entry);
  }
}

function worstOf(tier: Tier, setting?: ModelSetting): (tokens: number) => number {
  if (!setting?.price) return () => 0;
  const { input, output } = setting.price;
  const context = setting.contextTokens ?? PROVIDERS[setting.provider].contextTokens;
  const answer = context - new ChatCompletions(tier, setting).room;
  return (tokens) => (Math.min(tokens + SCHEMA_TOKENS, context) * input + answer * output) / 1e6;
}
