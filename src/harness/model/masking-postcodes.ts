import { CURRENCY, MEASURE } from './masking-numbers.js';
import { after, anyOf, spansOf } from './masking-spans.js';
import type { Span } from './masking-spans.js';

const BRITISH_OR_CANADIAN = String.raw`[A-Z]{1,2}\d[A-Z\d]? ?\d(?!X[LS])[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d`;
const ZIP = String.raw`\d{5}(?:-\d{4})?`;
const ENDS = String.raw`(?![\w-]|[.,/:]\d| \d{3}|\p{Zs}?${CURRENCY}| ${MEASURE})`;
const ANY_CODE = String.raw`(?:[A-Za-z]{1,2}\d[A-Za-z\d]? ?\d[A-Za-z]{2}|[A-Za-z]\d[A-Za-z] ?\d[A-Za-z]\d|\d{4} ?[A-Z]{2}(?= \p{Lu})|${ZIP}|\p{Nd}{3}[-－ー]\p{Nd}{4}|\d{4,5}-\d{3}|\d{4,6})${ENDS}`;
const STATE =
  'A[KLRZ]|C[AOT]|D[CE]|FL|GA|I[AL]|K[SY]|LA|M[ADINOST]|N[CDEHJMVY]|OH|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]|, (?:HI|ID|IN|ME|OK|OR)';
const LABEL = String.raw`(?:\b${anyOf('zip zip.?code post.?code postal.?code plz postleitzahl c[oó]digo.postal code.postal c\\.?p\\.?')}|邮编|邮政编码|郵便番号)`;

const POSTCODE = new RegExp(
  [
    String.raw`(?<![\w#-])(?:${BRITISH_OR_CANADIAN})(?![\w-])`,
    String.raw`(?=\d)(?<=\b(?:${STATE}),? )${ZIP}${ENDS}`,
    String.raw`(?=\d)(?<=\b(?:NSW|VIC|QLD|TAS|ACT) )\d{4}${ENDS}`,
    String.raw`(?<![A-Za-z\p{Nd}])(?=[A-Za-z]{0,2}\p{Nd})(?<=${LABEL}(?: (?:is|was|to|should be|ist|lautet|es|est))?[\s":：是为は]{0,4})${ANY_CODE}`,
    String.raw`(?<=〒 ?)\p{Nd}{3}[-－ー]?\p{Nd}{4}(?!\p{Nd})`,
    String.raw`(?<![\p{Nd}-])\p{Nd}{3}[-－ー]\p{Nd}{4}(?=\s{0,2}\p{sc=Han}{2,3}[都道府県])`,
  ].join('|'),
  'gu',
);

const NO_PLACE =
  anyOf(`order orders number no nr ref my the for and is it on by since from until before please thanks phone tel
  call bestellung pedido commande jan\\p{L}{0,4} feb\\p{L}{0,5} march april may june july august \\p{L}{3,6}ber(?=.20)`);
/** A town, a state and a country may stand between a street and its code. */
const AFTER_STREET = new RegExp(
  String.raw`^(\.?[,\s]{1,6}(?:- )?(?:(?!${NO_PLACE}(?!\p{L}))\p{L}[\p{L}'’.-]{0,24}[,\s]{1,6}){0,6}?)(${ANY_CODE})`,
  'u',
);

/** The postal codes that their shape, a state or a label gives away. */
export const postcodesIn = (text: string): Span[] => spansOf('POSTCODE', POSTCODE, text);

export function postcodeAfter(text: string, street: Span): Span | undefined {
  const [whole, between = ''] = AFTER_STREET.exec(after(text, street)) ?? [];
  return whole ? { kind: 'POSTCODE', start: street.end + between.length, end: street.end + whole.length } : undefined;
}
