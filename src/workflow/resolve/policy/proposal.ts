import type { ActionType } from '../../../connectors/shops/shop.js';
import { looseRefunds, paidByTools, toolPayments } from '../../../orders/claims.js';
import { formatMoney, sum } from '../../../orders/money.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import { priceOf, refundable, refundFor, returnFor } from '../../../orders/prices.js';
import type { Units } from '../../../orders/prices.js';
import { costOf, movesMoney } from '../../../tickets/action.js';
import type { ProposedAction } from '../../../tickets/action.js';
import type { HandOff } from '../../understand/reading.js';
import type { Finding } from '../finding.js';
import type { Case, Circumstances } from './case.js';
import { toolWarnings } from './warnings.js';

/** The action, or why it cannot be proposed. These checks hold whatever the table says. `beside` is already proposed. */
export function propose(
  type: ActionType,
  { request, record, units }: Case,
  context: Circumstances,
  beside: readonly ProposedAction[],
): ProposedAction | string {
  if (!context.requester.verified) return 'unverified';
  if (!record || request.items === 'unclear') return 'not_understood';
  const offered = context.shopActions.includes(type);
  const { id: orderId, number: orderNumber, currency } = record.order;
  if (type === 'expedite') return offered ? { type, orderId, orderNumber } : 'action_not_offered';

  const hasLeft = record.order.lines.some(
    ({ status = record.order.status }) => status === 'shipped' || status === 'delivered',
  );
  if (type === 'cancel_order' && hasLeft) return 'partial_cancellation';
  if (type === 'cancel_order' && record.order.withWarehouse) return 'with_warehouse';
  if (type === 'start_return' && units.some(({ line }) => line.intangible)) return 'nothing_to_return';
  if (isPaidForByTool(record, units)) return 'maybe_refunded';
  const price = priceOf(record, units);
  if (type !== 'cancel_order' && price > 0 && looseRefunds(record) >= price) return 'maybe_refunded';
  const sameOrder = beside.filter((action) => action.orderId === orderId);
  const amount = { cancel_order: refundable, refund: refundFor, start_return: returnFor }[type](
    record,
    units,
    sameOrder,
  );
  if (amount <= 0 || units.length === 0) return 'nothing_to_refund';
  const lines = units.map(({ line, quantity }) => ({ id: line.id, name: line.name, quantity }));
  return {
    type,
    orderId,
    orderNumber,
    amount,
    currency,
    ...(type !== 'cancel_order' && { lines }),
    ...((!offered || (record.order.paidOffline && movesMoney({ type }))) && { manual: true }),
  };
}

/** Whether a tool of the shop's own has already made up for any of these lines. */
export function isPaidForByTool(record: OrderRecord, units: readonly Units[]): boolean {
  const paid = new Set(toolPayments(record).flatMap(({ lineIds = [] }) => lineIds));
  return units.some(({ line }) => paid.has(line.id));
}

/** Each amount was worked out by itself. Together they must not come to more than the shop can still pay for the order. */
export function withinWhatIsLeft(found: Finding[], records: readonly OrderRecord[]): Finding[] {
  return found.map((finding) => {
    const record = records.find(({ order }) => order.id === finding.orderId);
    if (!record || !finding.action || costOf(finding.action) === 0) return finding;
    const actions = found.flatMap(({ action, orderId }) => (action && orderId === finding.orderId ? [action] : []));
    const handOff = excessOf(actions, record);
    return handOff ? { ...finding, action: null, statements: [], handOff } : finding;
  });
}

function excessOf(actions: readonly ProposedAction[], record: OrderRecord): HandOff | undefined {
  const { number, currency, paidByGiftCard = 0 } = record.order;
  const left = refundable(record);
  if (sum(actions.map(costOf)) > left - paidByTools(record)) {
    const summary = `Order ${number}: what is asked for comes to more than is left to refund.`;
    return { reason: 'exceeds_order', summary: [summary, ...toolWarnings(record)].join(' ') };
  }
  const owed = sum(actions.map(({ amount = 0 }) => amount));
  if (owed <= Math.max(0, left - paidByGiftCard)) return undefined;
  const [all, part] = [owed, paidByGiftCard].map((amount) => formatMoney(amount, currency));
  const summary = `Order ${number}: ${all} is owed, but ${part} of the order was paid by gift card, which only staff can pay back.`;
  return { reason: 'gift_card', summary };
}
