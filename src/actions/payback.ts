import { isPaidForByTool, looseRefunds } from '../orders/claims.js';
import { priceOf } from '../orders/prices.js';
import type { Units } from '../orders/prices.js';
import type { Obstacle, Occasion, Offer } from './action-kind.js';

export const linesOf = (units: readonly Units[]) =>
  units.map(({ line, quantity }) => ({ id: line.id, name: line.name, quantity }));

/** Whether money that has gone back already, against no line or by a tool, may have been for these units. */
export function mayBeRefunded({ books, units }: Occasion): boolean {
  const price = priceOf(books, units);
  return isPaidForByTool(books, units) || (price > 0 && looseRefunds(books) >= price);
}

/** An offer to pay `amount`. A person carries it out where the connector cannot. */
export function payback({ books: { order }, units, offered }: Occasion, amount: number, more: Offer): Offer | Obstacle {
  if (amount <= 0 || units.length === 0) return { obstacle: 'nothing_to_refund' };
  return { amount, currency: order.currency, ...more, ...((!offered || more.manual) && { manual: true }) };
}
