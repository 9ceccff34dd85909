import { z } from 'zod';
import { codedError, data, isTransient } from '../../../harness/result.js';
import type { CodedError, Data } from '../../../harness/result.js';
import type { ToolReader } from '../../../harness/tools/tool-reader.js';
import type { CallContext } from '../../../platform/call-context.js';
import { CALL_TOOL } from '../../../tickets/action.js';
import type { Action } from '../../../tickets/action.js';
import { isRuleDropped } from '../../../tickets/corrections.js';
import type { Corrections } from '../../../tickets/corrections.js';
import { plainFinding } from '../finding.js';
import type { Finding } from '../finding.js';
import { summarise } from './case-summary.js';
import { valuesOf } from './case-values.js';
import type { Case } from './case.js';
import type { PolicyFacts } from './policy-facts.js';
import type { ToolRule } from './policy.js';
import { isPaidForByTool } from './proposal.js';
import { leadFrom, truthfully } from './rule-finding.js';
import { toolWarnings } from './warnings.js';

type Context = Parameters<typeof valuesOf>[2] & { corrections: Corrections; untold: readonly Action[] };

/** What a rule that calls a shop's own tool proposes. These checks hold whatever the table says. An error is one that may pass. */
export async function toolFinding(
  reader: ToolReader,
  rule: ToolRule,
  each: Case,
  facts: PolicyFacts,
  context: Context,
  call: CallContext,
): Promise<Data<Finding> | CodedError> {
  const { record } = each;
  const say = (name?: string) =>
    record && name
      ? [context.wording.say(name, valuesOf(each, null, context), `the shop's order ${record.order.number}`)]
      : [];
  const finding = (parts: Partial<Finding>) =>
    data(plainFinding(rule.id, { orderId: record?.order.id ?? null, ...parts }));
  const handOff = (reason: string, why = '') => ({ reason, summary: `${summarise(each)} ${why}`.trim() });
  const blocked = (reason: string, why?: string) =>
    finding({
      statements: say(truthfully('order_status', record, context.wording).name),
      handOff: handOff(reason, why),
    });
  if (!context.requester.verified) return blocked('unverified');
  if (!record || each.request.items === 'unclear') return blocked('not_understood');

  const { id: orderId, number: orderNumber } = record.order;
  const thenHandOff = rule.handoff ? handOff(rule.handoff) : null;
  const isSame = (other: { orderId: string; rule?: string }) => other.orderId === orderId && other.rule === rule.id;
  // The plan tells the customer of that one.
  if (context.untold.some(isSame)) return finding({ handOff: thenHandOff });
  const earlier = record.ledger.find(isSame);
  if (earlier?.status === 'in_doubt')
    return blocked('action_in_doubt', `An earlier ${rule.tool} may or may not have happened.`);
  if (earlier) return blocked('already_done', `The rule ${rule.id} has already called ${rule.tool} for this order.`);
  if (isRuleDropped(context.corrections, rule.id, orderId)) {
    return finding({ statements: say('action_dropped'), handOff: thenHandOff });
  }

  const computed = rule.compute(facts);
  const checked =
    'problem' in computed
      ? codedError('invalid_arguments', computed.problem)
      : await reader.checkWrite({ tool: rule.tool, args: computed.args }, call);
  if (checked.kind === 'error') {
    return isTransient(checked)
      ? checked
      : blocked('tool_not_usable', `${rule.tool} cannot be called: ${checked.message}.`);
  }
  const pays = paidBy(rule, facts);
  if (pays === undefined) return blocked('tool_not_usable', `The pays of the rule ${rule.id} is no whole amount.`);
  const lineIds = facts.wants.action ? [...facts.items.lineIds] : undefined;
  if (pays > 0 && lineIds && isPaidForByTool(record, each.units))
    return blocked('maybe_refunded', toolWarnings(record)[0]);
  const announcement = { ...say(rule.say)[0]!, verbatim: true };
  return finding({
    statements: [announcement],
    action: {
      type: CALL_TOOL,
      orderId,
      orderNumber,
      rule: rule.id,
      tool: rule.tool,
      arguments: checked.data,
      announcement,
      ...(pays > 0 && { pays: { amount: pays, currency: record.order.currency, lineIds } }),
    },
    leadFrom: leadFrom(record, context.limits),
    warnings: pays > 0 ? toolWarnings(record) : [],
    needsLead: rule.role === 'lead',
    handOff: thenHandOff,
  });
}

function paidBy({ computePays }: ToolRule, facts: PolicyFacts): number | undefined {
  const computed = computePays(facts);
  return 'problem' in computed ? undefined : z.int().min(0).safeParse(computed.args.pays).data;
}
