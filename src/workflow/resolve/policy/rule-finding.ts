import type { Fact } from '../../../knowledge/customer-memory.js';
import type { Wording } from '../../../languages/wording.js';
import { moneySpent, unconfirmedRefunds } from '../../../orders/claims.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import type { ProposedAction } from '../../../tickets/action.js';
import { isDropped } from '../../../tickets/corrections.js';
import type { Corrections } from '../../../tickets/corrections.js';
import { similarClaims } from '../../memory/earlier-claims.js';
import type { Customer } from '../../understand/request.js';
import type { Finding } from '../finding.js';
import { summarise } from './case-summary.js';
import { valuesOf } from './case-values.js';
import type { Case, Circumstances } from './case.js';
import type { Limits, Rule } from './policy.js';
import { propose } from './proposal.js';
import { unpaidRecords, warningsOn } from './warnings.js';

type PolicyContext = Circumstances & {
  customer: Customer;
  remembered: readonly Fact[];
  wording: Wording;
  corrections: Corrections;
};

/** The statements that speak of an order as shipped or not. */
const OF_SHIPPING = ['tracking', 'order_status', 'already_shipped', 'shown_as_delivered'];

/** What a rule that calls no tool says and proposes in a case. `beside` is what other cases have proposed. */
export function findingOf(
  matched: Rule,
  each: Case,
  context: PolicyContext,
  beside: readonly ProposedAction[],
): Finding {
  const { record } = each;
  const lineIds = each.units.map(({ line }) => line.id);
  const dropped = record && matched.action && isDropped(context.corrections, matched.action, record.order.id, lineIds);
  const rule = dropped ? { ...matched, action: undefined, say: matched.say ?? 'action_dropped' } : matched;
  const proposal = rule.action ? propose(rule.action, each, context, beside) : null;
  const action = typeof proposal === 'string' ? null : proposal;
  const blocked = typeof proposal === 'string' ? proposal : undefined;

  const planned = rule.say ?? rule.ask;
  const meant = record && (blocked || (planned && !context.requester.verified)) ? 'order_status' : planned;
  const said = truthfully(meant, record, context.wording);
  const reason = blocked ?? said.handoff ?? rule.handoff;
  const values = valuesOf(each, action, context);
  const source = record ? `the shop's order ${record.order.number}` : 'the ticket';
  const statements = said.name ? [context.wording.say(said.name, values, source)] : [];
  if (action) {
    const offline = `${action.type}_offline`;
    const name = record?.order.paidOffline && context.wording.has(offline) ? offline : action.type;
    statements.push({ ...context.wording.say(name, values, source), verbatim: true });
  }

  const unpaid = record && meant === 'earlier_actions' ? unpaidRecords(record) : [];
  return {
    rule: rule.id,
    orderId: record?.order.id ?? null,
    statements,
    action,
    leadFrom: record ? leadFrom(record, context.limits) : null,
    ...(action && rule.role === 'lead' && { needsLead: true }),
    handOff: reason ? { reason, summary: [summarise(each), ...unpaid].join(' ') } : null,
    asks: rule.ask !== undefined,
    warnings: [
      ...(record && action?.amount
        ? [...warningsOn(record, each.units), ...similarClaims(action, context.remembered)]
        : []),
      ...unpaid,
    ],
  };
}

/** How much more the order may cost before approving takes a lead. */
export const leadFrom = (record: OrderRecord, { keepUpTo, leadFromMultiple }: Limits): number =>
  (keepUpTo[record.order.currency] ?? 0) * leadFromMultiple - moneySpent(record);

/** Puts another statement in the place of one that would be untrue of the order. With no template for it, a person writes. */
export function truthfully(
  name: string | undefined,
  record: OrderRecord | undefined,
  wording: Wording,
): { name?: string; handoff?: string } {
  if (!name || !record) return { name };
  if (name === 'earlier_actions' && unconfirmedRefunds(record).length > 0) {
    const instead = 'refund_unconfirmed';
    return { name: wording.has(instead) ? instead : undefined, handoff: instead };
  }
  if (OF_SHIPPING.includes(name) && record.order.pickup && record.order.status !== 'cancelled') {
    return wording.has('pickup') ? { name: 'pickup' } : { handoff: 'pickup' };
  }
  return { name };
}
