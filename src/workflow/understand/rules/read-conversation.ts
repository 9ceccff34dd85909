import { isRead } from '../../../languages/languages.js';
import { folded } from '../../../platform/text.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { isTooMuch } from '../../../tickets/conversation.js';
import type { Conversation, CustomerMessage } from '../../../tickets/conversation.js';
import type { HandOff } from '../../../tickets/hand-off.js';
import { hasUnreadText, ownWords } from '../../../tickets/mail/mail-text.js';
import { asksForMoney } from '../../../tickets/wishes.js';
import { SUBJECT_LINE } from '../reading.js';
import type { Clause, Reading } from '../reading.js';
import { hasCue, sentencesOf } from './clauses.js';
import type { Sentence } from './clauses.js';
import { purposeOf } from './intents.js';
import type { Purpose } from './intents.js';
import { languageOf } from './language.js';
import { withLeftOver } from './left-over.js';
import { numbersIn } from './numbers.js';
import { isSpam, urgency } from './screening.js';
import { afterSecondThoughts, withoutCues } from './second-thoughts.js';
import { normalise } from './spelling.js';

const LONGEST_REQUEST = 8000;
const MOST_CLAUSES = 300;
const MOST_HINTS = 20;
const NOTHING = { text: '', clauses: [], questions: [], hints: [], aside: null, continues: false, sure: true };

export const UNREAD = inEnglish('quoted_unread');

type Understanding = Purpose & Pick<Reading, 'clauses' | 'text' | 'continues' | 'passedOn' | 'unexplained'>;

/** Reads a conversation by rules alone. */
export function readConversation(conversation: Conversation): Reading {
  const { subject, messages, earlier, overflowing } = conversation;
  const fallback = earlier?.language ?? languageOf(subject) ?? 'en';
  const tooMuch = overflowing || isTooMuch([...(earlier?.messages ?? []), ...messages]);
  const texts = tooMuch ? [] : messages.flatMap((message) => wordsOf(message) ?? []);
  const found = texts.length === messages.length && !tooMuch ? inContext(texts, conversation) : undefined;
  if (!found) {
    const handOff = { reason: 'too_long', summary: inEnglish('too_long') };
    return { ...NOTHING, language: fallback, intents: ['other'], handOff };
  }

  const text = texts.join('\n');
  // An answer such as "the Desk Lamp please" says little about the language of the one who gives it.
  const language = languageOf(found.continues ? found.text : text) ?? fallback;
  const hints = [subject, ...messages.map((message) => message.text)].flatMap((source) => numbersIn(normalise(source)));
  const unread = messages.some((message) => message.cut || hasUnreadText(message.text));
  const urgent = urgency(earlier ? texts : [subject, ...texts]);
  if (!urgent && !earlier && !unread && isSpam(subject, texts))
    return { ...NOTHING, text, language, intents: ['other'], aside: 'spam', handOff: null };
  const handOff = urgent ?? foreign(language) ?? handOffOfUnread(unread, found);
  return {
    ...found,
    ...(unread && { unread }),
    language,
    hints: hints.slice(0, MOST_HINTS),
    handOff,
    sure: found.sure || handOff !== null,
  };
}

/** Thanks would end the ticket with no person to see it, and a greeting would ask for what they may have said. */
export function handOffOfUnread(unread: boolean | undefined, { aside }: Pick<Reading, 'aside'>): HandOff | null {
  return unread && aside !== null ? { reason: 'not_understood', summary: UNREAD } : null;
}

/** Nothing, where the start of a long message is not seen to be followed by quoted mail. */
function wordsOf({ text, cut }: CustomerMessage): string | undefined {
  const words = ownWords(text);
  return cut && words.length > LONGEST_REQUEST / 2 ? undefined : words;
}

/** Reads the new messages with the request that they continue, or with the subject line of a new ticket. */
function inContext(texts: readonly string[], conversation: Conversation): Understanding | undefined {
  const { earlier } = conversation;
  const alone = understand('', texts, conversation);
  if (!alone) return undefined;
  if (earlier) {
    const before = earlier.messages.map((message) => wordsOf(message) ?? '');
    // Thanks do not answer our question, and must not end a ticket whose request is still open.
    if (before.length > 0 && alone.aside === 'thanks') return { ...alone, aside: null };
    if (before.length === 0 || !goesOn(alone, understand('', before, conversation))) return alone;
    const together = understand('', [...before, ...texts], conversation);
    return together && { ...together, continues: true };
  }

  const subject = conversation.subject.replace(/^(?:\s*(?:re|fwd?|回复|答复|转发)\s*[:：])+/i, '');
  const withSubject = understand(subject, texts, conversation);
  if (!withSubject || alone.aside === 'withdrawal') return alone;
  // The subject of a reply is an old one. A bare "ok" may still agree to something.
  const isThanks = alone.aside === 'thanks' && (/thank|谢/i.test(alone.text) || withSubject.clauses.some(hasCue));
  if (isThanks && /^\s*re:/i.test(conversation.subject)) return alone;
  if (alone.clauses.some(hasCue)) return { ...alone, clauses: withBackground(withSubject.clauses) };
  const speaks =
    withSubject.clauses.some(hasCue) || (alone.intents[0] === 'other' && withSubject.intents[0] !== 'other');
  return speaks && alone.questions.length + alone.passedOn!.length === 0 ? withSubject : alone;
}

function understand(subject: string, texts: readonly string[], { messages, requester }: Conversation) {
  const text = [subject, ...texts].join('\n').trim();
  const readable = folded(text).length <= LONGEST_REQUEST;
  const sentences: Sentence[] | undefined = readable ? sentencesOf([subject, ...texts], MOST_CLAUSES) : undefined;
  if (!sentences) return undefined;
  const outstanding = afterSecondThoughts(sentences.flatMap((sentence) => sentence.clauses));
  const attached = messages.some((message) => message.attachments > 0);
  const purpose = purposeOf(sentences, outstanding, { name: requester.name ?? '', attached });
  const aside = purpose.aside === 'greeting' && /[👍🙏👌]/u.test(text) ? 'thanks' : purpose.aside;
  const open = sentences
    .slice(outstanding.withdrawnAt + 1)
    .filter(({ clauses }) => clauses[0]!.message !== SUBJECT_LINE);
  const rest = withLeftOver(open, outstanding.clauses, purpose.questions);
  return { ...purpose, ...rest, aside, text, continues: false } satisfies Understanding;
}

/** Where the text makes a request, the subject asks for nothing. It may still say which item, and what is wrong. */
function withBackground(clauses: readonly Clause[]): Clause[] {
  const body = clauses.filter((clause) => clause.message !== SUBJECT_LINE);
  const needsReason =
    body.some((clause) => clause.wishes.some(asksForMoney)) && body.every((clause) => clause.problem === 'none');
  const subject = clauses
    .filter((clause) => clause.message === SUBJECT_LINE)
    .map((clause) => ({ ...(needsReason ? clause : withoutCues(clause)), wishes: [], numbers: [], hedged: false }));
  return [...subject, ...body];
}

/** Whether new words go on with the request that we asked about, or leave it for another. */
function goesOn(now: Understanding, before: Understanding | undefined): boolean {
  if ((now.aside !== null && now.aside !== 'attachment') || !before) return false;
  if (!now.clauses.some(hasCue)) return now.questions.length === 0 && !(now.intents[0] === 'complaint' && now.sure);
  return !before.clauses.some(hasCue) || now.intents.some((intent) => before.intents.includes(intent));
}

export function foreign(language: string): HandOff | null {
  return isRead(language) ? null : { reason: 'unsupported_language', summary: inEnglish('foreign', { language }) };
}
