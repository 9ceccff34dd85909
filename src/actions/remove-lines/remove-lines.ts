import { returnFor } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { linesOf, mayBeRefunded, payback, tooLateToChange } from '../payback.js';

/** Takes goods that have not left off an order, and pays for them. */
export const removeLines: ActionKind = {
  type: 'remove_lines',
  title: { en: 'Remove items', zh: '删除商品' },
  icon: 'stop',
  effect: { pays: 'now', uses: 'lines' },
  urgency: 'racing',
  words: { about: /refund|cancel|remov|退款|取消/i },
  propose(occasion) {
    const { books, units } = occasion;
    if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
    const more = { lines: linesOf(units), manual: books.order.paidOffline || undefined };
    return tooLateToChange(books, units) ?? payback(occasion, returnFor(books, units), more);
  },
};
