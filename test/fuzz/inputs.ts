import fc from 'fast-check';
import { ENGLISH } from '../../src/languages/en/cues.js';
import { CHINESE } from '../../src/languages/zh/cues.js';

const list = (text: string) => text.split('¦');

/** Halves of characters, marks, other scripts' digits and spaces, and what NFKC or a change of case makes longer. */
const ODD = list(
  '\0¦\uD83D¦\uDC4D¦👍¦\u0301¦\u0316\u0301¦\u200D¦\u202E¦\uFEFF¦\u00A0¦\u2028¦\u3000¦\uFDFA¦㍿¦İ¦ß¦½¦１¦٣¦é¦я¦あ¦中¦constructor¦__proto__',
);
const BASIC = [
  ...list('a¦A¦aa¦1¦12¦1001¦\n¦\n\n¦\r¦\t'),
  ...' .,:;-_+*#@/\\\'"()[]{}<>=!?&|~$%。，：？、'.split(''),
  ...ODD,
];

const TAGS =
  'a b blockquote br dd div dt font h1 h2 li main nav ol p pre script strong style svg table tbody td textarea title tr ul x';
export const HTML = [
  ...BASIC,
  ...TAGS.split(' ').flatMap((name) => [`<${name}>`, `</${name}>`]),
  ...list(
    '<ol type="I" start="10000">¦<ol type=a start=-5>¦<ol start=999999>¦<td colspan=99999999>¦<td rowspan=99999999>¦<td colspan=11 rowspan=1e9>¦<tr><td>a¦<li>a¦<p><b>a?¦<a href="https://shop.example/a">¦<a href=#>¦<p class="¦<a ¦ a=1¦<!--¦-->¦<![CDATA[¦<?¦&amp;¦&#0;¦&#xD800;¦&#99999999;¦&no¦;base64,',
  ),
];
export const MARKDOWN = [
  ...BASIC,
  ...list(
    '# ¦## a\n¦> ¦- ¦1. ¦**¦*a ¦_a ¦~~¦`¦```\n¦    ¦---\n¦+++\n¦===\n¦title: ¦**a?**\n¦a:\n\n¦[a]¦[a](¦![¦](a)¦\n[a]: https://shop.example/¦|a¦|-¦\n|a|a|\n|-|-|\n¦<https://a.example>¦<div>¦<!--¦<?¦<a ¦<table>¦<td>¦&amp;¦www.¦a@',
  ),
];
export const MAIL = [
  ...BASIC,
  ...list(
    '> ¦-- \n¦____¦On 7 Dec 2026, Shop wrote:\n¦On 7 Dec 2026 ¦09:12¦ wrote¦From: a\n¦Sent: a\n¦发件人：¦-----Original Message-----\n¦Thanks\n¦PS ¦p.¦Sent from my ¦This email ¦confidential¦a@b.c¦<https:¦Which order is this about, please?\n',
  ),
];
export const FIGURES = [
  ...BASIC,
  ...list(
    '1-¦1.¦1,¦1 ¦a-¦a.¦aa.¦A-1001¦order ¦no ¦phone ¦tracking ¦2026-12-07¦May ¦https://¦www.¦a@¦.com¦€¦27.00¦ days¦two ¦two-¦一¦元¦天¦we will ¦refund¦can not ¦no ¦无法¦为您¦{{¦}}¦{{amount_1}}¦[EMAIL_1]¦\\n¦\\u00e9¦12 Mill ¦Road¦Apt ¦SW1A 1AA¦路¦1号¦单元¦Noor¦Noor ',
  ),
];

const patternsIn = (value: unknown): string[] =>
  value instanceof RegExp ? [value.source] : Object.values(value as object).flatMap(patternsIn);
/** The phrases that the rules look for, taken from the rules themselves. */
const CUES = patternsIn([ENGLISH, CHINESE])
  .join('|')
  .replace(/\\./g, '|')
  .match(/[a-z][a-z' ]+|\p{sc=Han}+/gu)!
  .map((phrase) => phrase.replace(/[a-z]$/, '$& '));
export const REQUESTS = [
  ...BASIC,
  ...list(
    'refund ¦cancel ¦return ¦the ¦mug ¦desk lamp ¦lamp, ¦and ¦not ¦except ¦two ¦of ¦is broken ¦A-1001 ¦A-1002, ¦1-¦order ¦if ¦actually ¦马克杯¦杯¦把¦退¦和¦除了¦两个¦坏了¦一¦refund1',
  ),
];
export const CUE_WORDS = [...new Set(CUES)];

/** A text of any length: stretches that each repeat one unit, with something before and after each. */
export type Shape = readonly { readonly before: string; readonly unit: string; readonly after: string }[];

export function textOf(shape: Shape, length: number): string {
  const room = Math.floor(length / shape.length);
  return shape
    .map(({ before, unit, after }) => before + ''.padEnd(room - before.length - after.length, unit) + after)
    .join('')
    .slice(0, length);
}

/** A repeated opening tag or mark nests; a long unit is noise. */
export function shapes(...vocabularies: (readonly string[])[]): fc.Arbitrary<Shape> {
  const fragment = fc.oneof(...vocabularies.map((fragments) => fc.constantFrom(...fragments)));
  const some = (minLength: number, maxLength: number) =>
    fc.array(fragment, { minLength, maxLength, size: 'max' }).map((fragments) => fragments.join(''));
  const unit = fc.oneof(some(1, 1), some(1, 2), some(2, 4), some(5, 200));
  return fc.array(fc.record({ before: some(0, 3), unit, after: some(0, 2) }), { minLength: 1, maxLength: 3 });
}
