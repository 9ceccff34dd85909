import { share, sum } from '../amounts.js';
import { digitsOf } from '../currency.js';
import { PLACES, type Charge, type WooOrder } from './woocommerce-records.js';

/** In the minor unit, with its fraction: a price of 9.99 with tax is stored as 8.325 and 1.665. */
export function withTax({ total, total_tax }: Pick<Charge, 'total' | 'total_tax'>, currency: string): number {
  return exactly(Number(total) + Number(total_tax), currency);
}

export const exactly = (major: number, currency: string): number =>
  Number((major * 10 ** digitsOf(currency)).toFixed(PLACES));

/** What the order's total is made of: its lines, then the shipping, then its fees. */
export const chargesOf = (order: WooOrder): number[] => [
  ...order.line_items.map((line) => withTax(line, order.currency)),
  withTax({ total: order.shipping_total, total_tax: order.shipping_tax }, order.currency),
  ...order.fee_lines.map((fee) => withTax(fee, order.currency)),
];

/** The nearest multiple of `step`. */
export const roundTo = (step: number, amount: number): number => Math.round(amount / step) * step;

/** Parts in proportion to `weights`. They are multiples of `step`, as `total` is. */
export function apportion(total: number, weights: readonly number[], step: number): number[] {
  const whole = sum(weights);
  let before = 0;
  return weights.map((weight) => share(total / step, before, (before += weight), whole) * step);
}
