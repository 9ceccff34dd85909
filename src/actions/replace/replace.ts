import { priceOf } from '../../orders/prices.js';
import type { ActionKind } from '../action-kind.js';
import { byHandUnless, linesOf, mayBeRefunded } from '../payback.js';

/** Sends the same goods again, free, to the order's address. Nothing comes back. */
export const replace: ActionKind = {
  type: 'replace',
  title: { en: 'Send again', zh: '补发' },
  icon: 'parcel',
  wish: { name: 'replace', means: 'the very goods that were ordered, in the place of damaged, wrong or missing ones' },
  effect: { pays: 'goods', uses: 'lines' },
  sendsGoods: true,
  urgency: 'routine',
  words: { about: /replace|resend|reship|补发/i },
  propose(occasion) {
    const { books, units, offered } = occasion;
    if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
    if (units.some(({ swap }) => swap?.from.available === false)) return { obstacle: 'out_of_stock' };
    const worth = priceOf(books, units);
    if (worth === 0) return { obstacle: 'nothing_to_refund' };
    const restsOn = units.flatMap(({ swap }) =>
      swap ? [{ productId: swap.product.id, variantId: swap.from.id, inStock: true as const }] : [],
    );
    return { lines: linesOf(units), worth, currency: books.order.currency, restsOn, ...byHandUnless(offered) };
  },
};
