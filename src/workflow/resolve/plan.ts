import { z } from 'zod';
import { kindOf, withClaims } from '../../actions/kinds.js';
import { order } from '../../connectors/shops/shop.js';
import { done, nodeKind, stateIn } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { Wording } from '../../languages/wording.js';
import { wordingsOf } from '../../languages/wordings.js';
import { sum } from '../../orders/money.js';
import { orderRecords } from '../../orders/order-record.js';
import type { OrderRecord } from '../../orders/order-record.js';
import { clip } from '../../platform/text.js';
import { costOf, proposedAction } from '../../tickets/action.js';
import type { Action } from '../../tickets/action.js';
import { answer } from '../../tickets/answer.js';
import { conversation } from '../../tickets/conversation.js';
import type { Conversation } from '../../tickets/conversation.js';
import { handOff } from '../../tickets/hand-off.js';
import type { HandOff } from '../../tickets/hand-off.js';
import { asked, requests } from '../../tickets/request.js';
import { fact, statement } from '../../tickets/statement.js';
import type { Fact, Statement } from '../../tickets/statement.js';
import { reading } from '../understand/reading.js';
import type { Reading } from '../understand/reading.js';
import { degradedFact, degradedIn } from './degraded-facts.js';
import { factsIn } from './faq/answers.js';
import { findings, link } from './finding.js';
import type { Finding } from './finding.js';
import { oncePerRule } from './once-per-rule.js';
import { ofAside, ofPassedOn, ofUnexplained, ofUntold } from './other-findings.js';
import { notToOldAddress, reconciled } from './reconciled.js';
import { withinWhatIsLeft } from './what-is-left.js';

/** All that will be said and done, decided by code before any draft is worded. */
export const plan = z.object({
  /** With none, there is nothing to reply, and the ticket is handed off at once. */
  statements: z.array(statement),
  actions: z.array(proposedAction.extend({ rule: z.string() })),
  /** The hand-off that follows the reply. */
  handOff: handOff.nullable(),
  /** Whether a question or a hand-off in it is about a change to goods that have not left. */
  racing: z.literal(true).optional(),
  asks: z.boolean(),
  asked: z.array(asked).optional(),
  /** The one-time code that the reply gives. */
  code: z.string().optional(),
  /** From the customer's words to the things that they were taken to mean. */
  links: z.array(link).optional(),
  /** What the answers to questions may draw on. */
  sources: z.array(fact).optional(),
  /** How many requests, questions and complaints the reply covers. */
  parts: z.int().optional(),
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
  /** Where a person has written it. */
  answer: answer.optional(),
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
      misfit: z.string().optional(),
      refundRequests: requests.optional(),
      logisticsRequests: requests.optional(),
    },
    writes: { plan },
    retryable: true,
    seesState: true,
    run(given, { release }) {
      const input = given.misfit === undefined ? given : { ...given, ...leftFromFirstReading(given) };
      const { complaintFindings = [], refundFindings = [], logisticsFindings = [], faqFindings = [] } = input;
      const wording = wordingsOf(release).in(input.reading.language);
      const seen = [...(input.logisticsRecords ?? []), ...(input.refundRecords ?? [])];
      const joined = [
        ...complaintFindings,
        ...reconciled([...notToOldAddress(refundFindings, input.logisticsRequests ?? []), ...logisticsFindings]),
        ...faqFindings,
        ...ofPassedOn(input.reading, input.conversation, wording),
      ];
      const all = withinWhatIsLeft(oncePerRule(joined), seen.map(withClaims));
      const own = all.length > 0 ? all : [ofAside(input.reading, input.conversation, wording, input.triageFault)];
      const merged = merge(
        [...ofUntold(input.conversation, own, wording), ...own, ...ofUnexplained(input.reading, own)],
        wording,
      );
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
          personal: [...new Set([...seen, input.reading].flatMap(({ personal = [] }) => personal))],
          sources: sourcesOf(faqFindings, seen, input.conversation),
        },
      });
    },
  });
}

/** Blanks what only the first reading of a ticket led to. A branch that the second skips has not written over it. */
function leftFromFirstReading(second: { reading: Reading; refundRequests?: unknown[]; logisticsRequests?: unknown[] }) {
  const { intents, questions, requests: byModel } = second.reading;
  return {
    ...(!second.refundRequests?.length && { refundFindings: [], refundRecords: [] }),
    ...(!second.logisticsRequests?.length && { logisticsFindings: [], logisticsRecords: [] }),
    ...(!intents.includes('complaint') && { complaintFindings: [] }),
    ...(questions.length === 0 && { faqFindings: [] }),
    ...(byModel && { triageFault: undefined }),
  };
}

/** A question beside a request is often about it, so the request's order and products are sources too. */
function sourcesOf(
  answers: readonly Finding[],
  records: readonly OrderRecord[],
  { requester }: Conversation,
): Fact[] | undefined {
  const named = answers.flatMap(({ sources = [] }) => sources);
  if (named.length === 0) return undefined;
  const orders = requester.verified ? records : [];
  const more = factsIn({ passages: [], products: orders.flatMap(({ products = [] }) => products), orders });
  return [...new Map([...named, ...more].map((source) => [source.source, source])).values()];
}

/** What races the warehouse goes first, and a new address before any other change, which could release the order. */
const turnOf = ({ type }: Action) => (kindOf(type)?.needsProof ? 0 : kindOf(type)?.urgency === 'racing' ? 1 : 2);

/** Only the first statement that apologises does so. */
function withOneApology(statements: readonly Statement[]): Statement[] {
  const first = statements.findIndex(({ plain }) => plain !== undefined);
  return statements.map(({ plain, ...said }, index) => ({
    ...said,
    text: index > first ? (plain ?? said.text) : said.text,
  }));
}

export function merge(
  all: readonly Finding[],
  wording: Wording,
): Omit<Plan, 'orders' | 'countsOn' | 'personal' | 'gaps'> {
  const statements = [
    ...new Map(all.flatMap((finding) => finding.statements).map((said) => [said.text, said])).values(),
  ];
  const handOffs = all.flatMap((finding) => finding.handOff ?? []);
  const actions = all.flatMap(({ action, rule }) => (action ? [{ ...action, rule }] : []));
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
  const [questions, links] = [
    all.flatMap((finding) => finding.asked ?? []),
    all.flatMap((finding) => finding.links ?? []),
  ];
  return {
    statements: withOneApology(statements),
    actions: actions.toSorted((a, b) => turnOf(a) - turnOf(b)),
    asked: questions.length > 0 ? questions : undefined,
    code: all.find(({ code }) => code)?.code,
    links: links.length > 0 ? links : undefined,
    parts: all.length,
    handOff: together(handOffs),
    racing: all.find(({ racing }) => racing)?.racing,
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
    summary: [...new Set([first, ...others].map(({ summary }) => summary))].join('\n'),
  };
}
