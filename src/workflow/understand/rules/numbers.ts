import type { QuotedNumber } from '../reading.js';
import { withoutAddresses } from './addresses.js';

const ADDRESSES = /https?:\/\/\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+/g;
const OTHER_NUMBERS = [
  // Dates and years
  /(?<![\w-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?![\w-])/g,
  /\b(?:since|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}(?: \d\d?(?:st|nd|rd|th)?,?)?) 20\d\d\b/gi,
  // Amounts and measures
  /[$€£¥]\s?\d[\d,.]*|(?<![\w#-])\d[\d,.]{0,12}\s?(?:usd|eur|gbp|cny|rmb|dollars?|euros?|元|块|年|ml|mm|cm|kg|gb|%)(?![a-z\d])/gi,
  // Phone, card and postal numbers
  /\+\d[\d ()-]{6,20}|(?<![\w#-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?![\w-])/g,
  /(?:\b(?:phone|call|text|reach me|tel|mobile|cell|whatsapp|card|zip|postcode|postal|member)\b|电话|手机号?|邮编|尾号)(?:[\s:.]|\b(?:me|us|on|at|is|number|no|code|ending|in)\b|号码|[是为]){0,9}\d[\d ()-]{3,24}/gi,
];
const TOKEN = /(?<![A-Za-z\d_-])[A-Za-z\d]{1,40}(?:-[A-Za-z\d]{1,40}){0,6}(?![A-Za-z\d_])/g;
const LABEL = String.raw`[\s:#.]{0,4}(?:(?:number|num|nr|no|id|ref|code|is|was|号码|编号|号|是|为)[\s:#.]{0,4}){0,3}(?:[a-z] )?$`;
const CALLED_PARCEL = new RegExp(
  `(?:tracking|parcel|package|shipment|waybill|awb|运单|快递单?|物流单|包裹)${LABEL}`,
  'i',
);
const CALLED_ORDER = new RegExp(
  `(?:orders?|cancel|订单|定单|訂單|单号|取消)${LABEL}|(?<!(?:ticket|case|suite|apt|unit|item|model|sku)\\s?)#\\s?$`,
  'i',
);

/** Everything in a text that could be an order number or a tracking number. */
export function numbersIn(text: string): QuotedNumber[] {
  const masked = OTHER_NUMBERS.reduce(
    (rest, pattern) => rest.replace(pattern, (match, at: number) => (calledIn(rest, at) === 'nothing' ? ' ' : match)),
    withoutAddresses(text.replace(ADDRESSES, ' ')),
  );
  return [...masked.matchAll(TOKEN)].flatMap(({ 0: token, index }) => {
    const value = token.replace(/^(?:order|no(?=-?\d))-?/i, '');
    const digits = value.replace(/\D/g, '').length;
    if (digits < 2) return [];
    const called = calledIn(masked, index + token.length - value.length);
    // "I did order 12 mugs" quotes no order.
    const enough = digits > 2 || (called !== 'nothing' && (masked[index - 1] === '#' || /^[a-z]/i.test(value)));
    return enough ? [{ value: value.toUpperCase(), called }] : [];
  });
}

function calledIn(text: string, at: number): QuotedNumber['called'] {
  const before = text.slice(Math.max(0, at - 40), at).replace(/-$/, '');
  return CALLED_PARCEL.test(before) ? 'parcel' : CALLED_ORDER.test(before) ? 'order' : 'nothing';
}
