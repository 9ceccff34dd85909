import { Inject, Injectable } from '@nestjs/common';
import { ToolReader } from '../harness/tools/tool-reader.js';
import type { CallContext } from '../platform/call-context.js';
import type { JournalEntry } from '../platform/journal/journal-event.js';
import { digest } from '../platform/json.js';
import { limitReached, LOOP_SETTINGS } from './limits.js';
import type { Limits, StopReason } from './limits.js';
import { initialState, moveTo } from './loop-state.js';
import type { LoopState, Phase } from './loop-state.js';
import { watchStep } from './runaway.js';
import type { Strategy } from './strategy.js';

export interface LoopTask<Memory, Output> {
  readonly name: string;
  readonly strategy: Strategy<Memory, Output>;
  /** What is wrong with a finish. The loop completes only when this is empty. */
  readonly accept?: (output: Output, memory: Memory) => readonly string[] | Promise<readonly string[]>;
  readonly limits?: Partial<Limits>;
}

type Ending<Output> =
  | { readonly kind: 'completed'; readonly output: Output }
  | { readonly kind: 'aborted'; readonly reason: StopReason; readonly detail?: string };

export type LoopResult<Memory, Output> = Ending<Output> & { readonly state: LoopState<Memory> };

interface Turn<Memory, Output> {
  readonly state: LoopState<Memory>;
  /** The phases that it passed through on the way to that of `state`. */
  readonly via?: readonly Phase[];
  readonly ending?: Ending<Output>;
}

/** Repeats a strategy's steps within a budget. The state is committed after each, so a loop resumes where it was. */
@Injectable()
export class LoopRunner {
  constructor(
    private readonly tools: ToolReader,
    @Inject(LOOP_SETTINGS) private readonly defaults: Limits,
  ) {}

  async run<Memory, Output>(task: LoopTask<Memory, Output>, outer: CallContext): Promise<LoopResult<Memory, Output>> {
    const limits = { ...this.defaults, ...task.limits };
    // A node may run several loops in turn, and only the last one's progress is kept.
    const saved = outer.committed as { loop: string; state: LoopState<Memory> } | undefined;
    let state = saved?.loop === task.name ? saved.state : initialState(task.strategy.initial);
    const startedAt = Date.now() - state.elapsed;
    const context = { ...outer, deadline: Math.min(outer.deadline, startedAt + limits.timeout) };
    const record = (name: string, data = {}, payload?: JournalEntry['payload']) => {
      const { phase, steps, tokens } = state;
      const loop = { loop: task.name, strategy: task.strategy.name };
      context.record({ layer: 'loop', name, data: { ...loop, phase, steps, tokens, ...data }, payload });
    };

    record(state.steps === 0 ? 'loop.started' : 'loop.resumed');
    try {
      for (;;) {
        const before = state.phase;
        const turn = await this.turn(task, state, limits, context);
        const stepped = turn.state.steps > state.steps && turn.ending?.kind !== 'aborted';
        const { watch, signs } = stepped ? watchStep(state, turn.state) : { watch: state.watch, signs: [] };
        state = { ...turn.state, watch, elapsed: Date.now() - startedAt };
        const phases = [before, ...(turn.via ?? []), state.phase];
        for (const sign of signs) record('loop.runaway', { sign });
        if (turn.ending) {
          const reason = turn.ending.kind === 'completed' ? 'finished' : turn.ending.reason;
          const key = deadlineKey(task.name, { steps: state.steps, phase: phases.at(-2)! });
          record(
            'loop.ended',
            { reason, phases: phases.join() },
            reason === 'deadline' ? { key, body: {} } : undefined,
          );
          return { ...turn.ending, state };
        }
        record('loop.stepped', { phases: phases.join() });
        if (!context.signal.aborted) await context.commit({ loop: task.name, state });
      }
    } catch (error) {
      record('loop.ended', { reason: context.signal.aborted ? 'cancelled' : 'defect' });
      throw error;
    }
  }

  private async turn<Memory, Output>(
    task: LoopTask<Memory, Output>,
    before: LoopState<Memory>,
    limits: Limits,
    context: CallContext,
  ): Promise<Turn<Memory, Output>> {
    const reason = interruption(task.name, before, context) ?? limitReached(before, limits);
    if (reason) return { state: moveTo(before, 'aborted'), ending: { kind: 'aborted', reason } };
    if (before.phase === 'executing_tool') return { state: await this.execute(task.strategy, before, context) };

    const { move, memory, tokens } = await task.strategy.next(before.memory, context);
    const state = moveTo(before, 'generating_response', {
      memory,
      steps: before.steps + 1,
      tokens: before.tokens + tokens,
    });
    const via = [state.phase];
    switch (move.kind) {
      case 'call': {
        const callsSeen = counted(
          state.callsSeen,
          move.calls.map(({ tool, args }) => [tool, args]),
        );
        return { state: moveTo(state, 'executing_tool', { pendingCalls: move.calls, callsSeen }), via };
      }
      case 'continue':
        return { state: moveTo(state, 'waiting_input'), via };
      case 'malformed':
        return { state: moveTo(state, 'waiting_input', { repairs: state.repairs + 1 }), via };
      case 'stop': {
        const cause = interruption(task.name, state, context) ?? move.reason;
        return {
          state: moveTo(state, 'aborted'),
          via,
          ending: { kind: 'aborted', reason: cause, detail: move.detail },
        };
      }
      case 'finish': {
        const ready = moveTo(state, 'response_ready');
        via.push(ready.phase);
        const problems = (await task.accept?.(move.output, memory)) ?? [];
        if (problems.length === 0) {
          return { state: moveTo(ready, 'completed'), via, ending: { kind: 'completed', output: move.output } };
        }
        const changes = { memory: task.strategy.reconsider(memory, problems), repairs: state.repairs + 1 };
        return { state: moveTo(ready, 'waiting_input', changes), via };
      }
    }
  }

  private async execute<Memory>(strategy: Strategy<Memory, unknown>, state: LoopState<Memory>, context: CallContext) {
    const observations = await Promise.all(
      state.pendingCalls.map(async (call) => ({ call, result: await this.tools.call(call.tool, call.args, context) })),
    );
    const answers = observations.map(({ result }) => result).filter((result) => result.kind !== 'error');
    return moveTo(state, answers.length > 0 ? 'tool_success' : 'tool_failure', {
      memory: strategy.observe?.(state.memory, observations, context) ?? state.memory,
      pendingCalls: [],
      failures: answers.length > 0 ? 0 : state.failures + observations.length,
      observationsSeen: counted(state.observationsSeen, answers),
    });
  }
}

type Place = Pick<LoopState<unknown>, 'steps' | 'phase'>;

const deadlineKey = (loop: string, { steps, phase }: Place) => `deadline ${loop} ${steps} ${phase}`;

/** A replay takes no time, so it runs out of time where the record says that the loop did. */
function interruption(loop: string, place: Place, { signal, deadline, mode }: CallContext): StopReason | undefined {
  if (signal.aborted) return 'cancelled';
  const isLate = mode.kind === 'replay' ? mode.recording.has(deadlineKey(loop, place)) : Date.now() >= deadline;
  return isLate ? 'deadline' : undefined;
}

function counted(counts: Readonly<Record<string, number>>, values: readonly unknown[]): Record<string, number> {
  const next = { ...counts };
  for (const key of new Set(values.map(digest))) next[key] = (next[key] ?? 0) + 1;
  return next;
}
