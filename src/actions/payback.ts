import { share } from '../connectors/shops/amounts.js';
import type { Order } from '../connectors/shops/shop.js';
import { isPaidForByTool, looseRefunds } from '../orders/claims.js';
import type { Books } from '../orders/claims.js';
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

export const percentOf = (amount: number, percent: number, { moneyStep }: Order): number =>
  share(amount, 0, Math.round(percent * 100), 10_000, moneyStep);

/** Credit for `price`, with the bonus for taking it. */
export function inCredit({ books, terms }: Occasion, price: number): { amount: number; bonus?: number } {
  const bonus = percentOf(price, terms.creditBonusPercent, books.order);
  return { amount: price + bonus, bonus: bonus || undefined };
}

export const byHandUnless = (offered: boolean): Offer => (offered ? {} : { manual: true });

/** Why these units, or with none the whole order, can no longer be changed. */
export function tooLateToChange({ order }: Books, units?: readonly Units[]): Obstacle | undefined {
  const lines = units?.map(({ line }) => line) ?? order.lines.filter(({ intangible }) => !intangible);
  if (lines.some(({ status = order.status }) => status === 'shipped' || status === 'delivered'))
    return { obstacle: 'in_transit' };
  return order.withWarehouse ? { obstacle: 'with_warehouse' } : undefined;
}
