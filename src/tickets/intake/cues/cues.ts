import type { Problem, Wish } from '../reading.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';
import type { Lexicon } from './lexicon.js';

type Key = Exclude<keyof Lexicon, 'wishes' | 'problems' | 'declines' | 'urgent'>;

const LEXICONS = [ENGLISH, CHINESE];

/** Customers mix the two languages, so both lexicons are always tried. */
export const says = (key: Key, text: string): boolean => LEXICONS.some((lexicon) => lexicon[key].test(text));

export const without = (key: Key, text: string): string =>
  LEXICONS.reduce((rest, lexicon) => rest.replace(new RegExp(lexicon[key], 'gu'), ' '), text);

function matching<Name extends string>(pick: (lexicon: Lexicon) => Partial<Record<Name, RegExp>>, text: string) {
  const entries = LEXICONS.flatMap((lexicon) => Object.entries(pick(lexicon)) as [Name, RegExp][]);
  return [...new Set(entries.filter(([, pattern]) => pattern.test(text)).map(([name]) => name))];
}

export const wishesIn = (text: string): Wish[] => matching((lexicon) => lexicon.wishes, text);
export const declinesIn = (text: string): Wish[] => matching((lexicon) => lexicon.declines, text);
export const problemIn = (text: string): Problem => matching((lexicon) => lexicon.problems, text)[0] ?? 'none';
export const urgencyIn = (text: string): string | undefined => matching((lexicon) => lexicon.urgent, text)[0];
