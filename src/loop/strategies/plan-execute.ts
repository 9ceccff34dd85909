import type { CallContext } from '../../platform/call-context.js';
import type { Move, Observation, PlannedCall, Strategy } from '../strategy.js';

export type PlanStep = Omit<PlannedCall, 'id'>;

export interface Progress {
  /** The steps that have run, with their results. */
  readonly done: readonly Observation[];
  /** What is left of the plan. */
  readonly todo: readonly PlanStep[];
  /** What was wrong with the planner's last answer. */
  readonly problems: readonly string[];
}

export type Planning<Output> = { readonly tokens: number } & (
  | { readonly kind: 'plan'; readonly steps: readonly [PlanStep, ...PlanStep[]] }
  | { readonly kind: 'malformed'; readonly problem: string }
  | Extract<Move<Output>, { kind: 'finish' | 'stop' }>
);

/** Gives the steps that are still needed, or the result. It may be a model or plain code. */
export type Planner<Output> = (
  progress: Progress,
  context: CallContext,
) => Planning<Output> | Promise<Planning<Output>>;

/** Plan, run a step, re-plan. The planner is asked again when its plan is used up, or a step does not give data. */
export function planExecute<Output>(planner: Planner<Output>): Strategy<Progress, Output> {
  const run = (progress: Progress, [step, ...todo]: readonly PlanStep[], tokens: number) => ({
    move: { kind: 'call', calls: [{ id: `step_${progress.done.length + 1}`, ...step! }] } as const,
    memory: { ...progress, todo, problems: [] },
    tokens,
  });
  return {
    name: 'plan_execute',
    initial: { done: [], todo: [], problems: [] },

    async next(progress, context) {
      const onCourse = progress.todo.length > 0 && progress.done.at(-1)?.result.kind === 'data';
      if (onCourse && progress.problems.length === 0) return run(progress, progress.todo, 0);

      const { tokens, ...planning } = await planner(progress, context);
      if (planning.kind === 'plan') return run(progress, planning.steps, tokens);
      if (planning.kind !== 'malformed') return { move: planning, memory: progress, tokens };
      return { move: { kind: 'malformed' }, memory: { ...progress, problems: [planning.problem] }, tokens };
    },

    observe: (progress, observations) => ({ ...progress, done: [...progress.done, ...observations] }),
    reconsider: (progress, problems) => ({ ...progress, problems }),
  };
}
