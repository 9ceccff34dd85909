import type { Product } from '../../../connectors/shops/product.js';
import { isChinese, termsOf } from '../../../knowledge/terms.js';

const SIZES: Readonly<Record<string, string>> = {
  xs: 'extra small|x-small',
  s: '(?<!extra |x-)small|小号',
  m: 'medium|中号',
  l: '(?<!extra |x-)large|大号',
  xl: 'extra large|x-large',
};

/** A pattern for these words where they stand by themselves. Chinese has no spaces, and the m of "I'm" is no size. */
const standing = (pattern: string) => new RegExp(`(?<![a-z\\d'’$.])(?:${pattern})(?![a-z\\d])`, 'giu');
const literal = (words: string) => words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s*');

export const titleTerms = ({ title }: Product): Set<string> => new Set(termsOf(title));

/**
 * The one product that the text names: by what it is, the last word of "Birch Wall Shelf, Pair"; or by its own name,
 * the first word, written as a name. It is `several` where another has as much of its title in the text.
 */
export function productNamedIn(text: string, products: readonly Product[]): Product | 'several' | undefined {
  const said = new Set(termsOf(text));
  const names = isChinese(text) ? said : new Set(termsOf(text.match(/(?<=\w,? )\p{Lu}\p{L}+/gu)?.join(' ') ?? ''));
  const [best, next] = products
    .map((product) => ({ product, matched: [...titleTerms(product)].filter((term) => said.has(term)).length }))
    .toSorted((a, b) => b.matched - a.matched);
  if (!best?.matched) return undefined;
  if (best.matched === next?.matched) return 'several';
  const terms = termsOf(best.product.title.split(/[,(（，]| [-–|] /)[0]!);
  const hasName = names.has(terms[0] ?? '') && !isChinese(terms[0]!);
  return said.has(terms.at(-1) ?? '') || hasName ? best.product : undefined;
}

/** For each of the product's options, the values that the text names; and the text without them. */
export function optionsNamedIn(text: string, product: Product): { chosen: Map<string, Set<string>>; rest: string } {
  const pairs = product.variants.flatMap(({ options }) => Object.entries(options)).filter(([, value]) => value.trim());
  const distinct = [...new Map(pairs.map((pair) => [pair.join('\n'), pair])).values()];
  const inTitle = titleTerms(product);
  const whole = (value: string) => [literal(value), SIZES[value.toLowerCase()] ?? []].flat();
  // "Cream" will do for "Speckled Cream", where the option has no value that is named in full.
  const partly = (value: string) =>
    (value.match(/[a-z]{3,}/gi) ?? []).filter((word) => termsOf(word).some((term) => !inTitle.has(term)));

  const chosen = new Map<string, Set<string>>();
  let rest = text;
  for (const [name, value] of distinct.toSorted(([, a], [, b]) => b.length - a.length)) {
    const without = rest.replace(standing(whole(value).join('|')), ' ');
    if (without !== rest) chosen.set(name, new Set(chosen.get(name)).add(value));
    rest = without;
  }
  const left = rest;
  for (const [name, value] of distinct.filter(([option, words]) => !chosen.has(option) && partly(words).length > 0)) {
    const words = standing(partly(value).join('|'));
    if (left.search(words) >= 0) chosen.set(name, new Set(chosen.get(name)).add(value));
    rest = rest.replace(words, ' ');
  }
  return { chosen, rest };
}
