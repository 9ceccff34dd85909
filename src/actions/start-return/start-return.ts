import { z } from 'zod';
import { returnFor } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { byHandUnless, inCredit, linesOf, mayBeRefunded, payback, percentOf } from '../payback.js';

/** Has goods sent back. The shop pays when they arrive. */
export const startReturn: ActionKind<{ refundTo?: 'store_credit' }> = {
  type: 'start_return',
  title: { en: 'Start return', zh: '发起退货' },
  icon: 'back',
  arguments: { refundTo: z.literal('store_credit').optional() },
  wish: { name: 'return', means: 'to send goods back, for the money' },
  effect: { pays: 'on_return', uses: 'lines' },
  urgency: 'routine',
  words: {
    about: /refund|return|退款|退货/i,
    announcing: /return|(?:will|'ll)(?: be)? refund|refund will|退货|[将会].*退款/i,
  },
  propose(occasion) {
    const { books, units, beside, request, terms } = occasion;
    if (units.some(({ line }) => line.intangible)) return { obstacle: 'nothing_to_return' };
    if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
    const price = returnFor(books, units);
    const flat = beside.some((other) => other.fee) ? 0 : terms.returnFee;
    const fee = request.problem === 'none' ? flat + percentOf(price, terms.restockingPercent, books.order) : 0;
    const more = { lines: linesOf(units), fee: fee || undefined };
    if (!request.wishes.includes('credit')) return payback(occasion, price - fee, more);
    const { amount, bonus } = inCredit(occasion, price - fee);
    const credited = { ...more, bonus, refundTo: 'store_credit', ...byHandUnless(terms.offersCredit) } as const;
    return payback(occasion, amount, credited);
  },
};
