import type { LineQuantity } from '../../connectors/shops/shop.js';
import { refuse, type Refusal } from '../../platform/refusal.js';
import type { Corrections } from './corrections.js';
import type { Evidence } from './evidence.js';

/** One thing that a reviewer puts right. */
export type Revision =
  | { readonly kind: 'meaning'; readonly wants?: Corrections['wants']; readonly orderNumber?: string }
  /** `action` is the place in the review of the action whose lines they replace, if there is one. */
  | {
      readonly kind: 'lines';
      readonly orderNumber: string;
      readonly action?: number;
      readonly lines: readonly LineQuantity[];
    }
  | { readonly kind: 'drop'; readonly action: number };

const NO_ACTION = refuse('invalid', 'The review has no such action.');

/** The corrections for the next run. */
export function revised(
  earlier: Corrections,
  revision: Revision,
  { actions, orders }: Evidence,
): Corrections | Refusal {
  switch (revision.kind) {
    case 'meaning': {
      if (!revision.wants && !revision.orderNumber) return refuse('invalid', 'Give wants, orderNumber or both.');
      // Lines and drops were about the request as it was understood before.
      return { wants: revision.wants ?? earlier.wants, orderNumber: revision.orderNumber ?? earlier.orderNumber };
    }
    case 'drop': {
      const action = actions[revision.action];
      if (!action) return NO_ACTION;
      return { ...earlier, dropped: [...(earlier.dropped ?? []), { orderId: action.orderId, type: action.type }] };
    }
    case 'lines': {
      const order = orders.find(({ number }) => number === revision.orderNumber);
      if (!order) return refuse('invalid', 'The review is not about that order.');
      const action = revision.action === undefined ? undefined : actions[revision.action];
      if (revision.action !== undefined && action?.orderId !== order.id) return NO_ACTION;
      const fits = ({ id, quantity }: LineQuantity) =>
        quantity <= (order.lines.find((line) => line.id === id)?.quantity ?? 0);
      const distinct = new Set(revision.lines.map(({ id }) => id)).size === revision.lines.length;
      if (!distinct || !revision.lines.every(fits))
        return refuse('invalid', 'Name each line once, with no more than was ordered.');

      const instead = (action?.lines ?? order.lines).map(({ id }) => id);
      const change = {
        orderId: order.id,
        instead,
        lines: revision.lines.map(({ id, quantity }) => ({ id, quantity })),
      };
      const dropped = earlier.dropped?.filter(({ orderId }) => action || orderId !== order.id);
      return { ...earlier, dropped, lines: [...(earlier.lines ?? []), change] };
    }
  }
}
