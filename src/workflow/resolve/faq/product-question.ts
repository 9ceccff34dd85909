import type { Product, Variant } from '../../../connectors/shops/product.js';
import { isVague, isWeak, lacksFigure, termsOf } from '../../../knowledge/terms.js';
import { labelOf, optionNames } from '../../../orders/products.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { MOST_VARIANTS } from './answers.js';
import { optionsNamedIn, titleTerms } from './named-product.js';

const PRICE =
  /\bhow much (?:is|are|for|do(?:es)?(?=.* cost))\b|\bhow much\W*$|\b(?:prices?|costs?)\b|多少钱|价格|售价|价钱|怎么卖/gi;
const RESTOCK =
  /\bback in(?: stock)?\b|\bcom(?:e|es|ing) back\b|\bre-?stock\w*|\bgetting\b|补货|(?:什么时候|何时)有货/gi;
const STOCK =
  /\b(?:in|out of) stock\b|\bavailab\w+|\bsold out\b|\bleft\b|\byou (?:still )?(?:have|got|sell|carry|stock)\b|\bcomes? in\b|有没有货|有货|现货|库存|缺货|还有|有卖|有(?=.{1,8}吗)/gi;
/** The catalogue does not say what they paid, or what has become of what they bought. */
const THEIR_OWN = /\b(?:my|our|was|were|did|bought|ordered)\b|我的|我买|订单/i;
const CHATTER =
  /\b(?:currently|today|(?:right )?now|moment|still|again|exactly|actually|version|ones?|comes?(?= with))\b|现在|目前|[这那][款件种]|码/gi;

/** What a customer calls an option, and what a shop does. */
const OPTIONS: readonly (readonly [asked: RegExp, named: RegExp])[] = [
  [/\b(?:what|which|other) colou?rs?\b|(?:什么|哪些|几种|别的|其他)颜色/gi, /colou?r|finish|颜色/i],
  [/\b(?:what|which|other) sizes\b|(?:什么|哪些|几种|别的|其他)(?:尺码|码|尺寸)/gi, /size|waist|尺码|尺寸/i],
  [/\b(?:what|which|other) (?:options|versions|variants)\b|(?:什么|哪些|几种)(?:款式|规格)/gi, /./],
];

/** Details that a description gives in other words than the question's. */
const DETAILS: readonly (readonly [asked: RegExp, given: RegExp])[] = [
  [
    /\bhow (?:big|large)\b|\bwhat size is\b|\b(?:dimensions|measurements)\b|尺寸(?:多大|是?多少)?|多大/gi,
    /\d\s*[x×*]\s*\d/,
  ],
  [/\bhow (?:tall|high)\b|\bheight\b|多高|高度/gi, /\d[^.]{0,15}\b(?:tall|high)\b|(?:height|高)\D{0,6}\d/i],
  [/\bhow heavy\b|\bweigh[st]?\b|多重|重量/gi, /\bweigh\D{0,15}\d|重\D{0,4}\d/i],
  [/\bmade (?:of|from)\b|\b(?:material|fabric)\b|材质|面料|材料/gi, /\bmade (?:of|from)\b|\b100% |材质|面料|制成/i],
];

const asks = (pattern: RegExp, question: string) => question.search(pattern) >= 0;

/** The product, cut down to what answers. `lack` is what was asked of it and the catalogue does not have. */
export interface ProductAnswer {
  readonly shown?: Product;
  readonly lack?: string;
}

function variantsNamedIn(text: string, product: Product): Variant[] {
  const chosen = [...optionsNamedIn(text, product).chosen];
  return product.variants.filter(({ options }) => chosen.every(([name, values]) => values.has(options[name] ?? '')));
}

/** The variants that the question names; all of them, where it names none that there is. */
export function variantsAskedIn(question: string, product: Product): Variant[] {
  const named = variantsNamedIn(question, product);
  return named.length > 0 ? named : product.variants;
}

export function missingPrice(question: string, { title, variants }: Product): string | undefined {
  const unpriced = variants.find(({ price, currency }) => price === undefined || !currency);
  if (!unpriced || !asks(PRICE, question)) return undefined;
  return inEnglish('no_price', { product: `${title} ${labelOf(unpriced)}`.trim() });
}

export const asksPrice = (question: string): boolean => asks(PRICE, question);

/**
 * Nothing, unless the product accounts for each word of the question. `before` is an earlier question about it, whose
 * variants hold where this one names none.
 */
export function answerAbout(product: Product, question: string, before = ''): ProductAnswer | undefined {
  const { chosen, rest } = optionsNamedIn(question, product);
  const listed = OPTIONS.filter(([asked]) => asks(asked, rest));
  const details = DETAILS.filter(([asked]) => asks(asked, rest) && listed.length === 0);
  const cues = [...[...listed, ...details].map(([asked]) => asked), RESTOCK, PRICE, STOCK, CHATTER];
  const words = ownTerms(
    cues.reduce((text, cue) => text.replace(cue, ' '), rest),
    product,
  );
  if (words.length + details.length > 0) {
    if (asks(PRICE, question) || asks(RESTOCK, question) || /\bstock\b|货/i.test(question)) return undefined;
    if (details.length === 0 && words.every(isVague)) return undefined;
    const patterns = details.map(([, given]) => given);
    const description = passageOn(product.description ?? '', question, words, patterns);
    return description ? { shown: { ...product, description, variants: [] } } : undefined;
  }

  const isPlain = listed.length > 0 || [PRICE, RESTOCK, STOCK].some((cue) => asks(cue, question));
  if (!isPlain || THEIR_OWN.test(question)) return undefined;
  const variants = variantsNamedIn(chosen.size > 0 || listed.length > 0 ? question : before, product);
  if (variants.length === 0) return { lack: inEnglish('no_such_variant', { product: product.title }) };
  const lack = missingPrice(question, { ...product, variants });
  if (lack) return { lack };

  const names = optionNames(product).filter((name) => listed.some(([, named]) => named.test(name)));
  if (listed.length > 0 && names.length === 0) return undefined;
  const rows = names.length > 0 ? byOptions(variants, names) : inBrief(variants);
  if (rows.length > MOST_VARIANTS) return undefined;
  const shown = { ...product, description: undefined, variants: rows };
  const wantsDate = asks(RESTOCK, question) || /\bwhen\b/i.test(question);
  const undated = wantsDate && variants.some(({ available, restockAt }) => !available && !restockAt);
  return undated ? { shown, lack: inEnglish('no_restock_date', { product: product.title }) } : { shown };
}

/** The terms of a text that name neither the product nor one of its options. */
function ownTerms(text: string, product: Product): string[] {
  const known = new Set([...titleTerms(product), ...termsOf(`${optionNames(product).join(' ')} colour color size`)]);
  const characters = Array.from(text);
  const inTitle = (index: number) => known.has(`${characters[index]}${characters[index + 1]}`);
  const isKnown = (character: string, index: number) =>
    /\p{sc=Han}/u.test(character) && (inTitle(index - 1) || inTitle(index));
  const rest = characters.map((character, index) => (isKnown(character, index) ? ' ' : character)).join('');
  return termsOf(rest).filter((term) => !known.has(term) && !isWeak(term));
}

/** The sentence that has all that was asked, with the next, which may qualify it. */
function passageOn(description: string, question: string, terms: readonly string[], patterns: readonly RegExp[]) {
  const sentences = description.split(/(?<=[.!?]\s|[。！？\n])/);
  const at = sentences.findIndex((sentence) => {
    const given = termsOf(sentence);
    const hasAll = terms.every((term) => given.includes(term)) && patterns.every((pattern) => pattern.test(sentence));
    return hasAll && !lacksFigure(question, sentence);
  });
  return at < 0 ? undefined : `${sentences[at]}${sentences[at + 1] ?? ''}`.trim();
}

/** Several variants as one row, which has a price or a date only where they agree on it. */
function asOne(variants: readonly Variant[], options: Variant['options']): Variant {
  const shared = <Key extends 'price' | 'restockAt'>(key: Key) =>
    variants.every((variant) => variant[key] === variants[0]![key]) ? variants[0]![key] : undefined;
  const available = variants.some((variant) => variant.available);
  return { ...variants[0]!, options, available, price: shared('price'), restockAt: shared('restockAt') };
}

function byOptions(variants: readonly Variant[], names: readonly string[]): Variant[] {
  const optionsOf = ({ options }: Variant) => Object.fromEntries(names.map((name) => [name, options[name] ?? '']));
  const keyOf = (variant: Variant) => labelOf({ options: optionsOf(variant) });
  return [...new Set(variants.map(keyOf))].map((key) => {
    const alike = variants.filter((variant) => keyOf(variant) === key);
    return asOne(alike, optionsOf(alike[0]!));
  });
}

const FEW = 4;

/** Many variants in stock at one price are said as one, and then come those that are sold out. */
function inBrief(variants: readonly Variant[]): Variant[] {
  const inStock = variants.filter(({ available }) => available);
  const together = inStock.length > FEW ? asOne(inStock, {}) : undefined;
  return together?.price === undefined ? [...variants] : [together, ...variants.filter(({ available }) => !available)];
}
