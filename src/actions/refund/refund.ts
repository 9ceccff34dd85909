import { refundFor } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { linesOf, mayBeRefunded, payback } from '../payback.js';

/** Pays for goods that need not come back. */
export const refund: ActionKind = {
  type: 'refund',
  title: { en: 'Refund', zh: '退款' },
  icon: 'money',
  wish: { name: 'refund', means: 'money back for goods that are damaged, wrong or missing' },
  effect: { pays: 'now', uses: 'lines' },
  urgency: 'routine',
  words: { about: /refund|退款/i },
  propose(occasion) {
    const { books, units, beside } = occasion;
    if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
    const manual = books.order.paidOffline || undefined;
    return payback(occasion, refundFor(books, units, beside), { lines: linesOf(units), manual });
  },
};
