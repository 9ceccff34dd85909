import { declinesIn, problemIn, says, wishesIn, without } from './cues/cues.js';
import { numbersIn } from './numbers.js';
import type { Clause, Wish } from './reading.js';

/** A line break ends a sentence too, unless a list follows. */
const SENTENCE_END =
  /(?<=[!?。])(?![!?。])|(?<=(?<!\b(?:no|nr|mr|mrs|ms|dr))\.)(?=\s)|(?<!:\s?)\n(?!\s*(?:[-*•]|\d\d?[.)])\s)/i;
const JOINER =
  /((?<!\d),|,(?!\d{3}\b)|[;、\n]| - |\b(?:and|but|because|since|so(?! (?:much|long|late))|then|plus|while|although|though)\b|&|(?=\b(?:except|apart from|other than|excluding)\b)|但是|不过|另外|还有|然后|因为|以及|(?<=\p{sc=Han}|\d)和)/u;
/** Wishes that change an order, and so need to be meant here and now. */
const ACTING: readonly Wish[] = ['cancel', 'refund', 'return', 'exchange', 'change'];

export interface Sentence {
  readonly text: string;
  readonly clauses: Clause[];
  /** It asks about the shop's rules or products, not about an order. */
  readonly asks: boolean;
  readonly withdraws: boolean;
}

/** One width and one apostrophe, and lines that a mail program wrapped joined up again. */
export function normalise(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[‘’`´]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace(/\p{Cf}/gu, '')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/(?<=[\p{L}\d,]) ?\n ?(?=[a-z])/gu, ' ');
}

/** Takes a message apart. `firstSentence` numbers its sentences on from those of the messages before. */
export function sentencesOf(text: string, message: number, firstSentence: number): Sentence[] {
  return normalise(text)
    .split(SENTENCE_END)
    .map((each) => each.trim())
    .filter(Boolean)
    .map((each, index) => readSentence(each, { message, sentence: firstSentence + index }));
}

function readSentence(text: string, place: Pick<Clause, 'message' | 'sentence'>): Sentence {
  const lower = text.toLowerCase();
  const numbers = numbersIn(text);
  const question = lower.includes('?') || says('question', lower);
  const general = question && says('general', lower) && numbers.length === 0;

  let conditional = false;
  const parts = lower.split(JOINER);
  const clauses = parts.flatMap((part, index): Clause[] => {
    const words = part.replace(/^\s*(?:[-*•]|\d\d?[.)])\s/, '').trim();
    if (index % 2 === 1 || !/[\p{L}\d]/u.test(words)) return [];
    const [stated, supposed] = splitAtCondition(words);
    const cues = general ? NO_CUES : cuesOf(conditional ? '' : stated, words, conditional || supposed !== undefined);
    conditional ||= supposed !== undefined;
    const own = numbers.filter(({ value }) => words.includes(value.toLowerCase()));
    return [{ text: words, ...place, joiner: parts[index - 1]?.trim() ?? '', ...cues, numbers: own }];
  });
  const cued = clauses.some(hasCue);
  const asks = question && !cued && (general || !numbers.some(({ called }) => called !== 'nothing'));
  return { text, clauses, asks, withdraws: says('withdraws', lower) };
}

const NO_CUES = { wishes: [], problem: 'none', declines: [], keeps: false } satisfies Partial<Clause>;

function splitAtCondition(text: string): [stated: string, supposed?: string] {
  const rest = without('conditional', text);
  if (rest === text) return [text];
  const at = Array.from(text).findIndex((character, index) => character !== Array.from(rest)[index]);
  return [text.slice(0, at), text.slice(at)];
}

/** `stated` is the part of the clause that no "if" governs. */
function cuesOf(stated: string, whole: string, conditional: boolean) {
  const text = without('withdraws', without('falseFriends', whole));
  const found = wishesIn(text);
  const status = found.includes('refund_status');
  const declines = status ? [] : declinesIn(text);
  const wishes = status
    ? (['refund_status'] satisfies Wish[])
    : found.filter((each) => !declines.includes(each) && !(conditional && ACTING.includes(each)));
  // "My parcel is missing" is about the whole delivery, not about an item in it.
  const problem = problemIn(without('falseFriends', stated));
  const lost = problem === 'missing' && wishes.includes('not_received');
  return { wishes, problem: lost ? 'none' : problem, declines, keeps: says('keeps', text) } as const;
}

export const hasCue = (clause: Clause): boolean => clause.wishes.length > 0 || clause.problem !== 'none';
