import type { ActionType } from '../../connectors/shops/shop.js';
import { movesMoney, type ProposedAction } from '../action.js';
import type { Finding } from '../finding.js';
import { sum } from '../money.js';
import { looseRefunds } from '../orders/claims.js';
import type { OrderRecord } from '../orders/order-record.js';
import { priceOf, refundable, refundFor, returnFor } from '../refund/refund-amount.js';
import type { Case, Circumstances } from './case.js';

/** The action, or why it cannot be proposed. These checks hold whatever the table says. */
export function propose(
  type: ActionType,
  { request, record, units }: Case,
  context: Circumstances,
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
  const price = priceOf(record, units);
  if (type !== 'cancel_order' && price > 0 && looseRefunds(record) >= price) return 'maybe_refunded';
  const amount = { cancel_order: refundable, refund: refundFor, start_return: returnFor }[type](record, units);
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

/** Each amount was worked out by itself. Together they must not come to more than is left of the order. */
export function withinWhatIsLeft(found: Finding[], records: ReadonlyMap<string, OrderRecord>): Finding[] {
  return found.map((finding) => {
    const record = records.get(finding.orderId ?? '');
    const total = sum(found.map(({ action, orderId }) => (orderId === finding.orderId && action?.amount) || 0));
    if (!record || !finding.action?.amount || total <= refundable(record)) return finding;
    const summary = `Order ${record.order.number}: what is asked for comes to more than is left to refund.`;
    return { ...finding, action: null, statements: [], handOff: { reason: 'exceeds_order', summary } };
  });
}
