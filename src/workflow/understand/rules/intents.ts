import { says, touches, without, withoutDeclines } from '../../../languages/cues.js';
import { isRefundWish } from '../../../tickets/wishes.js';
import type { Intent } from '../../../tickets/wishes.js';
import type { Clause, Reading } from '../reading.js';
import { hasCue } from './clauses.js';
import type { Sentence } from './clauses.js';
import { isCovered, topicPassedOn } from './left-over.js';
import type { Outstanding } from './second-thoughts.js';
import { plainWords } from './spelling.js';
import { namesNothing } from './vocabulary.js';

const MOST_QUESTIONS = 4;

export type Purpose = Pick<Reading, 'intents' | 'questions' | 'aside' | 'sure'>;

interface Sender {
  readonly name: string;
  readonly attached: boolean;
}

/** What the message is for. Wishes decide where there are any, and the topic is a guess where there are none. */
export function purposeOf(all: readonly Sentence[], { clauses, withdrawnAt }: Outstanding, sender: Sender): Purpose {
  const sentences = all.slice(Math.max(withdrawnAt, 0));
  const text = sentences.map((sentence) => sentence.text).join('\n');
  const words = plainWords(text);
  const own = sentences.filter((sentence) => !topicPassedOn(sentence) && !isCovered(sentence, clauses));
  const asking = own.filter(({ asks, text: said }) => asks && !isCourtesy(plainWords(said), sender.name));
  const complaint: Intent[] = says('complains', words) ? ['complaint'] : [];

  if (clauses.some(hasCue)) {
    // "What should I do?" and "Can you help?" are answered with the request itself.
    const questions = [
      ...textsOf(asking.filter((sentence) => sentence.general || isAboutSomethingElse(sentence))),
      ...own.filter(({ asks }) => !asks).flatMap(questionsBeside),
    ].slice(0, MOST_QUESTIONS);
    const faq: Intent[] = questions.length > 0 ? ['faq'] : [];
    return { intents: [...wanted(clauses), ...complaint, ...faq], questions, aside: null, sure: true };
  }

  if (asking.length === 0 && complaint.length === 0 && sentences.some(topicPassedOn))
    return { intents: ['other'], questions: [], aside: null, sure: true };

  // "It must go elsewhere. Do not cancel it" takes nothing back.
  const asksMore = clauses.some(
    (clause) => clause.declines.length === 0 && !clause.keeps && says('requests', without('routine', clause.text)),
  );
  const declines = !asksMore && clauses.some((clause) => clause.declines.some(isRefundWish));
  if ((withdrawnAt >= 0 || declines) && asking.length === 0 && complaint.length === 0 && !says('upset', words)) {
    return { intents: ['other'], questions: [], aside: 'withdrawal', sure: true };
  }
  if (isCourtesy(words, sender.name)) {
    const aside = sender.attached ? 'attachment' : says('thanks', words) ? 'thanks' : 'greeting';
    return { intents: ['other'], questions: [], aside, sure: true };
  }

  const main = complaint[0] ?? topicOf(words, asking);
  // An article cannot say what has become of one customer's order.
  const ofOrder = (main === 'refund' || main === 'logistics') && says('particular', words);
  const questions = textsOf(asking.filter((sentence) => sentence.general || !(ofOrder || main === 'complaint')));
  if (main === 'faq' && questions.length === 0 && clauses.every((clause) => clause.numbers.length === 0)) {
    questions.push(text);
  }
  const faq: Intent[] = main !== 'faq' && main !== 'other' && questions.length > 0 ? ['faq'] : [];
  return { intents: [main, ...faq], questions, aside: null, sure: complaint.length > 0 };
}

const textsOf = (sentences: readonly Sentence[]) => sentences.slice(0, MOST_QUESTIONS).map((sentence) => sentence.text);

function isAboutSomethingElse({ text }: Pick<Sentence, 'text'>): boolean {
  const words = without('routine', plainWords(text));
  return !/^(?:why|what (?:should|now|happ))|怎么[办回]|为什么|怎么操作/.test(words) && !namesNothing(words);
}

/** A question in one sentence with a request: "where is it, and will I pay duty?" */
const questionsBeside = ({ clauses }: Sentence): string[] =>
  clauses
    .filter((clause) => !hasCue(clause) && !clause.keeps && clause.numbers.length === 0)
    .filter(
      (clause) =>
        /^(?!which|who|where )/.test(clause.text) && says('question', clause.text) && isAboutSomethingElse(clause),
    )
    .map((clause) => clause.text);

/** Money comes first: "it never came, so refund me" is a refund. */
function wanted(clauses: readonly Clause[]): Intent[] {
  const wishes = clauses.flatMap((clause) => clause.wishes);
  const refund = wishes.some(isRefundWish) || clauses.some((clause) => clause.problem !== 'none');
  return [...(refund ? ['refund' as const] : []), ...(wishes.every(isRefundWish) ? [] : ['logistics' as const])];
}

function topicOf(words: string, asking: readonly Sentence[]): Intent {
  const text = withoutDeclines(without('falseFriends', words));
  if (says('upset', text) && !touches('refund', text)) return 'complaint';
  if (asking.some((sentence) => sentence.general) || touches('rules', text)) return 'faq';
  const topic = (['refund', 'logistics', 'other', 'complaint', 'faq'] as const).find((intent) => touches(intent, text));
  return topic ?? (asking.length > 0 ? 'faq' : 'other');
}

/** Whether the words are only greetings, thanks and the sender's name. */
function isCourtesy(words: string, name: string): boolean {
  const names = name.toLowerCase().split(/\s+/);
  const rest = without('courtesy', words).match(/[\p{L}\d]+/gu) ?? [];
  return rest.every((word) => names.includes(word));
}
