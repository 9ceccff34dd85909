import { z } from 'zod';
import { describeIssues } from '../harness/tools/validation.js';
import { deepFreeze } from '../platform/json.js';
import { oncePer } from '../platform/once-per.js';
import { failure, type NodeContext, type NodeKind, type Outcome, type State } from './node.js';
import type { Step } from './workflow.js';

const schemasOf = oncePer(({ writes }: NodeKind): Record<Outcome['kind'], z.ZodType<State>> => {
  const whole = z.strictObject(writes);
  return { done: whole, pause: whole.partial(), failure: whole.partial() };
});

/** Runs one step on the fields that it declared, and returns its outcome in the state's own field names. */
export async function runStep({ kind, reads, writes }: Step, state: State, context: NodeContext): Promise<Outcome> {
  const input = Object.fromEntries(Object.entries(reads).map(([own, field]) => [own, state[field]]));
  const given = await kind.run(deepFreeze(input), context);
  const outcome = given.kind === 'failure' ? { ...given, transient: given.transient && kind.retryable } : given;

  const parsed = schemasOf(kind)[outcome.kind].safeParse(outcome.patch ?? {});
  if (!parsed.success) return failure('invalid_patch', describeIssues(parsed.error));
  // A field's default must not stand in for what a node that failed has not found out.
  const entries = Object.entries(parsed.data)
    .filter(([own]) => outcome.kind !== 'failure' || own in (outcome.patch ?? {}))
    .map(([own, value]) => [writes[own]!, value]);
  // Through JSON, so that the next node sees the same whether or not the run is reloaded in between.
  return { ...outcome, patch: JSON.parse(JSON.stringify(Object.fromEntries(entries))) as State };
}
