import { anyOf, spansOf } from './masking-spans.js';
import type { Span } from './masking-spans.js';

/** What a figure counts or measures. */
export const MEASURE = String.raw`${anyOf(`mm cm m km inch inches ft feet g kg oz lb lbs ml l litres? liters? kb mb gb tb
  mah hz rpm watts? lumens? pcs? pieces? packs? pairs? sets? count units? items? days? weeks? months? years? hours? minutes?`)}(?![\p{L}'’])`;
export const CURRENCY = String.raw`(?:\p{Sc}|\b(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|JPY|CNY|MXN|SEK|NOK|DKK|PLN)\b|[円元])`;

const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const YEAR = String.raw`(?:19|20)\d\d`;
const DATE = ['-', '/', String.raw`\.`]
  .map((mark) => String.raw`${YEAR}${mark}${DAY}${mark}${DAY}|${DAY}${mark}${DAY}${mark}${YEAR}`)
  .join('|');
const AMOUNT = String.raw`(?:[1-9]\d{0,2}(?:[.,\u00a0\u202f]\d{3}){1,3}|[1-9]\d{0,2} \d{3}|\d{1,7})(?:[.,]\d\d)?`;
const SIZE = String.raw`[1-9]\d{0,3}(?:[.,]\d\d?)?`;
/** These could be the end of a phone number, if digits stood before them. */
const FIGURE = [
  String.raw`${DAY}[./]${DAY}[./]\d\d`,
  String.raw`${YEAR} ?[-–] ?${YEAR}`,
  String.raw`(?:${AMOUNT} ?[-–] ?)?${AMOUNT}(?=\p{Zs}?${CURRENCY})`,
  String.raw`${SIZE}(?: ?[x×] ?${SIZE}){1,2}`,
  String.raw`${SIZE}(?: ?[-–] ?${SIZE})?(?= ?${MEASURE})`,
  String.raw`\d{1,6}\.\d\d`,
].join('|');
const PRICE = String.raw`(?<=${CURRENCY}\p{Zs}?)${AMOUNT}(?: ?[-–] ?${AMOUNT})?(?! \d{3})`;
const PRIVATE =
  anyOf(`tel\\p{L}{0,6} tél\\p{L}{0,6} ph phone mob mobile cell fax call whatsapp wechat wx qq card cc visa
  mastercard amex account acct iban ssn dni nie passport licen[cs]e code pin otp`);
/** Letters or `#` show a reference, such as an order's, unless a label says that it is something private. */
const REFERENCE = String.raw`(?<=#|\b[A-Za-z]|\b[A-Z]{2,5}|\b[A-Za-z]{2,5}-)(?<!(?:\b${PRIVATE}|\bID(?=-?\d)|电话|手机|電話|卡号|码)(?: (?:is|no|number))?[ .:：#-]{0,3}[A-Za-z]{0,2})(?!0\d{9}|\d{3}-\d{3}-)(?:\d{2,8}-\d{3,7}|\d{4,12})(?![A-Za-z]| \d{3})`;

const HARMLESS = new RegExp(
  String.raw`(?=\d)(?<!\d[.,/-]?)(?:${DATE}|${PRICE}|${REFERENCE}|(?<![\d)] ?)(?:${FIGURE}))(?![./-]?\d)`,
  'gu',
);
/** A slash parts sizes and options, but for the one after a dialling code and those within a card number. */
const LONG_NUMBER =
  /(?<!\p{Nd})(?:\d{17}[Xx]|\d{4}(?:\/\d{4}){3}|(?:[+＋]\(?|\((?=\d{1,4}\)))?(?:0\d{1,4} ?\/ ?\d{4,9}(?![ -]?\d)|(?:0\d{1,4} ?\/ ?)?\p{Nd}(?:(?:\.|\)?\p{Zs}{0,2}(?:\p{Pd}\p{Zs}?)?(?:\((?=\d{1,4}\)))?)\p{Nd}){6,24}|0\d{1,4} ?\/ ?\d(?:[ -]?\d){4,9}))/gu;

/** Phone, card and ID numbers alike: a long run of digits, however it is grouped, that is no date, price or size. */
export function numbersIn(text: string): Span[] {
  const rest = text.replace(HARMLESS, (figure) => '_'.repeat(figure.length));
  return spansOf('NUMBER', LONG_NUMBER, rest);
}
