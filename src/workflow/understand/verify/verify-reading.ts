import type { Product } from '../../../connectors/shops/product.js';
import type { Passage } from '../../../knowledge/passage.js';
import { clip } from '../../../platform/text.js';
import type { HandOff } from '../../../tickets/hand-off.js';
import { isForRefunds, wantsGoods } from '../../../tickets/request.js';
import type { Request } from '../../../tickets/request.js';
import type { ModelReading, ModelRequest } from '../model-reading.js';
import type { Reading, Sources } from '../reading.js';
import { wantsAction } from '../rules/clauses.js';
import { handOffOfUnread } from '../rules/read-conversation.js';
import { URGENT } from '../rules/screening.js';
import { TheirWords } from './their-words.js';
import { distinct, lineAt, orderCalled, verifyRequest } from './verify-request.js';
import type { Grounds } from './verify-request.js';

const LONGEST_QUOTE = 300;
const MISQUOTED = '(a sentence that the model did not quote exactly)';

export interface SourceFinder {
  passage(id: string): Promise<Passage | undefined>;
  product(title: string): Promise<Product | undefined>;
}

export interface Verified {
  readonly reading: Reading;
  /** What was wrong. `reading` leaves those parts uncertain. */
  readonly problems: readonly string[];
  /** Whether it rests on words that the customer has not written, and so is of no use. */
  readonly invented: boolean;
  /** An escalation in the customer's own words. It holds whatever becomes of the rest. */
  readonly escalation?: HandOff;
}

/** Holds a model's reading against the thread and the records. */
export async function verifyReading(
  given: ModelReading,
  byRules: Reading,
  grounds: Grounds & SourceFinder,
): Promise<Verified> {
  const problems: string[] = [];
  const complain = (problem: string) => void problems.push(problem);
  const [words, open] = [new TheirWords(grounds.texts), new TheirWords(grounds.open)];
  const [asked, questions, passOn] = [given.requests ?? [], given.questions ?? [], given.passOn ?? []];

  const quotes = [...asked, ...questions, ...passOn, given.escalate ?? []].flat().map(({ quote }) => quote);
  const strays = [...quotes, ...(given.complaint ? [given.complaint] : [])].filter((quote) => !open.has(quote));
  for (const stray of strays) complain(`"${clip(stray, 80)}" is not word for word in a message that is marked open.`);
  const language = /^[a-z]{2,3}(?=$|-)/.exec(given.language.toLowerCase())?.[0];
  if (!language) complain('The language is a code such as en.');

  const kept = (grounds.verified ? (given.keeps ?? []) : []).map(({ order, line }) =>
    lineAt(orderCalled(order, grounds), line),
  );
  const keeps = kept.every((line) => line !== undefined) ? kept : null;
  if (!keeps) complain('One of `keeps` is no line of an order that you were shown.');
  const check = { ...grounds, words, keeps, complain };
  const verified: Request[] = [];
  const unplaced: string[] = [];
  for (const { onlyIf: condition, otherwise, ...request } of asked) {
    const onlyIf = condition ?? (otherwise && wantsGoods({ wishes: [request.wish] }) ? 'in_stock' : undefined);
    if (otherwise && !onlyIf) {
      complain('`otherwise` needs `onlyIf`. Settle any other condition yourself.');
      unplaced.push(otherwise.quote);
    }
    // What is kept unless the condition fails may be acted on when it does.
    const instead =
      onlyIf && otherwise ? await verifyRequest(onOrderOf(request, otherwise), { ...check, keeps: [] }) : undefined;
    verified.push({ ...(await verifyRequest(request, check)), onlyIf, otherwise: instead });
  }
  const requests = distinct(verified);

  const answers: Sources[] = [];
  for (const question of questions) {
    const found = async <T>(
      names: string[] | null | undefined,
      find: (name: string) => Promise<T | undefined> | T | undefined,
    ) => {
      const things = await Promise.all(
        (names ?? []).map(async (name) => (await find(name)) ?? complain(`You were not shown "${clip(name, 80)}".`)),
      );
      return things.filter((thing) => thing !== undefined) as T[];
    };
    answers.push({
      passages: await found(question.passages, (id) => grounds.passage(id)),
      products: await found(question.products, (title) => grounds.product(title)),
      orderIds: await found(question.orders, (number) => orderCalled(number, grounds)?.id),
    });
  }

  const unexplained = [...(given.unread ?? []), ...unplaced]
    .filter((quote) => quote.trim())
    .map((quote) => (open.has(quote) ? clip(quote, LONGEST_QUOTE) : MISQUOTED));
  const intents = [
    ...new Set(requests.map((request) => (isForRefunds(request) ? ('refund' as const) : ('logistics' as const)))),
    ...(given.complaint ? ['complaint' as const] : []),
    ...(questions.length > 0 ? ['faq' as const] : []),
  ];
  // A ticket is not closed unseen where the rules have found a request in it.
  const isDisputed =
    ['thanks', 'spam'].includes(given.aside ?? '') && !byRules.aside && byRules.clauses.some(wantsAction);
  const asksNothing = !isDisputed && intents.length + passOn.length + unexplained.length === 0;
  const aside =
    asksNothing && given.aside
      ? given.aside === 'greeting' && byRules.aside === 'attachment'
        ? byRules.aside
        : given.aside
      : null;
  const escalation = given.escalate && { reason: given.escalate.kind, summary: URGENT[given.escalate.kind] };
  const reading: Reading = {
    ...byRules,
    language: language ?? byRules.language,
    english: given.english ? clip(given.english, 8000) : undefined,
    intents: intents.length > 0 ? intents : ['other'],
    requests,
    questions: questions.map(({ text }) => clip(text, LONGEST_QUOTE)),
    answers,
    passedOn: passOn.map(({ topic, quote }) => ({ topic, quote: clip(quote, LONGEST_QUOTE) })),
    unexplained,
    aside,
    handOff: escalation ?? handOffOfUnread(byRules.unread, { aside }),
    sure: true,
  };
  return {
    reading,
    problems: [...new Set(problems)],
    invented: strays.length > 0 || !language,
    escalation: escalation && open.has(given.escalate!.quote) ? escalation : undefined,
  };
}

/** A second choice that names no order is about the order of the first. */
const onOrderOf = ({ order }: ModelRequest, second: ModelRequest): ModelRequest =>
  second.order || second.mayMean?.length ? second : { ...second, order };

/** The last try that invents nothing, with the escalation of any. Nothing, where the rules are to take over. */
export function readingOf(tries: readonly Verified[], byRules: Reading): Reading | undefined {
  const sound = tries.findLast(({ invented }) => !invented)?.reading;
  const escalation = tries.findLast((tried) => tried.escalation)?.escalation;
  return escalation ? { ...(sound ?? byRules), handOff: escalation } : sound;
}
