import { refundFor } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { inCredit, linesOf, mayBeRefunded, payback } from '../payback.js';

/** Credits the customer's account for goods that need not come back. */
export const storeCredit: ActionKind = {
  type: 'store_credit',
  title: { en: 'Store credit', zh: '店铺余额' },
  icon: 'money',
  effect: { pays: 'credit', uses: 'lines' },
  urgency: 'routine',
  words: { about: /credit|余额/i },
  propose(occasion) {
    const { books, units, beside } = occasion;
    if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
    const { amount, bonus } = inCredit(occasion, refundFor(books, units, beside));
    return payback(occasion, amount, { lines: linesOf(units), bonus });
  },
};
