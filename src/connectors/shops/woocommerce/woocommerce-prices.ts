import { sum } from '../amounts.js';
import { toMinor } from '../decimal.js';
import { chargesOf, roundTo } from './woocommerce-amounts.js';
import { giftCardsOf } from './woocommerce-gift-cards.js';
import type { WooOrder } from './woocommerce-records.js';

/** All are multiples of the shop's step, with tax. */
export interface Prices {
  /** What the gateway was to take. */
  readonly total: number;
  readonly giftCards: number;
  readonly shipping: number;
  /** What each line cost the customer, by every means. */
  readonly lines: readonly number[];
  /** What each line stands at in the shop's books. */
  readonly booked: readonly number[];
}

export function pricesOf(order: WooOrder, step: number): Prices {
  const total = toMinor(order.total, order.currency);
  const cards = giftCardsOf(order, step);
  const charges = roundedToSum(chargesOf(order), total + cards.offTotal, step);
  const booked = charges.slice(0, order.line_items.length);
  const lines = booked.map((price, n) => price + cards.offLines[n]!);
  return { total, giftCards: cards.paid, shipping: charges[booked.length]!, lines, booked };
}

/**
 * WooCommerce keeps fractions on the charges and rounds the total. Where the rounded charges miss it, those that were
 * nearest to rounding the other way give or take a step. A greater difference is no matter of rounding, and stays.
 */
function roundedToSum(charges: readonly number[], total: number, step: number): number[] {
  const rounded = charges.map((charge) => roundTo(step, charge));
  const missing = (total - sum(rounded)) / step;
  const direction = Math.sign(missing);
  const movable = charges
    .flatMap((charge, n) => (rounded[n]! > 0 ? { n, lean: (charge - rounded[n]!) * direction } : []))
    .toSorted((a, b) => b.lean - a.lean);
  if (Math.abs(missing) > movable.length) return rounded;
  for (const { n } of movable.slice(0, Math.abs(missing))) rounded[n]! += direction * step;
  return rounded;
}
