import type { Fact } from '../../knowledge/customer-memory.js';
import type { Finding } from '../finding.js';
import type { Customer } from '../intake/request.js';
import { similarClaims } from '../memory/earlier-claims.js';
import { moneyClaimed } from '../orders/claims.js';
import type { Wording } from '../reply/wording.js';
import { isDropped, type Corrections } from '../review/corrections.js';
import { summarise } from './case-summary.js';
import { valuesOf } from './case-values.js';
import type { Case, Circumstances } from './case.js';
import type { Rule } from './policy.js';
import { propose } from './proposal.js';
import { unpaidRecords, warningsOn } from './warnings.js';

type PolicyContext = Circumstances & {
  customer: Customer;
  remembered: readonly Fact[];
  wording: Wording;
  corrections: Corrections;
};

/** What a rule that calls no tool says and proposes in a case. */
export function findingOf(matched: Rule, each: Case, context: PolicyContext): Finding {
  const { record } = each;
  const lineIds = each.units.map(({ line }) => line.id);
  const dropped = record && matched.action && isDropped(context.corrections, matched.action, record.order.id, lineIds);
  const rule = dropped ? { ...matched, action: undefined, say: matched.say ?? 'action_dropped' } : matched;
  const proposal = rule.action ? propose(rule.action, each, context) : null;
  const action = typeof proposal === 'string' ? null : proposal;
  const reason = typeof proposal === 'string' ? proposal : rule.handoff;

  const values = valuesOf(each, action, context);
  const source = record ? `the shop's order ${record.order.number}` : 'the ticket';
  const names = statementNames(rule, each, context, typeof proposal === 'string');
  const statements = names.map((name) => context.wording.say(name, values, source));
  if (action) {
    const offline = `${action.type}_offline`;
    const name = record?.order.paidOffline && context.wording.has(offline) ? offline : action.type;
    statements.push({ ...context.wording.say(name, values, source), verbatim: true });
  }

  const limit = (context.limits.keepUpTo[record?.order.currency ?? ''] ?? 0) * context.limits.leadFromMultiple;
  return {
    rule: rule.id,
    orderId: record?.order.id ?? null,
    statements,
    action,
    leadFrom: record ? limit - moneyClaimed(record) : null,
    ...(action && rule.role === 'lead' && { needsLead: true }),
    handOff: reason ? { reason, summary: summarise(each) } : null,
    asks: rule.ask !== undefined,
    warnings: [
      ...(record && action?.amount
        ? [...warningsOn(record, each.units), ...similarClaims(action, context.remembered)]
        : []),
      ...(record && names.includes('earlier_actions') ? unpaidRecords(record) : []),
    ],
  };
}

function statementNames(rule: Rule, { record }: Case, { requester }: Circumstances, blocked: boolean): string[] {
  const name = rule.say ?? rule.ask;
  if (record && (blocked || (name && !requester.verified))) return ['order_status'];
  return name ? [name] : [];
}
