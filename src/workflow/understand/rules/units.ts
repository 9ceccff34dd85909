import type { Line } from '../../../connectors/shops/shop.js';
import type { Item } from '../../../tickets/request.js';
import type { Mention } from './mentions.js';

export type Items = Item[] | 'unclear';
/** `unsaid` is a clause that names nothing, and so goes with whatever else is asked about the order. */
export type Meant = Items | 'unsaid';

/** Some lines, and what is said of their number. */
export type Named = Pick<Mention, 'lines' | 'count' | 'plural'> & Partial<Pick<Mention, 'partitive'>>;

export const unitsIn = (lines: readonly Line[]): number => lines.reduce((total, line) => total + line.quantity, 0);

export const inFull = (lines: readonly Line[]): Item[] => lines.map((line) => ({ lineId: line.id, quantity: 'all' }));

/** Unclear unless every name comes to an exact number of units of exact lines. */
export function itemsOf(named: readonly Named[]): Items {
  const items = named.map(unitsOf);
  if (items.includes(undefined)) return 'unclear';
  return [...new Map(items.flatMap((item) => item ?? []).map((item) => [item.lineId, item])).values()];
}

function unitsOf({ lines, count, plural, partitive }: Named): Item[] | undefined {
  const units = unitsIn(lines);
  // "One of the glasses", where the line is one set of them, is less than can be refunded.
  if (partitive && units === 1) return undefined;
  if (count === 'all' || count === units || (count === undefined && (plural || units === 1))) return inFull(lines);
  const [only, ...others] = lines;
  if (typeof count !== 'number' || others.length > 0 || count > units) return undefined;
  return [{ lineId: only!.id, quantity: count }];
}
