import { ENGLISH } from '../../../languages/en/cues.js';
import { ENGLISH_TOPICS } from '../../../languages/en/topics.js';
import type { Lexicon, Topics } from '../../../languages/lexicon.js';
import { CHINESE } from '../../../languages/zh/cues.js';
import { CHINESE_TOPICS } from '../../../languages/zh/topics.js';
import type { Problem, Wish } from '../reading.js';

type Key = Exclude<keyof Lexicon, 'wishes' | 'problems' | 'declines' | 'urgent'>;

/** Customers mix the two languages, so both lexicons are always tried. */
const LEXICONS = [ENGLISH, CHINESE];

const blank = (patterns: readonly RegExp[], text: string) =>
  patterns.reduce((rest, pattern) => rest.split(pattern).join(' '), text);

export const says = (key: Key, text: string): boolean => LEXICONS.some((lexicon) => lexicon[key].test(text));

export function without(key: Key, text: string): string {
  const patterns = LEXICONS.map((lexicon) => lexicon[key]);
  return blank(patterns, text);
}

export function withoutDeclines(text: string): string {
  const patterns = LEXICONS.flatMap((lexicon) => Object.values(lexicon.declines));
  return blank(patterns, text);
}

/** The text up to the first such phrase, or all of it. */
export function upTo(key: Key, text: string): string {
  const places = LEXICONS.map((lexicon) => text.search(lexicon[key])).filter((place) => place >= 0);
  return text.slice(0, Math.min(text.length, ...places));
}

function matching<Name extends string>(pick: (lexicon: Lexicon) => Partial<Record<Name, RegExp>>, text: string) {
  const entries = LEXICONS.flatMap((lexicon) => Object.entries(pick(lexicon)) as [Name, RegExp][]);
  return [...new Set(entries.filter(([, pattern]) => pattern.test(text)).map(([name]) => name))];
}

export const wishesIn = (text: string): Wish[] => matching((lexicon) => lexicon.wishes, text);
export const declinesIn = (text: string): Wish[] => matching((lexicon) => lexicon.declines, text);
export const problemIn = (text: string): Problem => matching((lexicon) => lexicon.problems, text)[0] ?? 'none';
export const urgencyIn = (text: string) => matching((lexicon) => lexicon.urgent, text)[0];

export const touches = (topic: keyof Topics, text: string): boolean =>
  ENGLISH_TOPICS[topic].test(text) || CHINESE_TOPICS[topic].test(text);
