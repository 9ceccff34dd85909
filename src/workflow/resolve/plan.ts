import { z } from 'zod';
import { effectOf, withClaims } from '../../actions/kinds.js';
import { order } from '../../connectors/shops/shop.js';
import { done, nodeKind, stateIn } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { Wording } from '../../languages/wording.js';
import { wordingsOf } from '../../languages/wordings.js';
import { sum } from '../../orders/money.js';
import { orderRecords } from '../../orders/order-record.js';
import { clip } from '../../platform/text.js';
import { costOf, proposedAction } from '../../tickets/action.js';
import type { Action } from '../../tickets/action.js';
import { conversation } from '../../tickets/conversation.js';
import type { Conversation } from '../../tickets/conversation.js';
import { handOff } from '../../tickets/hand-off.js';
import type { HandOff } from '../../tickets/hand-off.js';
import { statement } from '../../tickets/statement.js';
import type { Statement } from '../../tickets/statement.js';
import { reading } from '../understand/reading.js';
import type { Reading } from '../understand/reading.js';
import { degradedFact, degradedIn } from './degraded-facts.js';
import { findings, plainFinding } from './finding.js';
import type { Finding } from './finding.js';
import { oncePerRule } from './once-per-rule.js';
import { withinWhatIsLeft } from './what-is-left.js';

/** All that will be said and done, decided by code before any draft is worded. */
export const plan = z.object({
  /** With none, there is nothing to reply, and the ticket is handed off at once. */
  statements: z.array(statement),
  actions: z.array(proposedAction.extend({ rule: z.string() })),
  /** The hand-off that follows the reply. */
  handOff: handOff.nullable(),
  asks: z.boolean(),
  role: z.enum(['reviewer', 'lead']),
  rules: z.array(z.string()),
  warnings: z.array(z.string()),
  degraded: z.array(degradedFact).optional(),
  /** As they stood when the plan was made. */
  orders: z.array(order),
  /** Other tickets' ledger entries on those orders, which the plan counts on. */
  countsOn: z.array(z.string()),
  /** What the shop knows of the customer, and a model must not. */
  personal: z.array(z.string()),
  /** Questions that no article answers. */
  gaps: z.array(z.string()),
});
export type Plan = z.output<typeof plan>;

/** The join of the branches: one reply covers them all. */
export function planNode(): NodeKind {
  const [some, records] = [findings.optional(), orderRecords.optional()];
  return nodeKind({
    name: 'plan',
    reads: {
      conversation,
      reading,
      complaintFindings: some,
      refundFindings: some,
      logisticsFindings: some,
      faqFindings: some,
      refundRecords: records,
      logisticsRecords: records,
      triageFault: z.string().optional(),
    },
    writes: { plan },
    retryable: true,
    seesState: true,
    run(input, { release }) {
      const { complaintFindings = [], refundFindings = [], logisticsFindings = [], faqFindings = [] } = input;
      const wording = wordingsOf(release).in(input.reading.language);
      const seen = [...(input.logisticsRecords ?? []), ...(input.refundRecords ?? [])];
      const joined = [
        ...complaintFindings,
        ...refundFindings,
        ...notOverruled(logisticsFindings, refundFindings),
        ...faqFindings,
      ];
      const all = withinWhatIsLeft(oncePerRule(joined), seen.map(withClaims));
      const own = all.length > 0 ? all : [ofAside(input.reading, input.conversation, wording, input.triageFault)];
      const merged = merge([...ofUntold(input.conversation, own, wording), ...own], wording);
      const degraded = degradedIn(seen, stateIn(input));
      return done({
        plan: {
          ...merged,
          ...(degraded.length > 0 && { degraded }),
          warnings: [...merged.warnings, ...(input.triageFault ? [input.triageFault] : [])],
          orders: [...new Map(seen.map((record) => [record.order.id, record.order])).values()],
          gaps: input.reading.questions
            .filter((_, index) => faqFindings[index]?.handOff)
            .map((question) => clip(question, 300)),
          countsOn: seen.flatMap(({ ledger }) => ledger.map(({ reference }) => reference)),
          personal: [...new Set(seen.flatMap(({ personal }) => personal))],
        },
      });
    },
  });
}

/** Cancelling beats expediting, and where the refund rules have handed an order over, they have said all there is. */
function notOverruled(logistics: readonly Finding[], refund: readonly Finding[]): Finding[] {
  const settles = (finding: Finding) =>
    effectOf(finding.action?.type ?? '').uses === 'order' || finding.handOff !== null;
  return logistics.filter(
    ({ orderId }) => !refund.some((finding) => orderId && finding.orderId === orderId && settles(finding)),
  );
}

function ofAside({ aside }: Reading, { earlier, untold }: Conversation, wording: Wording, fault = ''): Finding {
  if (aside === null) {
    return plainFinding('not-understood', {
      handOff: { reason: 'not_understood', summary: `No request was recognised. ${fault}`.trim() },
    });
  }
  if (aside === 'withdrawal' && (earlier?.acted || untold.length > 0)) {
    const summary = 'The customer takes back a request that has already been carried out.';
    return plainFinding('too-late-to-withdraw', {
      statements: [wording.say('too_late_to_withdraw')],
      handOff: { reason: 'withdrawn_too_late', summary },
    });
  }
  const statements = aside === 'thanks' ? [] : [wording.say(aside)];
  return plainFinding(aside, { statements, asks: aside === 'greeting' || aside === 'attachment' });
}

/** A refund that went through just as the customer wrote again must not go unmentioned. */
function ofUntold({ untold, requester }: Conversation, found: readonly Finding[], wording: Wording): Finding[] {
  const facts = found
    .flatMap((finding) => finding.statements)
    .flatMap((statement) => statement.facts.map(({ value }) => value));
  return untold.flatMap(({ type, orderNumber, amount, currency, announcement }: Action) => {
    const money = amount && currency ? wording.money(amount, currency) : undefined;
    const covered = money !== undefined && facts.includes(money) && facts.includes(orderNumber);
    const said = announcement ?? wording.say('already_done', { type, order: orderNumber, amount: money }, 'the ledger');
    const summary = 'An action was carried out before the customer wrote again.';
    if (!requester.verified) return [plainFinding('untold', { handOff: { reason: 'unverified', summary } })];
    return covered ? [] : [plainFinding('untold', { statements: [{ ...said, verbatim: true }], warnings: [summary] })];
  });
}

function merge(all: readonly Finding[], wording: Wording): Omit<Plan, 'orders' | 'countsOn' | 'personal' | 'gaps'> {
  const statements = [
    ...new Map(all.flatMap((finding) => finding.statements).map((statement) => [statement.text, statement])).values(),
  ];
  const handOffs = all.flatMap((finding) => finding.handOff ?? []);
  const actions = all.flatMap(({ action: other, rule }) => (other ? [{ ...other, rule }] : []));
  const onOrder = (id: string | null) => sum(actions.map((action) => (action.orderId === id ? costOf(action) : 0)));
  const needsLead = all.some(
    (finding) =>
      finding.action &&
      (finding.needsLead || (costOf(finding.action) > 0 && onOrder(finding.orderId) >= (finding.leadFrom ?? 0))),
  );

  if (handOffs.length > 0 && statements.length > 0) {
    const partly = all.some((finding) => finding.handOff === null);
    const colleague: Statement = wording.say(partly ? 'colleague_for_the_rest' : 'colleague');
    statements.push({ ...colleague, verbatim: true });
  }
  return {
    statements,
    actions,
    handOff: together(handOffs),
    asks: all.some((finding) => finding.asks),
    role: needsLead ? 'lead' : 'reviewer',
    rules: [...new Set(all.map((finding) => finding.rule))],
    warnings: [...new Set(all.flatMap((finding) => finding.warnings))],
  };
}

function together([first, ...others]: readonly HandOff[]): HandOff | null {
  if (!first) return null;
  return {
    reason: first.reason,
    summary: [...new Set([first, ...others].map((handOff) => handOff.summary))].join('\n'),
  };
}
