import type { z } from 'zod';
import type { ChatMessage, RequestedCall } from '../../harness/model/chat.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import type { Tier } from '../../harness/model/model-settings.js';
import { readArguments, readStructured } from '../../harness/model/structured-answer.js';
import { excerpt } from '../../harness/model/tokens.js';
import type { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import type { Move, Observation, Strategy } from '../strategy.js';
import { folded, inWords } from './context.js';
import type { Remembered } from './context.js';

const FINISH = 'finish';
const ANCHOR_TOKENS = 100;

export interface ToolTask<Output> {
  readonly tier: Tier;
  readonly purpose: string;
  readonly instructions: string;
  readonly goal: string;
  /** The read tools that this task may use. */
  readonly tools: readonly string[];
  /** What the model ends the loop with. */
  readonly output: z.ZodType<Output>;
}

export interface ToolCallingTask<Output> extends ToolTask<Output> {
  /** The goal in a few words. Default: its start. */
  readonly anchor?: string;
  /** The facts in an observation that the model must still see when its step has been folded away. */
  readonly pin?: (observation: Observation) => readonly string[];
}

/** ReAct: the model calls tools and sees their results until it calls `finish`. The memory is the exchange. */
export function toolCalling<Output>(
  { gateway, registry }: { gateway: ModelGateway; registry: ToolRegistry },
  task: ToolCallingTask<Output>,
): Strategy<readonly Remembered[], Output> {
  return {
    name: 'tool_calling',
    initial: [],

    async next(exchange, context) {
      const tools = registry.offered(task.tools, context.principal);
      const functions = [
        ...tools.map(({ name, description, input }) => ({ name, description, parameters: jsonSchemaOf(input) })),
        { name: FINISH, description: 'Ends the task with its result.', parameters: jsonSchemaOf(task.output) },
      ];
      const messages: ChatMessage[] = [
        { role: 'system', content: task.instructions },
        { role: 'user', content: task.goal },
        ...folded(exchange),
      ];
      const answer = await gateway.chat({ tier: task.tier, purpose: task.purpose, messages, functions }, context);
      if (answer.kind === 'error') {
        return { move: { kind: 'stop', reason: 'model_error', detail: answer.message }, memory: exchange, tokens: 0 };
      }
      const { text, calls, reasoning, tokens } = answer.data;
      const memory: ChatMessage[] = [...exchange, { role: 'assistant', content: text, calls, reasoning }];
      const move = readMove(calls, new Set(tools.map((tool) => tool.name)), task.output);
      if (typeof move !== 'string') return { move, memory, tokens };
      return { move: { kind: 'malformed' }, memory: answered(memory, `Nothing was run: ${move}`), tokens };
    },

    observe: (exchange, observations, { principal }) => [
      ...exchange,
      ...observations.map(({ call, result }) => {
        const [tool] = registry.offered([call.tool], principal);
        // The goal is restated beside each observation, so that a long exchange does not drift from it.
        const content = `${inWords(result, tool)}\n\nThe goal is still: ${task.anchor ?? excerpt(task.goal, ANCHOR_TOKENS)}`;
        return { role: 'tool' as const, callId: call.id, content, pinned: task.pin?.({ call, result }) };
      }),
    ],

    reconsider: (exchange, problems) => answered(exchange, `That result is not accepted: ${problems.join(' ')}`),
  };
}

/** The move that the calls make, or what is wrong with them. */
function readMove<Output>(
  calls: readonly RequestedCall[],
  offered: ReadonlySet<string>,
  output: z.ZodType<Output>,
): Move<Output> | string {
  if (calls.length === 0) return `call a tool, or ${FINISH}.`;
  const finish = calls.find((call) => call.name === FINISH);
  if (finish) {
    const read = readStructured(finish.arguments, output);
    return read.kind === 'data' ? { kind: 'finish', output: read.data } : `${FINISH}: ${read.message}`;
  }
  const planned = [];
  for (const call of calls) {
    if (!offered.has(call.name)) return `the tools are ${[...offered, FINISH].join(', ')}.`;
    const args = readArguments(call.arguments);
    if (args.kind === 'error') return `${call.name}: ${args.message}`;
    planned.push({ id: call.id, tool: call.name, args: args.data });
  }
  return { kind: 'call', calls: planned };
}

/** Providers demand an answer to each call of the last message. */
function answered(exchange: readonly ChatMessage[], content: string): ChatMessage[] {
  const last = exchange.at(-1);
  const calls = (last?.role === 'assistant' && last.calls) || [];
  if (calls.length === 0) return [...exchange, { role: 'user', content }];
  return [...exchange, ...calls.map(({ id }) => ({ role: 'tool' as const, callId: id, content }))];
}
