import type { Result } from '../harness/result.js';
import type { CallContext } from '../platform/call-context.js';

export interface PlannedCall {
  readonly id: string;
  readonly tool: string;
  readonly args: unknown;
}

export interface Observation {
  readonly call: PlannedCall;
  readonly result: Result<unknown>;
}

export type Move<Output> =
  | { readonly kind: 'call'; readonly calls: readonly PlannedCall[] }
  | { readonly kind: 'finish'; readonly output: Output }
  /** Work was done that neither calls a tool nor finishes, such as a candidate that needs revising. */
  | { readonly kind: 'continue' }
  /** The model's output could not be read. The memory already asks it for a repair. */
  | { readonly kind: 'malformed' }
  | { readonly kind: 'stop'; readonly reason: 'model_error' | 'gave_up'; readonly detail: string };

export interface Step<Memory, Output> {
  readonly move: Move<Output>;
  readonly memory: Memory;
  readonly tokens: number;
}

/** A strategy decides; the runner acts, counts and stops. `Memory` must survive a round trip through JSON. */
export interface Strategy<Memory, Output> {
  readonly name: string;
  readonly initial: Memory;
  next(memory: Memory, context: CallContext): Promise<Step<Memory, Output>>;
  /** Takes in what the calls of the last move returned. */
  observe?(memory: Memory, observations: readonly Observation[], context: CallContext): Memory;
  /** Takes in why the task did not accept the last finish. */
  reconsider(memory: Memory, problems: readonly string[]): Memory;
}
