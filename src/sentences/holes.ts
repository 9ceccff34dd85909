import type { Deed, Money, Part, Value } from './sentences.js';

interface Hole {
  /** With no capturing group. */
  readonly pattern: string;
  /** With none, the value is the text itself. */
  readonly read?: (text: string, recognise: (text: string) => Part[]) => Value;
}

const MONEY = String.raw`-?(?:F\u202f)?[^\s\d]{1,5}\u00a0?\d[\d,]*(?:\.\d+)?`;
const WORDS = '.{1,2000}?';
const ID = String.raw`\S{1,200}?`;
const TERM = { pattern: '[a-z][a-z_ -]{0,40}?' };

const actionPattern = (group: (pattern: string) => string) =>
  String.raw`${group(String.raw`[\w.-]{1,80}`)}(?: of ${group(MONEY)}| ${group(String.raw`\{.{0,2000}?\}`)})? on order ${group(ID)}` +
  String.raw`(?: \(${group(WORDS)}\))?(?:, with ${group(MONEY)} due)?`;
const ACTION = actionPattern((pattern) => `(?:${pattern})`);
const ACTIONS = new RegExp(`${actionPattern((pattern) => `(${pattern})`)}(?:; (?=${ACTION})|$)`, 'g');

let currencies: Map<string, string> | undefined;

/** In en-US, no two currencies have the same sign. */
function currencyOf(sign: string): string {
  currencies ??= new Map(
    Intl.supportedValuesOf('currency').map((currency) => [
      new Intl.NumberFormat('en-US', { style: 'currency', currency }).format(0).replace(/\s?\d[\d.]*$/, ''),
      currency,
    ]),
  );
  return currencies.get(sign) ?? sign;
}

function moneyIn(text: string | undefined): Money | undefined {
  const [, minus, sign = '', whole = '', fraction = ''] = /^(-?)(\D+?)\s?([\d,]+)\.?(\d*)$/.exec(text ?? '') ?? [];
  const currency = currencyOf(sign);
  if (!/^[A-Z]{3}$/.test(currency)) return undefined;
  return { amount: Number(minus + whole.replaceAll(',', '') + fraction), currency, minorDigits: fraction.length };
}

function actionsIn(text: string): Value {
  const actions = [...text.matchAll(ACTIONS)].map(([, type, money, args, order, lines, due]): Deed => ({
    type: type!,
    order: order!,
    money: moneyIn(money),
    due: moneyIn(due),
    items: lines ?? args,
  }));
  return actions.length > 0 ? { actions } : text;
}

const termsBetween = (separator: string) => (text: string) => ({ terms: text.split(separator) });
const nested = (text: string, recognise: (text: string) => Part[]) => ({ clauses: [recognise(text)] });

/** What may stand in each kind of hole. `words` and `quote` are someone's own, and are never looked into. */
export const HOLES: Readonly<Record<string, Hole>> = {
  words: { pattern: WORDS },
  quote: { pattern: '[^]{1,2000}?' },
  id: { pattern: ID },
  order: { pattern: ID },
  name: { pattern: `admin token|${ID}` },
  rule: { pattern: WORDS },
  article: { pattern: WORDS },
  service: { pattern: `(?:the )?${ID}(?: ${ID})?` },
  system: { pattern: '[Tt]he (?:shop|other system)' },
  language: { pattern: '[A-Za-z-]{2,35}' },
  count: { pattern: String.raw`\d+` },
  day: { pattern: String.raw`\d{4}-\d\d-\d\d` },
  span: { pattern: String.raw`[\d,]+ (?:second|minute|hour)s?` },
  status: TERM,
  parcel: TERM,
  ticket: TERM,
  outcome: TERM,
  role: TERM,
  type: TERM,
  topic: TERM,
  severity: TERM,
  part: TERM,
  thing: TERM,
  obstacle: TERM,
  wishes: { pattern: '[a-z][a-z_, -]{0,300}?', read: termsBetween(', ') },
  address: { pattern: String.raw`\w[\w ]{0,100}?`, read: termsBetween(' and ') },
  money: {
    pattern: MONEY,
    read(text) {
      const money = moneyIn(text);
      return money ? { money } : text;
    },
  },
  action: { pattern: ACTION, read: actionsIn },
  actions: { pattern: String.raw`[\w.-]{1,80} .{1,4000}?`, read: actionsIn },
  said: { pattern: '.{1,4000}?', read: nested },
  /** The code of an error or of a loop's end, or a message. */
  cause: { pattern: WORDS, read: (text, recognise) => (/^[a-z_]+$/.test(text) ? text : nested(text, recognise)) },
  list: { pattern: '.{1,4000}?', read: (text, recognise) => ({ clauses: text.split('; ').map(recognise) }) },
};
