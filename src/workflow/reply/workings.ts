import { z } from 'zod';
import { inEnglish } from '../../sentences/sentences.js';
import type { Fact } from '../../tickets/statement.js';
import { figuresIn } from './figures.js';
import type { Figure } from './figures.js';
import type { KnownFigures } from './known-figures.js';

/** A sum of known amounts, or a known date and lengths of time. */
export const working = z.strictObject({
  what: z.string(),
  terms: z
    .array(z.string())
    .describe('Added up, such as "$40.00", "-$12.50", "$6.00 x 2"; or "2020-03-01", "14 days".'),
  result: z.string(),
});
export type Working = z.output<typeof working>;

const TERM = /^(?<minus>[-−–])?\+? ?(?<figure>.+?)(?: ?(?<operator>[x×*/]) ?(?<times>[1-9]\d{0,2}))?$/;
const LONGEST_TERM = 60;
const MOST_TERMS = 40;
/** A larger number of units must itself be a fact. */
const SMALL_COUNT = 12;

interface Term {
  readonly figure: Figure;
  readonly factor: number;
  readonly count: number;
}

function termOf(written: string, language: string): Term | undefined {
  const parts = written.length <= LONGEST_TERM ? TERM.exec(written.trim())?.groups : undefined;
  const { minus, figure = '', operator, times = '1' } = parts ?? {};
  const [only, ...more] = figuresIn(figure, [language]);
  if (!only || more.length > 0) return undefined;
  const count = Number(times);
  return { figure: only, count, factor: (minus ? -1 : 1) * (operator === '/' ? 1 / count : count) };
}

function isSum(terms: readonly Term[], result: Figure): boolean {
  if (result.kind !== 'money') return false;
  const amounts = terms.map(({ figure, factor }) =>
    figure.kind === 'money' && figure.sign === result.sign ? figure.values[0]! * factor : NaN,
  );
  return Math.abs(amounts.reduce((total, amount) => total + amount, 0) - result.values[0]!) < 0.0051;
}

function timeOf(figure: Figure): number {
  const { year, month, day } = (figure.kind === 'date' && figure.days[0]) || {};
  return year && month && day ? Date.UTC(year, month - 1, day) : NaN;
}

function isDeadline([start, ...lengths]: readonly Term[], result: Figure): boolean {
  const date = new Date(timeOf(start!.figure));
  for (const { figure, factor } of lengths) {
    if (figure.kind !== 'duration' || /business|working/i.test(figure.words)) return false;
    const count = figure.values[0]! * factor;
    if (figure.unit === 'year') date.setUTCFullYear(date.getUTCFullYear() + count);
    else if (figure.unit === 'month') date.setUTCMonth(date.getUTCMonth() + count);
    else date.setUTCDate(date.getUTCDate() + count * { minute: NaN, hour: 1 / 24, day: 1, week: 7 }[figure.unit]);
  }
  return date.getTime() === timeOf(result);
}

/** What is wrong with the workings. The result of each that holds is added to `known`. */
export function checkWorkings(workings: readonly Working[], known: KnownFigures, language: string): string[] {
  return workings.flatMap(({ terms: written, result: claimed }) => {
    const terms = written.slice(0, MOST_TERMS).flatMap((term) => termOf(term, language) ?? []);
    const result = termOf(claimed, language);
    if (!result || terms.length === 0 || terms.length < written.length) {
      return inEnglish('working_malformed', { result: claimed });
    }
    const unknown = terms.flatMap(({ figure, count }) => [
      ...(known.has(figure) ? [] : [figure.words]),
      ...(count > SMALL_COUNT ? known.unknownIn(String(count)) : []),
    ]);
    if (unknown.length > 0) return inEnglish('working_invents', { words: unknown.join(', ') });
    if (!isSum(terms, result.figure) && !isDeadline(terms, result.figure)) {
      return inEnglish('working_wrong', { terms: written.join(', '), result: claimed });
    }
    known.learn(result.figure.words);
    return [];
  });
}

export const factOf = ({ what, terms, result }: Working): Fact => ({
  name: 'working',
  value: result,
  source: `${what}: ${terms.join(' + ').replace(/\+ [-−–] ?/g, '− ')}`,
});
