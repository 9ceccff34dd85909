import type { Line, Order } from '../../connectors/shops/shop.js';
import { share, sum } from '../money.js';
import { moneyClaimed, owedOnReturns, unitsClaimed, type Books } from '../orders/claims.js';

export interface Units {
  readonly line: Line;
  readonly quantity: number;
}

/** What a line really cost. Where the lines add up to more than was paid, each bears its share of the discount. */
function paidFor(order: Order, line: Line): number {
  const listed = sum(order.lines.map((each) => each.paid));
  const goods = Math.max(0, order.paid - (order.shippingPaid ?? 0));
  const before = sum(order.lines.slice(0, order.lines.indexOf(line)).map((each) => each.paid));
  return listed <= goods ? line.paid : share(goods, before, before + line.paid, listed);
}

/** All that is paid, and neither refunded nor promised for a return. */
export function refundable(record: Books): number {
  return Math.max(0, record.order.paid - moneyClaimed(record) - owedOnReturns(record));
}

/** The price paid for these units, which follow those already claimed. */
export function priceOf(record: Books, units: readonly Units[]): number {
  const prices = units.map(({ line, quantity }) => {
    const claimed = unitsClaimed(record, line);
    return share(paidFor(record.order, line), claimed, claimed + quantity, line.quantity);
  });
  return sum(prices);
}

export function returnFor(record: Books, units: readonly Units[]): number {
  return Math.min(priceOf(record, units), refundable(record));
}

/** The price paid, and the shipping too when the units are the whole order. */
export function refundFor(record: Books, units: readonly Units[]): number {
  const { lines, shippingPaid = 0 } = record.order;
  const whole = sum(units.map((each) => each.quantity)) === sum(lines.map((each) => each.quantity));
  return Math.min(priceOf(record, units) + (whole ? shippingPaid : 0), refundable(record));
}
