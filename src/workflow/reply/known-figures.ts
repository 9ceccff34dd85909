import { LANGUAGES } from '../../languages/languages.js';
import { figureWords, hanNumber } from './figure-words.js';
import type { TimeUnit } from './figure-words.js';
import { figuresIn } from './figures.js';
import type { Day, Figure } from './figures.js';

/** Lengths that are the same exactly: 2 weeks are 14 days, but 30 days are no month. */
const LENGTHS: Readonly<Record<TimeUnit, readonly [base: TimeUnit, size: number]>> = {
  minute: ['minute', 1],
  hour: ['minute', 60],
  day: ['minute', 1440],
  week: ['minute', 10_080],
  month: ['month', 1],
  year: ['month', 12],
};

const bare = (link: string) => link.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, '');
const keyOf = ({ year, month, day }: Day) => `date ${year ?? ''}-${month}-${day ?? ''}`;

/** A figure is known if any of these is. */
function keysOf(figure: Figure): string[] {
  switch (figure.kind) {
    case 'link':
    case 'identifier':
    case 'soon':
      return [`${figure.kind} ${bare(figure.words)}`];
    case 'number':
    case 'percent':
    case 'weekday':
      return figure.values.map((value) => `${figure.kind} ${value}`);
    case 'money':
      return figure.values.flatMap((value) => [`money ${figure.sign ?? 'any'} ${value}`, `money unsigned ${value}`]);
    case 'duration':
      return figure.values.map((value) => `${LENGTHS[figure.unit][0]} ${value * LENGTHS[figure.unit][1]}`);
    case 'date':
      return figure.days.flatMap((day) => [keyOf(day), `undated ${day.month}-${day.day}`]);
  }
}

/** All that a figure vouches for: itself, and its less exact forms. "24 months" vouches for "24", and not for "$24". */
function vouchedBy(figure: Figure): string[] {
  const numbers = (values: readonly (number | string | undefined)[]) =>
    values.flatMap((value) => (value === undefined ? [] : `number ${Number(value)}`));
  switch (figure.kind) {
    case 'link':
      return [...keysOf(figure), `link ${bare(figure.words).split('/')[0]}`];
    case 'identifier':
      return [...keysOf(figure), ...numbers(figure.words.match(/\d{1,15}/g) ?? [])];
    case 'soon':
    case 'weekday':
      return keysOf(figure);
    case 'number':
    case 'percent':
    case 'duration':
      return [...keysOf(figure), ...numbers(figure.values)];
    case 'money':
      return figure.values.flatMap((value) => [
        `money ${figure.sign ?? 'unsigned'} ${value}`,
        `money any ${value}`,
        `number ${value}`,
      ]);
    case 'date':
      return figure.days.flatMap(({ year, month, day }) => [
        ...[{ year, month, day }, { month, day }, { year, month }, { month }].map(keyOf),
        year && day ? `weekday ${new Date(Date.UTC(year, month - 1, day)).getUTCDay()}` : `undated ${month}-${day}`,
        ...numbers([year, month, day]),
      ]);
  }
}

const { numbers: SPELT } = figureWords([...LANGUAGES.keys()]);
const WEEKDAYS: readonly (readonly [RegExp, readonly number[]])[] = [
  [/\bmon(?:day)? ?(?:[-–]|to|through) ?fri|\bweekdays?\b|\b(?:business|working) days?\b|工作日/i, [1, 2, 3, 4, 5]],
  [/\bweekends?\b|周末/i, [0, 6]],
  ...['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'].map(
    (name, day) => [new RegExp(`\\b${name}\\b`), [day]] as const,
  ),
];

/** What a text says without figures, and a draft may say with them: "a set of four", "on weekdays". */
function impliedBy(text: string): Figure[] {
  const spelt = (text.toLowerCase().match(/\p{sc=Latin}+/gu) ?? []).flatMap((word) => SPELT.get(word) ?? []);
  const han = (text.match(/[一二两三四五六七八九十百千]{1,8}/g) ?? []).map(hanNumber);
  return [
    { kind: 'number', words: '', values: [...spelt, ...han] },
    { kind: 'weekday', words: '', values: WEEKDAYS.flatMap(([pattern, days]) => (pattern.test(text) ? days : [])) },
  ];
}

/** Whether a customer gains nothing by having the shop repeat it. */
const isHarmless = ({ kind }: Figure) => kind !== 'money' && kind !== 'percent' && kind !== 'link';

/** Small ones only, since a larger number that is spelt out may be a sum. */
const counts = (text: string) =>
  impliedBy(text).flatMap((figure): Figure[] =>
    figure.kind === 'number' ? [{ ...figure, values: figure.values.filter((value) => value <= 12) }] : [],
  );

/** The figures that a draft in `language` may hold, in whatever form it writes them. */
export class KnownFigures {
  private readonly keys = new Set<string>();

  constructor(private readonly language: string) {}

  /** From the shop's side. */
  learn(...texts: readonly string[]): this {
    return this.add(texts.flatMap((text) => [...this.inAnyLanguage(text), ...impliedBy(text)]));
  }

  /** From the customer's side. */
  hear(...texts: readonly string[]): this {
    return this.add(texts.flatMap((text) => [...this.inAnyLanguage(text).filter(isHarmless), ...counts(text)]));
  }

  has(figure: Figure): boolean {
    return keysOf(figure).some((key) => this.keys.has(key));
  }

  /** As they are written in `text`. */
  unknownIn(text: string): string[] {
    const unknown = figuresIn(text, [this.language]).filter((figure) => !this.has(figure));
    return [...new Set(unknown.map(({ words }) => words))];
  }

  private inAnyLanguage(text: string): Figure[] {
    return figuresIn(text, [...LANGUAGES.keys(), this.language]);
  }

  private add(figures: readonly Figure[]): this {
    for (const key of figures.flatMap(vouchedBy)) this.keys.add(key);
    return this;
  }
}
