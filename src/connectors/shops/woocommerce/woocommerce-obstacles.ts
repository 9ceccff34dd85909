import { sum } from '../amounts.js';
import { toDecimal, toMinor } from '../decimal.js';
import type { ActionRequest } from '../shop.js';
import { roundTo } from './woocommerce-amounts.js';
import { giftCardsOf } from './woocommerce-gift-cards.js';
import { isUnconfirmed } from './woocommerce-marker.js';
import { isPaid } from './woocommerce-order.js';
import type { OrderWithRefunds } from './woocommerce-records.js';
import { unitsLeft } from './woocommerce-refund-lines.js';
import { isWithWarehouse, wasNeverSent } from './woocommerce-shipping.js';

/** Why a request must not be sent, in words for staff. WooCommerce itself checks only that the amount fits. */
export function obstacleTo(request: ActionRequest, found: OrderWithRefunds): string | undefined {
  const { order, refunds, step } = found;
  const { type, amount = 0, currency = order.currency, lines = [] } = request;
  if (type !== 'refund' && type !== 'cancel_order') return `WooCommerce has no way to do ${type}.`;

  const doubtful = refunds.find(isUnconfirmed);
  if (doubtful) {
    return `The gateway never confirmed refund ${doubtful.id} on this order. Look there to see whether it was paid.`;
  }
  if (!isPaid(order)) return 'The order is not paid.';
  if (currency !== order.currency) return `The order is in ${order.currency}, not ${currency}.`;

  const refunded = sum(refunds.map((refund) => toMinor(refund.amount, currency)));
  const remaining = roundTo(step, toMinor(order.total, currency) - refunded);
  if (amount <= 0) return 'There is no amount to pay back.';
  // Refunding all of the gateway's part closes the order, on which some plugins refill the whole card.
  if (amount >= remaining && giftCardsOf(order, step).paid > 0) {
    return 'A gift card paid for some of the order. Share the refund between the card and the gateway in WooCommerce.';
  }
  if (amount > remaining) return 'The amount is more than is left to refund on the order.';
  if (amount % step !== 0) return `The shop pays only multiples of ${toDecimal(step, currency)} ${currency}.`;

  if (type === 'cancel_order') {
    if (order.status !== 'processing' || !wasNeverSent(order)) return 'The order may have been packed or sent.';
    if (isWithWarehouse(order)) return 'A warehouse has the order, and would still send it. Stop it there first.';
    return amount < remaining ? 'WooCommerce stops an order only when all of it is refunded.' : undefined;
  }
  const left = unitsLeft(found);
  const fits = lines.every(({ id, quantity }) => left.some((line) => line.id === id && line.quantity >= quantity));
  return fits ? undefined : 'Some of these items are not on the order, or have been refunded.';
}
