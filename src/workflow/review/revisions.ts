import type { LineQuantity } from '../../connectors/shops/shop.js';
import { asQuoted, canonical } from '../../orders/order-numbers.js';
import { refuse } from '../../platform/refusal.js';
import type { Refusal } from '../../platform/refusal.js';
import type { Action } from '../../tickets/action.js';
import type { Corrections } from '../../tickets/corrections.js';
import type { Dossier } from './dossier.js';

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
const SEVERAL = refuse(
  'invalid',
  'The ticket is about several orders, so this could land on the wrong one. Change the lines, drop an action or take the ticket.',
);
const ABOUT_LINES: readonly Corrections['wants'][] = ['damaged', 'wrong', 'missing', 'return'];

/** For the audit trail, after the reviewer's name. */
export function describeRevision(revision: Revision): string {
  if (revision.kind === 'drop') return 'dropped an action';
  if (revision.kind === 'lines') return `changed the lines of order ${revision.orderNumber}`;
  const { wants, orderNumber } = revision;
  return `corrected ${[wants && `the intent to ${wants}`, orderNumber && `the order to ${orderNumber}`].filter(Boolean).join(' and ')}`;
}

/** The corrections for the next run. */
export function revised(earlier: Corrections, revision: Revision, dossier: Dossier): Corrections | Refusal {
  const { actions, orders } = dossier;
  switch (revision.kind) {
    case 'meaning':
      return meant(earlier, revision, dossier);
    case 'drop': {
      const action = actions[revision.action];
      if (!action) return NO_ACTION;
      const dropped = {
        orderId: action.orderId,
        type: action.type,
        lineIds: action.lines?.map(({ id }) => id),
        ...(action.tool && { rule: action.rule }),
      };
      return { ...earlier, dropped: [...(earlier.dropped ?? []), dropped] };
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

function meant(
  earlier: Corrections,
  { wants, orderNumber = '' }: Extract<Revision, { kind: 'meaning' }>,
  { actions, orders, facts }: Dossier,
): Corrections | Refusal {
  const typed = asQuoted(orderNumber.normalize('NFKC').trim());
  const unknown = [...new Set(facts.filter(({ name }) => name === 'quotedNumber').map(({ value }) => value))];
  const moved = (instead?: string) => [...(earlier.orders ?? []), { number: typed, instead }];
  if (orders.length + unknown.length > 1) {
    return typed && !wants && unknown.length === 1 ? { ...earlier, orders: moved(unknown[0]) } : SEVERAL;
  }

  // Lines and drops were about the request as it was understood before.
  if (typed && !orders.some(({ number }) => canonical(number) === canonical(typed)))
    return { wants: wants ?? earlier.wants, orders: moved() };
  if (!wants) return refuse('invalid', 'Give what the customer wants, another order, or both.');
  const [order] = orders;
  const lines = ABOUT_LINES.includes(wants) ? linesOf(actions) : [];
  const same =
    order && lines.length > 0 ? [{ orderId: order.id, instead: order.lines.map(({ id }) => id), lines }] : [];
  return { wants, orders: earlier.orders, lines: same };
}

function linesOf(actions: readonly Action[]): LineQuantity[] {
  const totals = new Map<string, number>();
  for (const { id, quantity } of actions.flatMap(({ lines = [] }) => lines))
    totals.set(id, (totals.get(id) ?? 0) + quantity);
  return [...totals].map(([id, quantity]) => ({ id, quantity }));
}
