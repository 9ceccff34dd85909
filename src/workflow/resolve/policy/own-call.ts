import { z } from 'zod';
import type { OwnCall } from '../../../actions/action-kind.js';
import { data, isTransient } from '../../../harness/result.js';
import type { CodedError, Data } from '../../../harness/result.js';
import type { ToolReader } from '../../../harness/tools/tool-reader.js';
import type { CallContext } from '../../../platform/call-context.js';
import { inEnglish } from '../../../sentences/sentences.js';
import type { PolicyFacts } from './policy-facts.js';
import type { ToolRule } from './policy.js';

/** Works out a rule's call of its tool, and has the tool check the arguments. An error is one that may pass. */
export async function ownCallOf(
  { tool, id, compute, computePays }: ToolRule,
  facts: PolicyFacts,
  reader: ToolReader,
  context: CallContext,
): Promise<Data<OwnCall> | CodedError> {
  const call = (evaluated: OwnCall['evaluated']) => data({ tool, isForLines: facts.wants.action, evaluated });
  const computed = compute(facts);
  if ('problem' in computed) return call(inEnglish('tool_unusable', { tool, words: computed.problem }));
  const checked = await reader.checkWrite({ tool, args: computed.args }, context);
  if (checked.kind === 'error')
    return isTransient(checked) ? checked : call(inEnglish('tool_unusable', { tool, words: checked.message }));
  const paid = computePays(facts);
  const pays = 'problem' in paid ? undefined : z.int().min(0).safeParse(paid.args.pays).data;
  return call(pays === undefined ? inEnglish('pays_not_whole', { rule: id }) : { arguments: checked.data, pays });
}
