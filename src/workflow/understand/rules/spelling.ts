import { simplified } from '../../../platform/simplified.js';
import { folded } from '../../../platform/text.js';

/** The words that cues hang on, and that are long enough for a slip to be no other word. */
const KEY_WORDS =
  `refund refunded return returned cancel cancelled cancellation exchange replace replacement damaged broken
  cracked defective missing received receive arrived arrive delivery delivered shipped shipping tracking package parcel
  order address please status`.split(/\s+/);

/** Two letters swapped, one doubled, or one dropped from the middle. */
const slipsOf = (word: string) =>
  Array.from(word.slice(1), (letter, index) => {
    const [start, end] = [word.slice(0, index + 1), word.slice(index + 2)];
    return [start + letter + letter + end, ...(end ? [start + end, start + end[0]! + letter + end.slice(1)] : [])];
  }).flat();

const OTHER_WORDS = new Set(['pease', 'sipping', 'sipped', 'tacking', 'stats', 'retuned', 'packed', 'cacked']);

const RESPELT = new Map([
  ...KEY_WORDS.flatMap((word) => slipsOf(word).map((slip) => [slip, word] as const)).filter(
    ([slip]) => !OTHER_WORDS.has(slip),
  ),
  ...Object.entries({
    refund: 'refun refound refnd',
    cancel: 'cansel cancal',
    broken: 'brocken',
    package: 'pkg',
    please: 'pls plz pl',
    you: 'u',
    not: 'nto',
    'do not': 'dnt dotn donot',
    'want to': 'wanna',
    'going to': 'gonna',
    'can not': "cannot can't cant",
    'will not': "won't wont",
    'where is': "where's wheres",
    'what is': "what's whats",
    'there is': "there's theres",
    "i'm": 'im',
    'i would': "i'd",
    'we would': "we'd",
  }).flatMap(([word, forms]) => forms.split(' ').map((form) => [form, word] as const)),
]);

/** A line that a mail program broke is long, or stops at a word that ends nothing. */
const WRAPPED =
  /^.{55,}[\p{L}\d,]$|\b(?:the|a|an|my|to|not|no|of|for|in|from|and|but|if|i|want|order|except)$|n't$|,$/iu;
const WRAPPED_CHINESE = /^.{28,}\p{sc=Han}$/u;
const LIST_ITEM = /^(?:[-*•]|\d\d?[.)])\s/;

/** An apostrophe that was decoded wrongly: "donâ€™t", "isn?t". */
const GARBLED_NOT =
  /\b(do|does|did|is|are|was|were|has|have|had|would|could|should|ca|wo)n(?:[^\sa-z]{1,9}| |&\w{4,5};|=E2=80=99)t\b/gi;

/** One width, one apostrophe and one dash, and wrapped lines joined up again. */
export function normalise(text: string): string {
  const lines = folded(text.replace(GARBLED_NOT, "$1n't"))
    .replace(/[‘’`´]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace(/[\p{Cf}\0]/gu, '')
    .replace(/[^\S\n]+/g, ' ')
    .split('\n')
    .map((line) => line.trim());
  const endOf = (line: string, next = '') => {
    if (!next || LIST_ITEM.test(next) || LIST_ITEM.test(line)) return '\n';
    return WRAPPED_CHINESE.test(line) ? '' : WRAPPED.test(line) ? ' ' : '\n';
  };
  return lines
    .map((line, index) => line + endOf(line, lines[index + 1]))
    .join('')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** Normalised text as the cues expect it: in lower case, with "not" written out and common slips put right. */
export function plainWords(text: string): string {
  return simplified(text.toLowerCase())
    .replace(/(?<![\w'-])[a-z']+(?![\w'-])/g, (word) => RESPELT.get(word) ?? word)
    .replace(/\b(do|does|did|is|are|was|were|has|have|had|would|could|should)n'?t\b/g, '$1 not');
}
