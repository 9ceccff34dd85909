import { z } from 'zod';
import { toDecimal } from '../decimal.js';
import type { ActionRequest } from '../shop.js';
import { operation, type AdminApi } from './admin-api.js';
import { isWithWarehouse } from './fulfillment-orders.js';
import { money, MONEY, total } from './money-bag.js';
import { cancelNote, refundNote } from './notes.js';
import type { ShopifyOrder } from './order-query.js';
import { stands } from './parcels.js';

/** The variables of a mutation, or why it is not to be sent. */
export type Plan = { readonly variables: object } | { readonly refusal: string };

const suggestion = z.object({
  amountSet: money,
  maximumRefundableSet: money,
  suggestedTransactions: z.array(
    z.object({
      gateway: z.string().optional(),
      amountSet: money,
      maximumRefundableSet: money.optional(),
      parentTransaction: z.object({ id: z.string() }).optional(),
    }),
  ),
});
type Suggestion = z.output<typeof suggestion>;
type Payment = Suggestion['suggestedTransactions'][number];

export const suggestRefund = operation(
  `query SuggestRefund($id: ID!, $lines: [RefundLineItemInput!], $shipping: Boolean, $everything: Boolean) {
    order(id: $id) {
      suggestedRefund(refundLineItems: $lines, refundShipping: $shipping, suggestFullRefund: $everything) {
        amountSet ${MONEY} maximumRefundableSet ${MONEY}
        suggestedTransactions {
          gateway amountSet ${MONEY} maximumRefundableSet ${MONEY} parentTransaction { id }
        }
      }
    }
  }`,
  z.object({ order: z.object({ suggestedRefund: suggestion.optional() }) }),
);

/** Where Shopify suggests no refund, there is nothing to pay and nothing to pay it from. */
const NOTHING: Suggestion = { amountSet: 0, maximumRefundableSet: 0, suggestedTransactions: [] };

const suggest = async (api: AdminApi, variables: object, signal: AbortSignal) =>
  (await api.run(suggestRefund, variables, signal)).order.suggestedRefund ?? NOTHING;

/** The same order and request give the same variables, as a repeat of an idempotency key needs. */
export async function planRefund(api: AdminApi, order: ShopifyOrder, request: ActionRequest, signal: AbortSignal) {
  const { id, presentmentCurrencyCode: currency } = order;
  const { reference, amount = 0, lines: wanted = [] } = request;
  const written = (minor: number) => `${toDecimal(minor, currency)} ${currency}`;
  if (amount <= 0) return { refusal: 'A refund needs an amount.' };
  for (const line of wanted) {
    const item = order.lineItems.nodes.find((candidate) => candidate.id === line.id);
    if (!item || item.currentQuantity < line.quantity) return { refusal: 'Shopify has fewer units left to refund.' };
    if (item.isGiftCard) return { refusal: 'A gift card may have been spent. Check it, and refund it in Shopify.' };
  }

  const lines = wanted.map((line) => ({ lineItemId: line.id, quantity: line.quantity, restockType: 'NO_RESTOCK' }));
  // Shopify may round each unit's share of a discount or tax the other way.
  const rounding = total(lines, (line) => line.quantity);
  const goods = await suggest(api, lines.length > 0 ? { id, lines } : { id, everything: true }, signal);
  const shipping = lines.length > 0 && amount > goods.amountSet + rounding;
  const suggested = shipping ? await suggest(api, { id, lines, shipping }, signal) : goods;

  const most = Math.min(suggested.amountSet + rounding, suggested.maximumRefundableSet);
  if (amount > most) {
    const due = Math.min(suggested.amountSet, most);
    return { refusal: `Shopify would refund ${written(due)} for this, not the approved ${written(amount)}.` };
  }
  const payments = spread(amount, suggested.suggestedTransactions);
  if (total(payments, (payment) => payment.amountSet) !== amount) {
    return { refusal: `Shopify names no payments from which ${written(amount)} can be refunded.` };
  }

  const input = {
    orderId: id,
    currency,
    note: refundNote(reference),
    notify: false,
    refundLineItems: lines,
    ...(shipping && { shipping: { fullRefund: true } }),
    ...(amount !== suggested.amountSet && { discrepancyReason: 'OTHER' }),
    transactions: payments.map(({ gateway, parentTransaction, amountSet }) => ({
      orderId: id,
      parentId: parentTransaction?.id,
      gateway,
      kind: 'REFUND',
      amount: toDecimal(amountSet, currency),
    })),
  };
  return { variables: { input, key: reference } };
}

/** Follows Shopify's split as far as the amount goes, and puts what is over on the payments that have room for it. */
function spread(amount: number, suggested: readonly Payment[]): Payment[] {
  let left = amount;
  const take = (most: number) => {
    const part = Math.max(0, Math.min(left, most));
    left -= part;
    return part;
  };
  return suggested
    .filter(({ gateway, parentTransaction }) => gateway && parentTransaction)
    .map((payment) => ({ ...payment, amountSet: take(payment.amountSet) }))
    .map((payment) => ({
      ...payment,
      amountSet: payment.amountSet + take((payment.maximumRefundableSet ?? 0) - payment.amountSet),
    }))
    .filter((payment) => payment.amountSet > 0);
}

/** A cancellation takes no amount and pays back all that is left, so that must be what was approved. */
export async function planCancel(api: AdminApi, order: ShopifyOrder, request: ActionRequest, signal: AbortSignal) {
  const { id, presentmentCurrencyCode: currency } = order;
  const { reference, amount = 0 } = request;
  if (order.cancelledAt) return { refusal: 'The order has already been cancelled.' };
  if (order.fulfillments.some(stands)) return { refusal: 'Some of the order has already been fulfilled.' };
  if (isWithWarehouse(order))
    return { refusal: 'A warehouse has the order, and may still send it. Stop it there first.' };

  const { maximumRefundableSet: left } = await suggest(api, { id, everything: true }, signal);
  if (left !== amount) {
    const [would, approved] = [left, amount].map((minor) => `${toDecimal(minor, currency)} ${currency}`);
    return { refusal: `Cancelling would refund ${would}, not the approved ${approved}.` };
  }
  return { variables: { id, note: cancelNote({ reference, amount, earlierRefunds: order.refunds.length }, currency) } };
}
