import { TaskCancelledError, timeout, TimeoutStrategy } from 'cockatiel';
import { z } from 'zod';
import { done, failure, type NodeContext, type NodeKind, type Outcome, type State } from '../../graph/node.js';
import { degradedStep, type Degraded, type Reading } from '../../harness/tools/degraded.js';
import { describeIssues } from '../../harness/tools/validation.js';
import { withoutSecrets } from '../../platform/secrets.js';
import { messageOf } from '../../platform/text.js';
import type * as api from './api.js';
import { aFunction, aName, aShape, shaped } from './shapes.js';

/** Calls a read tool by its name, under the harness. */
export type CallTool = (name: string, args: unknown, context: NodeContext) => Promise<Reading<unknown>>;

const declaration = z.strictObject({ name: aName, reads: aShape, writes: aShape, run: aFunction });

/** A code becomes a hand-off's reason and a metric's label. */
export const reasonCode = z.string().regex(/^[a-z][a-z\d_]{0,63}$/, 'expected a code such as fraud_risk');

/** Whatever else an outcome holds is dropped, so there is no way from here to a pause or a transaction. */
const outcome = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('done'), patch: z.record(z.string(), z.unknown()) }),
  z.object({ kind: z.literal('failure'), code: reasonCode, message: z.string(), transient: z.boolean() }),
]);

export function checkNode(node: api.Node): void {
  shaped(declaration, node, `the node kind ${node?.name}`);
}

/** The field in which a node's degraded reads are kept for the reviewer, whatever the node makes of them. */
const marksOf = ({ name }: api.Node) => `degraded_${name.replaceAll('-', '_')}`;

/** A plug-in's node as the graph takes it. */
export function pluginNode(node: api.Node, call: CallTool): NodeKind {
  const { name, reads, writes } = node;
  const marks = { [marksOf(node)]: degradedStep.optional() };
  return {
    name,
    reads: { ...reads, ...marks },
    writes: { ...writes, ...marks },
    retryable: true,
    async run(input, context) {
      // Built-in nodes wait only on calls, which heed the deadline. This one may wait on anything.
      const inTime = timeout(Math.max(context.deadline - Date.now(), 1), TimeoutStrategy.Aggressive);
      try {
        return await inTime.execute(({ signal }) => runNode(node, input, { ...context, signal }, call), context.signal);
      } catch (error) {
        if (!(error instanceof TaskCancelledError) || context.signal.aborted) throw error;
        return failure('timeout', `${name} did not finish within graph.nodeTimeout`);
      }
    },
  };
}

async function runNode(node: api.Node, fields: State, context: NodeContext, call: CallTool): Promise<Outcome> {
  const { [marksOf(node)]: earlier, ...input } = fields;
  const calls: { mark?: Degraded }[] = [];
  const callTool = async (tool: string | { name: string }, args: unknown) => {
    // In the order of asking, which a replay repeats, and not in that of the answers.
    const made: (typeof calls)[number] = {};
    calls.push(made);
    const result = await call(typeof tool === 'string' ? tool : tool.name, args, context);
    made.mark = result.degraded;
    return result;
  };
  const { now, signal } = context;
  const given = outcome.safeParse(await node.run(Object.freeze(input), { now, signal, callTool } as api.NodeContext));
  if (!given.success) {
    return failure('defect', `${node.name} must return done() or failure(): ${describeIssues(given.error)}`);
  }
  const data = withoutSecrets(given.data);
  const marks = calls.flatMap(({ mark }) => mark ?? []);
  const reads = [...(degradedStep.safeParse(earlier).data?.reads ?? []), ...marks];
  const patch = reads.length > 0 ? { [marksOf(node)]: { step: node.name, reads } } : {};
  if (data.kind === 'done') return done({ ...data.patch, ...patch });
  // A failure edge may lead to a review, which shows the field, or to a hand-off, which shows only the message.
  const message = [messageOf(data.message), ...new Set(marks.map(describeMark))].join(' ');
  return { ...data, message, patch };
}

const describeMark = ({ tool, cause, standIn }: Degraded) =>
  `Degraded: ${tool} failed (${cause}), so ${standIn ? `${standIn} answered instead` : 'an earlier answer was used'}.`;
