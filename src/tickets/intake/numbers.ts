import type { QuotedNumber } from './reading.js';

const NOT_NUMBERS = [
  /https?:\/\/\S+|[\w.+-]{1,64}@[\w.-]+/g,
  /\b\d{4}[-/.]\d\d?[-/.]\d\d?\b|\b\d\d?[-/.]\d\d?[-/.]\d{4}\b/g,
  /[$€£¥]\s?\d[\d,.]*|(?<![\w-])\d[\d,.]{0,12}\s?(?:usd|eur|gbp|cny|rmb|dollars?|euros?|元|块|年|ml|mm|cm|kg|gb|%)(?![a-z\d])/gi,
  /\+\d[\d ()-]{6,20}|(?:phone|call(?: me)?|tel|mobile|whatsapp|card|zip|电话|手机)[^\d#]{0,14}\d[\d ()-]{3,24}/gi,
];
const TOKEN = /(?<![A-Za-z\d_-])[A-Za-z\d]{1,40}(?:-[A-Za-z\d]{1,40}){0,6}(?![A-Za-z\d_])/g;
const LABEL = String.raw`[\s:#.]*(?:(?:number|num|nr|no|id|ref|code|is|was|号码|编号|号|是|为)[\s:#.]*){0,3}$`;
const CALLED_PARCEL = new RegExp(
  `(?:tracking|parcel|package|shipment|waybill|awb|运单|快递单?|物流单|包裹)${LABEL}`,
  'i',
);
const CALLED_ORDER = new RegExp(
  `(?:orders?|订单|定单|訂單|单号)${LABEL}|(?<!(?:ticket|case|suite|apt|unit)\\s?)#\\s?$`,
  'i',
);

/** Everything in a text that could be an order number or a tracking number. */
export function numbersIn(text: string): QuotedNumber[] {
  const masked = NOT_NUMBERS.reduce((each, pattern) => each.replace(pattern, blankUnlessOrder), text);
  return [...masked.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const [, glued = '', value = ''] = /^(order|no(?=\d))?-?(.*)$/i.exec(token) ?? [];
    const before = masked.slice(Math.max(0, index - 40), index) + glued;
    const called = CALLED_PARCEL.test(before) ? 'parcel' : CALLED_ORDER.test(before) ? 'order' : 'nothing';
    const digits = value.replace(/\D/g, '').length;
    return digits >= (called === 'nothing' ? 3 : 2) ? [{ value: value.toUpperCase(), called }] : [];
  });
}

/** "Call me about order 1001" has a word for a phone in it, but its number is an order's. */
const blankUnlessOrder = (match: string) => (/order|单|[A-Z]-?\d/.test(match) && !/@|\//.test(match) ? match : ' ');

/** The same for `a1001`, `A-1001` and `#A-1001`. */
export const canonical = (number: string): string => number.toUpperCase().replace(/[^A-Z\d]/g, '');

/** The same for all numbers of one series: `A-1001` and `B-2002` give `A0000`. */
export const patternOf = (number: string): string => canonical(number).replace(/[A-Z]/g, 'A').replace(/\d/g, '0');
