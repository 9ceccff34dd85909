import { clip, escapeRegExp } from '../../platform/text.js';

const LETTERS = String.raw`\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}`;
const STREET =
  'street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|terrace|close|crescent|square|highway|hwy|parkway|circle|gardens|grove|mews|row|trail|hill|park';
const UNIT = String.raw`(?:apt|apartment|flat|unit|suite|ste|floor|room|#)\.? ?#?\w{1,6}`;
const POSTCODE = String.raw`[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]{2},? \d{5}(?:-\d{4})?`;
/** Words that show "2 days on the road" to be no address. */
const NOT_A_NAME = String.raw`(?!(?:the|an?|my|your|on|in|to|of|is|are|and|for|this|that|days?|weeks?|hours?|items?)\b)`;
const NUMERAL = String.raw`[\p{Nd}一二三四五六七八九十A-Za-z-]{1,6}`;
const HOUSE_PART = String.raw`${NUMERAL} ?(?:号楼|号院|号|弄|栋|幢|座|单元|楼|层|室|组)`;

const PATTERNS: readonly [kind: string, pattern: RegExp][] = [
  [
    'EMAIL',
    new RegExp(
      String.raw`(?:[${LETTERS}.+%'-]{1,64}|\p{sc=Han}{1,6})[@＠][${LETTERS}-]{1,63}(?:[.．][${LETTERS}-]{1,63}){1,5}`,
      'gu',
    ),
  ],
  [
    'ADDRESS',
    new RegExp(
      String.raw`(?:\b${UNIT},? )?(?<![\w-])\d{1,5}[a-z]?,? (?:${NOT_A_NAME}[\w'.-]{1,20} ){1,5}(?:${STREET})\b(?:\.?,? ${UNIT})?|\bP\.? ?O\.? Box \d+`,
      'gi',
    ),
  ],
  ['ADDRESS', new RegExp(String.raw`(?<![\w-])(?:${POSTCODE})(?![\w-])`, 'g')],
  [
    'ADDRESS',
    new RegExp(
      String.raw`(?:(?![是到在往址的为])\p{sc=Han}){2,24}(?:路|街|道|巷|胡同|小区|花园|大厦|公寓|苑|村)(?:[东南西北中]?[一二三四五六\d]?段)?[甲乙丙附]? ?${HOUSE_PART}(?:\p{sc=Han}{0,8}${HOUSE_PART}){0,5}\p{Nd}{0,4}`,
      'gu',
    ),
  ],
  // Phone, card and ID numbers alike: a long run of digits, however it is grouped, that is not a date.
  [
    'NUMBER',
    /(?<!\p{Nd})(?!(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?\/\d\d?\/\d{4})(?!\d))\+?\(?\p{Nd}(?:[\p{Zs}\p{Pd}()./]{0,3}\p{Nd}){6,24}[Xx]?/gu,
  ],
];

/** Prompts are JSON. An escape is no part of what stands beside it: the `n` of `\n` does not begin an address. */
const JSON_ESCAPE = /(\\(?:["\\nrtbf]|u[\da-f]{4}))/;

/** No name or part of an address is longer. Of a term that is, the start is hidden: a pattern cannot be of any size. */
const LONGEST_TERM = 320;

const IN_WORD = /(?<=[\p{sc=Latin}_])/uy;
const GOES_ON = /[\p{sc=Latin}_]|":/uy;

interface Span {
  readonly kind: string;
  readonly start: number;
  end: number;
}

/** Swaps personal data for tokens such as `[EMAIL_1]`, and back. One instance serves one exchange with a model. */
export class Mask {
  private readonly tokens = new Map<string, string>();
  private readonly finders;

  constructor(terms: readonly string[]) {
    this.finders = [...new Set(terms)].filter((term) => term.length > 1).map(finderOf);
  }

  hide(text: string): string {
    return text
      .split(JSON_ESCAPE)
      .map((piece, index) => (index % 2 === 0 ? this.hidden(piece) : piece))
      .join('');
  }

  /** No value holds a quote or a backslash, so it fits into a JSON string as it is. */
  restore(text: string): string {
    const values = new Map([...this.tokens].map(([value, token]) => [token, value]));
    return text.replace(/\[[A-Z]+_\d+\]/g, (token) => values.get(token) ?? token);
  }

  /** Matches that overlap become one, so that neither leaves a part of the other showing. */
  private hidden(text: string): string {
    const shaped = PATTERNS.flatMap(([kind, pattern]) =>
      [...text.matchAll(pattern)].map(({ 0: value, index }) => ({ kind, start: index, end: index + value.length })),
    );
    const matches: Span[] = [...shaped, ...this.finders.flatMap((find) => find(text))];
    const spans: Span[] = [];
    for (const match of matches.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
      const last = spans.at(-1);
      if (last && match.start < last.end) last.end = Math.max(last.end, match.end);
      else spans.push(match);
    }
    const pieces = spans.map(
      ({ kind, start, end }, index) =>
        text.slice(spans[index - 1]?.end ?? 0, start) + this.tokenOf(kind, text.slice(start, end)),
    );
    return pieces.join('') + text.slice(spans.at(-1)?.end ?? 0);
  }

  private tokenOf(kind: string, value: string): string {
    const token = this.tokens.get(value) ?? `[${kind}_${this.tokens.size + 1}]`;
    this.tokens.set(value, token);
    return token;
  }
}

function isAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/**
 * A term in Latin letters counts only as a whole word; Chinese has no spaces to go by. It never counts as part of a
 * placeholder, nor as a JSON key, so that a customer called "Text" cannot garble a prompt. The edges are checked apart
 * from the term, since a pattern with Unicode classes is slow to compile for each customer.
 */
function finderOf(term: string): (text: string) => Span[] {
  const pattern = new RegExp(`(?=(${escapeRegExp(clip(term, LONGEST_TERM))}))`, 'giu');
  const [before, after] = [/^\p{sc=Latin}/u.test(term), term.length <= LONGEST_TERM && /\p{sc=Latin}$/u.test(term)];
  return (text) =>
    [...text.matchAll(pattern)]
      .map(({ 1: value, index }) => ({ kind: 'NAME', start: index, end: index + value!.length }))
      .filter(({ start, end }) => !(before && isAt(IN_WORD, text, start)) && !(after && isAt(GOES_ON, text, end)));
}
