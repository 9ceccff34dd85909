import { sum } from '../amounts.js';
import { toMinor } from '../decimal.js';
import { apportion, chargesOf, exactly, roundTo, withTax } from './woocommerce-amounts.js';
import { entriesOf, metaOf, type WooOrder } from './woocommerce-records.js';

export interface GiftCards {
  readonly paid: number;
  /** The part of `paid` by which the total is less than the charges. */
  readonly offTotal: number;
  /** For each line, the part of `paid` that a plugin has taken off its price as if it were a coupon. */
  readonly offLines: readonly number[];
}

/**
 * WooCommerce knows one payment for an order, so a plugin books a gift card as a reduction. Most lower the total and
 * leave the lines alone, which shows without any mark. A negative fee or a coupon is a gift card only with a mark.
 */
export function giftCardsOf(order: WooOrder, step: number): GiftCards {
  const { currency } = order;
  const charges = chargesOf(order);
  const marked = roundTo(step, exactly(markedAmount(order), currency));
  const gap = Math.max(0, roundTo(step, sum(charges) - toMinor(order.total, currency)));
  const rounding = step * charges.filter((charge) => charge !== 0).length;
  const offTotal = gap > marked + rounding ? gap : Math.min(gap, marked);

  // A mark counts only as far as the order bears it out: a subscription's renewal inherits those of the first order.
  const negativeFees = sum(order.fee_lines.map((fee) => Math.max(0, -withTax(fee, currency))));
  const discounts = order.line_items.map((line) => {
    const { subtotal: total = line.total, subtotal_tax: total_tax = line.total_tax } = line;
    const before = withTax({ total, total_tax }, currency);
    return Math.max(0, roundTo(step, before - withTax(line, currency)));
  });
  const asFee = Math.min(Math.max(0, marked - offTotal), roundTo(step, negativeFees));
  const asCoupon = Math.min(Math.max(0, marked - offTotal - asFee), sum(discounts));
  return { paid: offTotal + asFee + asCoupon, offTotal, offLines: apportion(asCoupon, discounts, step) };
}

/** By WooCommerce Gift Cards, YITH Gift Cards and Smart Coupons, in the major unit. */
function markedAmount(order: WooOrder): number {
  const amounts = [
    ...order.gift_cards.map(({ amount }) => amount),
    metaOf(order, '_ywgc_applied_gift_cards_totals'),
    ...entriesOf(metaOf(order, 'smart_coupons_contribution')).map(([, amount]) => amount),
  ];
  return sum(amounts.map((amount) => Math.abs(Number(amount))).filter(Number.isFinite));
}
