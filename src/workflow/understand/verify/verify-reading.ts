import type { Product } from '../../../connectors/shops/product.js';
import type { Passage } from '../../../knowledge/passage.js';
import { clip } from '../../../platform/text.js';
import { isForRefunds } from '../../../tickets/request.js';
import type { Request } from '../../../tickets/request.js';
import type { ModelReading } from '../model-reading.js';
import type { Reading, Sources } from '../reading.js';
import { handOffOfUnread } from '../rules/read-conversation.js';
import { URGENT } from '../rules/screening.js';
import { TheirWords } from './their-words.js';
import { merged, orderCalled, verifyRequest } from './verify-request.js';
import type { Grounds } from './verify-request.js';

const LONGEST_QUOTE = 300;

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

  const keeps = (given.keeps ?? []).flatMap(({ order, line }) => orderCalled(order, grounds)?.lines[line - 1] ?? []);
  const check = { ...grounds, words, keeps, complain };
  const verified: Request[] = [];
  for (const { onlyIf, otherwise, ...request } of asked) {
    // What is kept unless the condition fails may be acted on when it does.
    const instead = onlyIf && otherwise ? await verifyRequest(otherwise, { ...check, keeps: [] }) : undefined;
    verified.push({ ...(await verifyRequest(request, check)), onlyIf: onlyIf ?? undefined, otherwise: instead });
  }
  const requests = merged(verified);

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

  const unexplained = (given.unread ?? [])
    .filter((quote) => open.has(quote))
    .map((quote) => clip(quote, LONGEST_QUOTE));
  const intents = [
    ...new Set(requests.map((request) => (isForRefunds(request) ? ('refund' as const) : ('logistics' as const)))),
    ...(given.complaint ? ['complaint' as const] : []),
    ...(questions.length > 0 ? ['faq' as const] : []),
  ];
  const asksNothing = intents.length + passOn.length + unexplained.length === 0;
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
  return { reading, problems: [...new Set(problems)], invented: strays.length > 0 || !language };
}
