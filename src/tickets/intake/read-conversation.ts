import type { Conversation, CustomerMessage } from '../conversation.js';
import { hasCue, normalise, sentencesOf, type Sentence } from './clauses.js';
import { says, urgencyIn, without } from './cues/cues.js';
import { isSupported, languageOf } from './language.js';
import { ownWords } from './mail-text.js';
import { numbersIn } from './numbers.js';
import { isRefundWish, type Clause, type HandOff, type Intent, type Reading } from './reading.js';

export const LONGEST_REQUEST = 8000;
const MOST_QUESTIONS = 4;

const URGENT: Readonly<Record<string, string>> = {
  safety: 'The customer reports a danger or an injury.',
  legal_threat: 'The customer speaks of legal steps.',
  chargeback: 'The customer speaks of disputing the payment.',
  asked_for_person: 'The customer asks for a person.',
};

/** Reads a conversation by rules alone. */
export function readConversation(conversation: Conversation): Reading {
  const { subject, messages, earlier } = conversation;
  const texts = messages.map((message) => wordsOf(message));
  const text = texts.join('\n');
  const blank = { clauses: [], questions: [], hints: [], aside: null, continues: false, sure: true };
  const fallback = earlier?.language ?? languageOf(subject) ?? 'en';
  if (texts.includes(undefined) || text.length > LONGEST_REQUEST || conversation.overflowing) {
    const handOff = { reason: 'too_long', summary: 'There is more text than Deskhand reads.' };
    return { ...blank, language: fallback, text: '', intents: ['other'], handOff };
  }

  const own = texts.map((each) => each ?? '');
  let parts = own;
  let found = understand(own, conversation);
  const continues = earlier !== null && earlier.messages.length > 0 && goesOn(found);
  if (continues) {
    parts = [...earlier.messages.map((message) => wordsOf(message) ?? ''), ...own];
    found = understand(parts, conversation);
  } else if (!earlier && !found.clauses.some(hasCue) && found.aside !== 'withdrawal' && found.questions.length === 0) {
    // The subject speaks only where the text does not, and only until it has been answered.
    const withSubject = [subject.replace(/^(?:\s*(?:re|fwd?|回复|转发)\s*[:：])+/i, ''), ...own];
    const second = understand(withSubject, conversation);
    if (second.intents[0] !== 'other') [parts, found] = [withSubject, second];
  }

  const language = languageOf(text) ?? fallback;
  const hints = [subject, ...messages.map((message) => message.text)].flatMap((each) => numbersIn(normalise(each)));
  const handOff = urgency(earlier ? text : `${subject}\n${text}`) ?? foreign(language);
  const sure = found.aside !== null || !['other', 'faq'].includes(found.intents[0]!) || handOff !== null;
  return { ...found, language, text: parts.join('\n').trim(), hints: hints.slice(0, 20), handOff, continues, sure };
}

/** Nothing, where the start of a long message is not seen to be followed by quoted mail. */
function wordsOf({ text, cut }: CustomerMessage): string | undefined {
  const words = ownWords(text);
  return cut && words === text.trim() ? undefined : words;
}

type Understanding = Pick<Reading, 'intents' | 'clauses' | 'questions' | 'aside'>;

function understand(texts: readonly string[], { messages, requester }: Conversation): Understanding {
  const all: Sentence[] = [];
  for (const [index, text] of texts.entries()) all.push(...sentencesOf(text, index, all.length));
  const withdrawn = all.findLastIndex((sentence) => sentence.withdraws);
  // What is taken back still says which order is meant.
  const clauses = all.flatMap((sentence, index) =>
    index < withdrawn ? sentence.clauses.map(withoutCues) : sentence.clauses,
  );
  const standing = all.slice(Math.max(withdrawn, 0));
  const isCourtesy = (text: string) => !/[\p{L}\d]/u.test(withoutCourtesy(text, requester.name));
  const questions = standing.filter((each) => each.asks && !isCourtesy(each.text)).map((each) => each.text);

  const lower = standing.map((sentence) => sentence.text.toLowerCase()).join('\n');
  const intents = new Set<Intent>(withoutDeclined(clauses).flatMap(intentsOf));
  if (says('complains', lower) || (intents.size === 0 && says('upset', lower))) intents.add('complaint');
  if (questions.length > 0) intents.add('faq');

  let aside: Reading['aside'] = null;
  if (intents.size === 0) {
    if (withdrawn >= 0 || clauses.some((clause) => clause.declines.length > 0)) aside = 'withdrawal';
    else if (isCourtesy(lower) && messages.some((message) => message.attachments > 0)) aside = 'attachment';
    else if (isCourtesy(lower)) aside = says('thanks', lower) || /^\P{L}*[👍🙏👌]/u.test(lower) ? 'thanks' : 'greeting';
  }
  return {
    intents: intents.size > 0 ? [...intents] : ['other'],
    clauses: withoutDeclined(clauses),
    questions: questions.slice(0, MOST_QUESTIONS),
    aside,
  };
}

const withoutCues = (clause: Clause): Clause => ({ ...clause, wishes: [], problem: 'none' });

/** "Do not cancel it" undoes an earlier "cancel it". Where it names an order or an item, it is about that alone. */
function withoutDeclined(clauses: readonly Clause[]): Clause[] {
  return clauses.map((clause, index) => {
    const later = clauses.slice(index + 1).filter((each) => each.message > clause.message);
    const declined = later.flatMap((each) => (each.numbers.length === 0 ? each.declines : []));
    const wishes = clause.wishes.filter((wish) => !declined.includes(wish));
    return declined.length > 0 && wishes.length === 0 && !clause.wishes.includes('where')
      ? withoutCues(clause)
      : { ...clause, wishes };
  });
}

function intentsOf({ wishes, problem }: Clause): Intent[] {
  const intents = wishes.map((wish): Intent => (isRefundWish(wish) ? 'refund' : 'logistics'));
  return problem === 'none' ? intents : ['refund', ...intents];
}

function withoutCourtesy(text: string, name = ''): string {
  const names = name.toLowerCase().split(/\s+/).filter(Boolean);
  return names.reduce(
    (rest, each) => rest.replaceAll(` ${each} `, ' '),
    ` ${without('courtesy', text.toLowerCase()).replace(/[^\p{L}\d]+/gu, ' ')} `,
  );
}

/** Whether new words go on with the request that we asked about, or leave it. */
function goesOn({ intents, aside }: Understanding): boolean {
  return aside === null && intents.some((each) => each !== 'faq' && each !== 'complaint');
}

function urgency(text: string): HandOff | undefined {
  const reason = urgencyIn(normalise(text).toLowerCase());
  return reason === undefined ? undefined : { reason, summary: URGENT[reason]! };
}

function foreign(language: string): HandOff | null {
  return isSupported(language)
    ? null
    : { reason: 'unsupported_language', summary: `The customer writes in "${language}".` };
}
