import { isPaidForByTool } from '../../orders/claims.js';
import { refundable } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { payback } from '../payback.js';

/** Stops an order of which nothing has left, and pays back all that is left of it. */
export const cancelOrder: ActionKind = {
  type: 'cancel_order',
  title: { en: 'Cancel order', zh: '取消订单' },
  icon: 'stop',
  wish: { name: 'cancel', means: 'an order that has not shipped is not wanted: all of it, or some lines or units' },
  effect: { pays: 'now', uses: 'order' },
  urgency: 'racing',
  words: { about: /refund|cancel|退款|取消/i },
  propose(occasion) {
    const { books, units } = occasion;
    const { order } = books;
    if (order.lines.some(({ status = order.status }) => status === 'shipped' || status === 'delivered'))
      return { obstacle: 'partial_cancellation' };
    if (order.withWarehouse) return { obstacle: 'with_warehouse' };
    if (isPaidForByTool(books, units)) return { obstacle: 'maybe_refunded' };
    return payback(occasion, refundable(books), { manual: order.paidOffline || undefined });
  },
};
