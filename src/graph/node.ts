import { z } from 'zod';
import type { CallContext } from '../platform/call-context.js';
import type { Transaction } from '../platform/database/database.js';
import { SetupError } from '../platform/setup-error.js';

export type State = Readonly<Record<string, unknown>>;

/** A node's own writes. They commit with its checkpoint or not at all, and never in a rehearsal. */
export type Rows = (tx: Transaction) => Promise<void>;

export type Outcome<Patch = State> =
  | { readonly kind: 'done'; readonly patch: Patch; readonly rows?: Rows }
  /** The run waits, holding no worker. When it is resumed, the node runs again with `context.resumedWith`. */
  | { readonly kind: 'pause'; readonly patch?: Partial<Patch>; readonly rows?: Rows }
  /** `patch` is for those who follow its failure edge. They cannot count on it. */
  | {
      readonly kind: 'failure';
      readonly code: string;
      readonly message: string;
      readonly transient: boolean;
      readonly patch?: Partial<Patch>;
    };

export const done = <Patch>(patch: Patch, rows?: Rows): Outcome<Patch> => ({ kind: 'done', patch, rows });
export const pause = <Patch>(patch?: Partial<Patch>, rows?: Rows): Outcome<Patch> => ({ kind: 'pause', patch, rows });
export const failure = (code: string, message: string, transient = false): Outcome<never> => ({
  kind: 'failure',
  code,
  message,
  transient,
});

/** The field that the executor writes when it takes a failure edge. */
export const FAILURE_FIELD = 'failure';
export const nodeFailure = z.object({ node: z.string(), code: z.string(), message: z.string() });
export type NodeFailure = z.output<typeof nodeFailure>;

/** The stored files that a run is pinned to, by their path under `config/`. */
export interface Release {
  readonly id: string;
  readonly files: Readonly<Record<string, string>>;
}

/** Throws a `SetupError` if the release lacks it. */
export function fileIn({ files }: Release, name: string): string {
  if (!files[name]?.trim()) throw new SetupError(`${name} is missing or empty`);
  return files[name];
}

export interface NodeContext extends CallContext {
  readonly runId: string;
  readonly subject: string;
  readonly release: Release;
  readonly resumedWith: unknown;
}

export type Fields = Readonly<Record<string, z.ZodType>>;

/** Where a node stands in a release that is being compiled. Paths start at its `with`. */
export interface NodeSite {
  readonly files: Release['files'];
  /** Nothing, if they do not fit, which is then reported. */
  options<Schema extends z.ZodType>(schema: Schema): z.output<Schema> | undefined;
  complain(path: readonly PropertyKey[], message: string): undefined;
  /** Calls back once the state's fields are known. */
  withFields(link: (fields: readonly string[]) => void): void;
}

/** Sets the state's fields apart from a kind's own reads. No field's name has a dot. */
export const STATE_PREFIX = 'state.';

/** The fields that have been written so far, out of the input of a kind that `seesState`. */
export function stateIn(input: State): State {
  const given = Object.entries(input).filter(([key, value]) => key.startsWith(STATE_PREFIX) && value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key.slice(STATE_PREFIX.length), value]));
}

export interface NodeKind<Reads extends Fields = Fields, Writes extends Fields = Fields> {
  readonly name: string;
  /** A read is required unless its schema is optional; an optional write is one that later nodes cannot count on. */
  readonly reads: Reads;
  readonly writes: Writes;
  /** Whether it is safe to run again, after a transient failure or a crash. */
  readonly retryable: boolean;
  /** Whether it is also given every field of the state, for expressions in the release's files. See `stateIn`. */
  readonly seesState?: boolean;
  /** For a kind that takes options under `with`. It returns one node's `run`, or nothing after a complaint. */
  configure?(site: NodeSite): NodeKind<Reads, Writes>['run'] | undefined;
  run(
    input: z.output<z.ZodObject<Reads>>,
    context: NodeContext,
  ): Outcome<z.input<z.ZodObject<Writes>>> | Promise<Outcome<z.input<z.ZodObject<Writes>>>>;
}

/** Lets TypeScript check `run` against the schemas. */
export function nodeKind<Reads extends Fields, Writes extends Fields>(kind: NodeKind<Reads, Writes>): NodeKind {
  return kind;
}
