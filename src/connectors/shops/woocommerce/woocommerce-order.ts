import { sum } from '../amounts.js';
import { toMinor } from '../decimal.js';
import type { CustomerOrder, ShopAction } from '../shop.js';
import type { Products } from './woocommerce-catalog.js';
import { isUnconfirmed, markerOf } from './woocommerce-marker.js';
import { pricesOf } from './woocommerce-prices.js';
import { plain, refundedLineId } from './woocommerce-records.js';
import type { OrderWithRefunds, WooOrder, WooRefund } from './woocommerce-records.js';
import { isCancelled, isPickup, isWithWarehouse, stageOf, type DaysToDeliver } from './woocommerce-shipping.js';

/** An order that was paid goes back on hold when the payment is disputed. */
const UNPAID = new Set(['pending', 'on-hold', 'failed']);

/** Cash on delivery, bank transfer, cheque, and none. */
const NO_GATEWAY = new Set(['cod', 'bacs', 'cheque', '']);

export const isPaidOffline = (order: WooOrder): boolean => NO_GATEWAY.has(order.payment_method);

/** Cash on delivery is `processing` from the start, with nothing paid. */
export function isPaid(order: WooOrder): boolean {
  const paidAt = order.payment_method === 'cod' ? order.date_completed_gmt : order.date_paid_gmt;
  return paidAt !== undefined && !UNPAID.has(order.status);
}

export function actionOf(refund: WooRefund, order: WooOrder): ShopAction {
  const marker = markerOf(refund);
  // A cancellation that paid but did not stop the order is only a refund. Without its reference, a person looks at it.
  const own = marker?.type === 'cancel_order' && !isCancelled(order) ? undefined : marker;
  const lines = refund.line_items.flatMap((line) => {
    const id = refundedLineId(line);
    return id && line.quantity > 0 ? [{ id, quantity: line.quantity }] : [];
  });
  return {
    id: refund.id,
    type: 'refund',
    ...own,
    status: 'succeeded',
    createdAt: refund.date_created_gmt,
    amount: Math.abs(toMinor(refund.amount, order.currency)),
    currency: order.currency,
    ...(lines.length > 0 && { lines }),
    ...(!refund.refunded_payment && !isPaidOffline(order) && { recordOnly: true }),
  };
}

export function orderOf(
  { order, refunds, step }: OrderWithRefunds,
  products: Products,
  days: DaysToDeliver,
): CustomerOrder {
  const { currency, billing, shipping } = order;
  const prices = pricesOf(order, step);
  const paid = (amount: number) => (isPaid(order) ? Math.max(0, amount) : 0);
  // A refund that staff record by hand stands for money returned some other way, if there was any to return.
  const actions = refunds
    .filter((refund) => refund.refunded_payment || (isPaid(order) && !isUnconfirmed(refund)))
    .map((refund) => actionOf(refund, order));
  const refundedLines = actions.flatMap(({ lines = [] }) => lines);
  const { first_name, last_name, email, phone, ...address } = billing;

  return {
    id: order.id,
    number: order.number,
    ...stageOf(order, products, days),
    pickup: isPickup(order),
    withWarehouse: isWithWarehouse(order),
    currency,
    placedAt: order.date_created_gmt,
    paidOffline: isPaidOffline(order),
    paid: paid(prices.total + prices.giftCards),
    paidByGiftCard: paid(prices.giftCards),
    moneyStep: step,
    shippingPaid: paid(prices.shipping),
    refunded: sum(actions.map(({ amount = 0 }) => amount)),
    lines: order.line_items.map((line, n) => ({
      id: line.id,
      name: plain(line.name),
      quantity: line.quantity,
      paid: paid(prices.lines[n]!),
      refundedQuantity: sum(refundedLines.map(({ id, quantity }) => (id === line.id ? quantity : 0))),
      ...products(line),
    })),
    actions,
    customer: {
      id: order.customer_id > 0 ? String(order.customer_id) : undefined,
      email: email || undefined,
      phone: phone || undefined,
      name: `${first_name} ${last_name}`.trim() || undefined,
      address: { billing: address, shipping },
    },
  };
}
