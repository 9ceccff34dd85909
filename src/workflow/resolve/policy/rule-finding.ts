import type { Obstacle, OwnCall } from '../../../actions/action-kind.js';
import { callTool } from '../../../actions/call-tool/call-tool.js';
import { effectOf, kindOf } from '../../../actions/kinds.js';
import type { Recollection } from '../../../knowledge/customer-memory.js';
import type { Wording } from '../../../languages/wording.js';
import { moneySpent, unconfirmedRefunds } from '../../../orders/claims.js';
import type { Books } from '../../../orders/claims.js';
import type { Customer } from '../../../orders/customer.js';
import { costOf } from '../../../tickets/action.js';
import type { Action, ProposedAction } from '../../../tickets/action.js';
import { isDropped } from '../../../tickets/corrections.js';
import type { Corrections } from '../../../tickets/corrections.js';
import { similarClaims } from '../../memory/earlier-claims.js';
import type { Finding } from '../finding.js';
import { summarise } from './case-summary.js';
import { valuesOf } from './case-values.js';
import type { Case, Circumstances } from './case.js';
import type { Limits, Rule } from './policy.js';
import { unpaidRecords, warningsOn } from './warnings.js';

export type PolicyContext = Circumstances & {
  customer: Customer;
  remembered: readonly Recollection[];
  wording: Wording;
  corrections: Corrections;
  untold: readonly Action[];
};

/** A rule that has matched a case. `call` is for one that calls a tool of the shop's own. */
export interface Match extends Case {
  readonly rule: Rule;
  readonly call?: OwnCall;
}

/** The statements that speak of an order as shipped or not. */
const OF_SHIPPING = ['tracking', 'order_status', 'already_shipped', 'shown_as_delivered'];

/** What a rule says and proposes in a case. `beside` is what other cases have proposed. */
export function findingOf(match: Match, context: PolicyContext, beside: readonly ProposedAction[]): Finding {
  const { rule, record, units } = match;
  const { wording } = context;
  const proposal = proposalOf(match, context, beside);
  const blocked = typeof proposal === 'object' && 'obstacle' in proposal ? proposal : undefined;
  const action = typeof proposal === 'object' && !('obstacle' in proposal) ? proposal : null;

  // The `say` of a rule with a tool is its action's sentence.
  const planned =
    (rule.tool ? undefined : (rule.say ?? rule.ask)) ?? (proposal === 'dropped' ? 'action_dropped' : undefined);
  const meant = record && (blocked || (planned && !context.requester.verified)) ? 'order_status' : planned;
  const said = truthfully(meant, record, wording);
  const values = valuesOf(match, action, context);
  const say = (name: string) =>
    wording.say(name, values, record ? `the shop's order ${record.order.number}` : 'the ticket');
  const statements = said.name ? [say(said.name)] : [];
  if (action) {
    const offline = `${action.type}_offline`;
    const own = record?.order.paidOffline && wording.has(offline) ? offline : action.type;
    statements.push({ ...say(rule.tool ? rule.say! : own), verbatim: true });
    if (rule.tool) action.announcement = statements.at(-1);
  }

  const reason = blocked?.obstacle ?? said.handoff ?? rule.handoff;
  const unpaid = record && meant === 'earlier_actions' ? unpaidRecords(record) : [];
  const pays = record && action && costOf(action) > 0;
  return {
    rule: rule.id,
    orderId: record?.order.id ?? null,
    statements,
    action,
    leadFrom: record ? leadFrom(record, context.limits) : null,
    ...(action && rule.role === 'lead' && { needsLead: true }),
    handOff: reason ? { reason, summary: [summarise(match), blocked?.why ?? [], unpaid].flat().join(' ') } : null,
    asks: rule.ask !== undefined,
    warnings: [
      ...(pays ? [...warningsOn(record, units), ...similarClaims(action, context.remembered)] : []),
      ...unpaid,
    ],
  };
}

/** Nothing, where the rule has no action, or where the plan will tell the customer that it has been carried out. */
function proposalOf(
  { rule, call, request, record, units }: Match,
  context: PolicyContext,
  beside: readonly ProposedAction[],
): ProposedAction | Obstacle | 'dropped' | undefined {
  const kind = rule.tool ? callTool : rule.action && kindOf(rule.action);
  if (!kind) return undefined;
  const { type } = kind;
  const lineIds = units.map(({ line }) => line.id);
  if (record && isDropped(context.corrections, { type, orderId: record.order.id, rule: rule.id, lineIds }))
    return 'dropped';
  if (!context.requester.verified) return { obstacle: 'unverified' };
  if (!record || request.items === 'unclear') return { obstacle: 'not_understood' };

  const { id: orderId, number: orderNumber } = record.order;
  if (call && context.untold.some((done) => done.orderId === orderId && done.rule === rule.id)) return undefined;
  const offer = kind.propose({
    books: record,
    units,
    beside: beside.flatMap((other) =>
      other.orderId === orderId ? [{ ...effectOf(other.type), lines: other.lines }] : [],
    ),
    offered: context.shopActions.includes(type),
    rule: rule.id,
    call,
  });
  return 'obstacle' in offer ? offer : { type, orderId, orderNumber, ...offer };
}

/** How much more the order may cost before approving takes a lead. */
const leadFrom = (books: Books, { keepUpTo, leadFromMultiple }: Limits) =>
  (keepUpTo[books.order.currency] ?? 0) * leadFromMultiple - moneySpent(books);

/** Puts another statement in the place of one that would be untrue of the order. With no template for it, a person writes. */
function truthfully(
  name: string | undefined,
  record: Case['record'],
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
