import { returnFor } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { linesOf, mayBeRefunded, payback } from '../payback.js';

/** Has goods sent back. The shop pays when they arrive. */
export const startReturn: ActionKind = {
  type: 'start_return',
  title: { en: 'Start return', zh: '发起退货' },
  icon: 'back',
  effect: { pays: 'on_return', uses: 'lines' },
  urgency: 'routine',
  words: {
    about: /refund|return|退款|退货/i,
    announcing: /return|(?:will|'ll)(?: be)? refund|refund will|退货|[将会].*退款/i,
  },
  propose(occasion) {
    const { books, units } = occasion;
    if (units.some(({ line }) => line.intangible)) return { obstacle: 'nothing_to_return' };
    if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
    return payback(occasion, returnFor(books, units), { lines: linesOf(units) });
  },
};
