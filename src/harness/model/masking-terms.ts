import { clip, escapeRegExp } from '../../platform/text.js';
import { isOrdinaryWord, usedAsNames } from './masking-names.js';
import { CURRENCY, MEASURE } from './masking-numbers.js';
import { after, before } from './masking-spans.js';
import type { Kind, Span } from './masking-spans.js';

/** No name or part of an address is longer. Of a term that is, the start is hidden: a pattern cannot be of any size. */
const LONGEST_TERM = 320;

const IN_WORD = /[\p{sc=Latin}_]$/u;
const GOES_ON = /^(?:[\p{sc=Latin}_]|":)/u;
const IN_FIGURE = new RegExp(String.raw`(?:[\w#]|\d[.,/]|[A-Z\d]{2}-|${CURRENCY}\p{Zs}?)$`, 'u');
const FIGURE_GOES_ON = new RegExp(String.raw`^(?:\w|[.,/]\d|-\d\d?\b|\p{Zs}?${CURRENCY}| ${MEASURE})`, 'u');

/** A term is a name, unless it is marked as a part of an address. */
export const termOf = (kind: 'ADDRESS' | 'POSTCODE', text: string): string => `${kind}\t${text}`;

/** Finds where the terms stand in a text. */
export function finderOf(terms: readonly string[]): (text: string) => Span[] {
  const known = [...new Set(terms)]
    .map((term) => {
      const kind = (['ADDRESS', 'POSTCODE'] as const).find((marked) => term.startsWith(termOf(marked, '')));
      return { kind: kind ?? ('NAME' as const), value: kind ? term.slice(termOf(kind, '').length) : term };
    })
    .filter(({ value }) => value.length > 1)
    .map(({ kind, value }) => ({ find: finderOfOne(kind, value), isWord: isOrdinaryWord(value) }));
  return (text) => {
    const [sure, words] = [false, true].map((wanted) =>
      known.filter(({ isWord }) => isWord === wanted).flatMap(({ find }) => find(text)),
    );
    return [...sure!, ...usedAsNames(text, words!, sure!)];
  };
}

/**
 * A term in Latin letters counts only as a whole word, and one in digits only as a whole figure; Chinese has no spaces
 * to go by. It never counts as part of a placeholder, nor as a JSON key, so that a customer called "Text" cannot garble
 * a prompt. The edges are checked apart from the term, since a pattern with Unicode classes is slow to compile for each
 * customer.
 */
function finderOfOne(kind: Kind, term: string): (text: string) => Span[] {
  const pattern = new RegExp(`(?=(${escapeRegExp(clip(term, LONGEST_TERM))}))`, 'giu');
  const isFigure = /^[\d -]+$/.test(term);
  const lead = isFigure ? IN_FIGURE : /^\d/.test(term) ? /\d$/ : /^\p{sc=Latin}/u.test(term) && IN_WORD;
  const tail = isFigure ? FIGURE_GOES_ON : /\d$/.test(term) ? /^\d/ : /\p{sc=Latin}$/u.test(term) && GOES_ON;
  const isPart = (text: string, span: Span) =>
    (lead && lead.test(before(text, span).slice(-5))) ||
    (tail && term.length <= LONGEST_TERM && tail.test(after(text, span)));
  return (text) =>
    [...text.matchAll(pattern)]
      .map(({ 1: value, index }) => ({ kind, start: index, end: index + value!.length }))
      .filter((span) => !isPart(text, span));
}
