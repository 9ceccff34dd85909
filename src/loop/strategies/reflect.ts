import type { CodedError } from '../../harness/result.js';
import type { CallContext } from '../../platform/call-context.js';
import type { Strategy } from '../strategy.js';

export interface Attempt<Candidate> {
  readonly candidate: Candidate;
  readonly problems: readonly string[];
}

export interface Reflection<Candidate> {
  /** Makes a candidate, knowing what was wrong with the earlier ones. Returns nothing when it has no more to offer. */
  generate(
    earlier: readonly Attempt<Candidate>[],
    context: CallContext,
  ): Promise<{ candidate: Candidate; tokens: number } | CodedError | undefined>;
  /** What is wrong with a candidate. This is never the generator, which would pass its own work. */
  evaluate(candidate: Candidate, context: CallContext): readonly string[] | Promise<readonly string[]>;
}

/** Generate, evaluate, revise. The memory is every attempt so far, with its problems. */
export function reflect<Candidate>(
  reflection: Reflection<Candidate>,
  earlier: readonly Attempt<Candidate>[] = [],
): Strategy<readonly Attempt<Candidate>[], Candidate> {
  return {
    name: 'reflect',
    initial: earlier,

    async next(attempts, context) {
      const made = await reflection.generate(attempts, context);
      if (!made) {
        const detail = attempts.at(-1)?.problems.join(' ') ?? 'nothing was generated';
        return { move: { kind: 'stop', reason: 'gave_up', detail }, memory: attempts, tokens: 0 };
      }
      if ('code' in made) {
        return { move: { kind: 'stop', reason: 'model_error', detail: made.message }, memory: attempts, tokens: 0 };
      }
      const { candidate, tokens } = made;
      const problems = await reflection.evaluate(candidate, context);
      return {
        move: problems.length === 0 ? { kind: 'finish', output: candidate } : { kind: 'continue' },
        memory: [...attempts, { candidate, problems }],
        tokens,
      };
    },

    reconsider: (attempts, problems) => attempts.with(-1, { ...attempts.at(-1)!, problems }),
  };
}
