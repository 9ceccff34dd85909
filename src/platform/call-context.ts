import type { JournalEntry } from './journal/journal-event.js';
import type { TraceParent } from './telemetry/traceparent.js';

export { newTraceId } from './telemetry/traceparent.js';

export interface Principal {
  readonly id: string;
  readonly roles: readonly string[];
  /** Whom the calls are about. Tools read it from here, so that a model can never fill it in. */
  readonly onBehalfOf?: unknown;
}

/** The part of a context that is stored with a piece of work and outlives the process. */
export interface Scope {
  readonly traceId: string;
  readonly principal: Principal;
  /** Words, such as a person's name, that must not reach a model. */
  readonly maskTerms: readonly string[];
  /** Names the tools that the work has beside those that are always there. */
  readonly toolset?: string;
  /** The span of the request that caused the work. */
  readonly parent?: TraceParent;
}

/** The recorded payloads of an earlier run, by the key of the call that made them. */
export type Recording = ReadonlyMap<string, unknown>;

export type Mode =
  | { readonly kind: 'live' }
  /** Reads are real; writes are refused. */
  | { readonly kind: 'dry' }
  /** Reads are answered from the record; writes are refused. */
  | { readonly kind: 'replay'; readonly recording: Recording };

/** All that a layer needs from the one above it. */
export interface CallContext extends Scope {
  readonly mode: Mode;
  /** Each call to a model fails at once, so that whatever stands behind the model does the work. */
  readonly withoutModels?: boolean;
  /** The time that decisions are made at. A replay sets it to the past. */
  readonly now: () => Date;
  /** Real time, in epoch milliseconds, after which no call may go on. */
  readonly deadline: number;
  readonly signal: AbortSignal;
  /** Adds to the journal. The entry is stored with the next commit. */
  readonly record: (entry: JournalEntry) => void;
  /** What `commit` last stored, when the work is taken up again after an interruption. */
  readonly committed: unknown;
  /** Stores progress and the journal so far. Rejects, storing nothing, once the work is no longer ours. */
  readonly commit: (progress: unknown) => Promise<void>;
}

/** A live context with no deadline and nowhere to store progress, unless `parts` says otherwise. */
export function createContext(scope: Scope, parts: Pick<CallContext, 'record'> & Partial<CallContext>): CallContext {
  return {
    ...scope,
    mode: { kind: 'live' },
    now: () => new Date(),
    deadline: Infinity,
    signal: new AbortController().signal,
    committed: undefined,
    commit: () => Promise.resolve(),
    ...parts,
  };
}
