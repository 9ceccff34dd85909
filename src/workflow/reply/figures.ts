import { folded } from '../../platform/text.js';
import { figureWords, hanNumber } from './figure-words.js';
import type { TimeUnit } from './figure-words.js';

export interface Day {
  readonly year?: number;
  readonly month: number;
  readonly day?: number;
}

/** Something in a text that must trace to a fact. "1.200" has two `values`, and "3/4/2020" two `days`. */
export type Figure = { readonly words: string } & (
  | { readonly kind: 'link' | 'identifier' | 'soon' }
  | { readonly kind: 'number' | 'percent' | 'weekday'; readonly values: readonly number[] }
  | { readonly kind: 'money'; readonly values: readonly number[]; readonly sign?: string }
  | { readonly kind: 'duration'; readonly values: readonly number[]; readonly unit: TimeUnit }
  | { readonly kind: 'date'; readonly days: readonly Day[] }
);

type Rule = readonly [RegExp, (words: string, parts: Readonly<Record<string, string | undefined>>) => Figure[]];

// An address or a host is tried only from its start, or a long word would be scanned from each of its letters.
const LINK =
  /(?:https?:\/\/|www\.)[!#-(*-;=?-~]*[\w/=#]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w|\b(?=[a-z\d])(?<![a-z\d]-+)[a-z\d-]{2,}(?:\.[a-z]{2,})+\b(?:\/[!-~]*\w)?/gi;
const IDENTIFIER = /(?<![a-z\d])(?:[a-z]{1,12}\d|\d{1,12}[a-wyz]{1,12}\d)[a-z\d]*/gi;
const NUMBERED = /(?<![A-Za-z\d])[A-Z]{1,12}-\d[A-Z\d]*/g;
const SOON = /\b(?:tomorrow|tonight|(?:next|this) week(?:end)?|(?:by|later) today)\b|[明后][天晚早]|今晚|下周/gi;
const MONTH_ALONE =
  /\b(?:January|February|March|April|(?<=\b(?:in|by|of|until) )May|June|July|August|September|October|November|December)\b/g;

const DIGITS = String.raw`(?<!\d)(?:\d{1,3}(?:[.,]\d{3}){1,4}(?:[.,]\d{1,2})?(?!\d)|\d{1,3}(?: \d{3}){1,4},\d\d|\d+(?:[.,]\d+)?)`;
const HAN = '(?<![第同这那每上下哪的])[一二两三四五六七八九十百千]{1,8}';
/** Not within a word, in a script that has spaces. */
const START = String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}])`;
const END = String.raw`(?![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}])`;

const CURRENCIES: readonly (readonly [sign: string | undefined, words: string])[] = [
  [
    '$',
    String.raw`(?:us|ca|au|nz|mx|a|r)? ?\$(?: ?us${END})?|usd|cad|aud|nzd|mxn|(?:us[ -])?d[oóô]ll?ar(?:e?s|i|o)?|bucks|美元|美金|米?ドル|달러`,
  ],
  ['€', '€|eur|euros?|欧元|ユーロ'],
  ['£', '£|gbp|quid|英镑'],
  ['¥', '(?:cn|jp)?¥|jpy|cny|rmb|yen|yuan|日元|円'],
  [undefined, String.raw`\p{Sc}|chf|sek|nok|dkk|pln|czk|huf|inr|brl|kr|zł|kč|pesos|元|块钱`],
];
const CURRENCY = CURRENCIES.map(([, words]) => words).join('|');
const SIGNS = CURRENCIES.map(([sign, words]) => [sign, new RegExp(`^(?:${words})$`, 'iu')] as const);

const anyOf = (words: ReadonlyMap<string, unknown>) =>
  [...words.keys()]
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, String.raw`\$&`))
    .join('|') || '(?!)';

function valuesOfDigits(written: string): number[] {
  const groups = written.split(/[., ]/);
  if (groups.length === 1) return [Number(written)];
  const decimal = Number(`${groups.slice(0, -1).join('')}.${groups.at(-1)}`);
  return groups.at(-1)!.length === 3 ? [Number(groups.join('')), decimal] : [decimal];
}

function rulesFor(languages: readonly string[]): Rule[] {
  const { units, months, weekdays, numbers } = figureWords(languages);
  const pattern = (source: string) => new RegExp(source, 'giu');
  const spelt = `(?:${anyOf(numbers)})`;
  const count = `${DIGITS}|${START}${spelt}(?:-${spelt})?${END}|${HAN}`;
  const valuesOf = (written = '') => {
    if (/^\d/.test(written)) return valuesOfDigits(written);
    const parts = written.toLowerCase().split('-');
    return [parts.reduce((total, part) => total + (numbers.get(part) ?? hanNumber(part)), 0)];
  };
  const to = ' ?(?:(?<![a-z])-|[–—~〜至到]|to|or|and|a|y|o|bis|und|oder|à|et|ou|e|tot|から) ?';

  const date: Rule[1] = (words, { year, month = '', day, until }) =>
    [day, ...(until ? [until] : [])].map((one) => ({
      kind: 'date',
      words,
      days: [
        {
          year: year ? Number(year) : undefined,
          month: months.get(month.toLowerCase()) ?? Number(month),
          day: one ? Number(one) : undefined,
        },
      ],
    }));
  const dayFirst: Rule[1] = (words, parts) =>
    parts.month === 'may' ? [{ kind: 'number', words: parts.day!, values: [Number(parts.day)] }] : date(words, parts);
  const eitherWay: Rule[1] = (words, { first, second, year }) => {
    const [a, b, inYear] = [Number(first), Number(second), Number(year)];
    return [{ kind: 'date', words, days: [a, b].map((month) => ({ year: inYear, month, day: a + b - month })) }];
  };
  const money: Rule[1] = (words, { amount, currency = '' }) => [
    { kind: 'money', words, values: valuesOf(amount), sign: SIGNS.find(([, names]) => names.test(currency))?.[0] },
  ];
  const duration: Rule[1] = (words, { from, amount = '1', unit = '' }) =>
    [...(from ? [from] : []), amount].map((one) => ({
      kind: 'duration',
      words,
      values: valuesOf(one),
      unit: units.get(unit.toLowerCase()) ?? 'day',
    }));
  const named =
    (kind: 'link' | 'identifier' | 'soon'): Rule[1] =>
    (words) => [{ kind, words }];

  const month = String.raw`${START}(?<month>${anyOf(months)})${END}`;
  const dayOf = (name: string) => String.raw`(?<![\d.,])(?<${name}>[0-3]?\d)(?!\d|[.,]\d)(?:st|nd|rd|th|er|º)?`;
  const year = String.raw`(?:\.?,? (?:de )?(?<year>20\d\d)(?!\d))?`;
  const unit = `(?<unit>${anyOf(units)})${END}`;
  return [
    [LINK, named('link')],
    [/(?<![\w-])(?<year>20\d\d)[-/](?<month>[01]?\d)[-/](?<day>[0-3]?\d)(?!\d)/g, date],
    [/(?:(?<year>20\d\d) ?[年년] ?)?(?<month>[01]?\d) ?[月월] ?(?:(?<day>[0-3]?\d) ?[日号일])?/g, date],
    [/(?<!\d)(?<first>[0-3]?\d)[./-](?<second>[0-3]?\d)[./-](?<year>20\d\d)(?!\d)/g, eitherWay],
    [pattern(`${START}(?<currency>${CURRENCY}) ?(?<amount>${DIGITS})`), money],
    [pattern(`(?<amount>${count}) ?(?<currency>${CURRENCY})${END}`), money],
    [NUMBERED, named('identifier')],
    [IDENTIFIER, named('identifier')],
    [pattern(String.raw`${month}\.? (?:the )?${dayOf('day')}(?:[-–]${dayOf('until')})?${year}`), date],
    [pattern(String.raw`${dayOf('day')}\.? (?:of |de )?${month}${year}`), dayFirst],
    [MONTH_ALONE, (words) => date(words, { month: words })],
    [
      pattern(`(?<amount>${count}) ?(?:%|percent|por ciento|prozent|pour cent|折)`),
      (words, { amount }) => [{ kind: 'percent', words, values: valuesOf(amount) }],
    ],
    [
      pattern(`${START}(?:${anyOf(weekdays)})(?=s?${END})`),
      (words) => [{ kind: 'weekday', words, values: [weekdays.get(words.toLowerCase()) ?? -1] }],
    ],
    [/周[一二三四五六日]/g, (words) => [{ kind: 'weekday', words, values: ['日一二三四五六'.indexOf(words[1]!)] }]],
    [
      pattern(
        `(?:(?<from>${count})${to})?(?<amount>${count})[ -]?(?:(?:business|working|calendar|full|more)[ -])?${unit}`,
      ),
      duration,
    ],
    [pattern(String.raw`\b(?:within|in|for|after|up to) an? (?:full )?${unit}`), duration],
    [SOON, named('soon')],
    [
      /(?<!\d)(?<hour>1?\d)(?::00)? ?p\.?m\b/gi,
      (words, { hour }) => [{ kind: 'number', words, values: [Number(hour), Number(hour) + 12] }],
    ],
    [/(?<=\d):00(?!\d)|^ *\d[.)] /gm, () => []],
    [pattern(DIGITS), (words) => [{ kind: 'number', words, values: valuesOfDigits(words) }]],
    [/\p{Nd}+/gu, named('identifier')],
  ];
}

const MOST_KEPT = 64;
const kept = new Map<string, Rule[]>();

/** Each amount, date, number and link in a text that may be in English or any of `languages`. */
export function figuresIn(text: string, languages: readonly string[]): Figure[] {
  const all = [...new Set([...languages, 'en'])];
  const key = all.join();
  if (kept.size > MOST_KEPT) kept.clear();
  const rules = kept.get(key) ?? kept.set(key, rulesFor(all)).get(key)!;

  const found: Figure[] = [];
  let rest = folded(text);
  for (const [pattern, read] of rules) {
    for (const match of rest.matchAll(pattern)) found.push(...read(match[0].trim(), match.groups ?? {}));
    rest = rest.replace(pattern, '|');
  }
  return found;
}
