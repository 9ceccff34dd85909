import type { Product } from '../../connectors/shops/product.js';
import type { Address } from '../../connectors/shops/shop.js';
import { missingParts } from '../../orders/addresses.js';
import { sum } from '../../orders/money.js';
import { asQuoted, canonical } from '../../orders/order-numbers.js';
import { isRefusal, refuse } from '../../platform/refusal.js';
import type { Refusal } from '../../platform/refusal.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Action } from '../../tickets/action.js';
import { MEANINGS } from '../../tickets/corrections.js';
import type { Corrections, LinesCorrection } from '../../tickets/corrections.js';
import type { Dossier } from './dossier.js';

/** One thing that a reviewer puts right. */
export type Revision =
  | ({ readonly kind: 'meaning'; readonly orderNumber?: string } & Pick<Corrections, 'wants' | 'problem'>)
  /** `action` is the place in the review of the action whose lines they replace, if there is one. */
  | ({ readonly kind: 'lines'; readonly orderNumber: string; readonly action?: number } & Pick<
      LinesCorrection,
      'lines' | 'credit'
    >)
  | { readonly kind: 'address'; readonly orderNumber: string; readonly address: Address }
  | { readonly kind: 'drop'; readonly action: number };

type Of<Kind> = Extract<Revision, { kind: Kind }>;

/** What the review's run has read, beside its dossier. */
export interface Gathered {
  readonly products: readonly Product[];
  /** The orders for which the customer wants another address. */
  readonly readdressed: readonly string[];
}

const NO_ACTION = refuse('invalid', inEnglish('not_its_action'));
const NO_ORDER = refuse('invalid', inEnglish('not_its_order'));
const SEVERAL = refuse('invalid', inEnglish('several_orders'));
const ABOUT_LINES: readonly Corrections['wants'][] = [
  'damaged',
  'wrong',
  'missing',
  'return',
  'exchange',
  'replace',
  'store_credit',
];

/** For the audit trail. `name` is the reviewer's. */
export function describeRevision(revision: Revision, name: string): string {
  if (revision.kind === 'drop') return inEnglish('dropped', { name });
  if (revision.kind !== 'meaning')
    return inEnglish('changed', { name, part: revision.kind, order: revision.orderNumber });
  const { wants, orderNumber } = revision;
  if (!wants) return inEnglish('corrected_order', { name, order: orderNumber ?? '' });
  if (!orderNumber) return inEnglish('corrected_intent', { name, wishes: wants });
  return inEnglish('corrected_both', { name, wishes: wants, order: orderNumber });
}

/** The corrections for the next run. */
export function revised(
  earlier: Corrections,
  revision: Revision,
  dossier: Dossier,
  gathered: Gathered,
): Corrections | Refusal {
  const next = apply(earlier, revision, { ...dossier, ...gathered });
  return isRefusal(next) ? next : { ...next, seen: dossier.messageIds };
}

function apply(earlier: Corrections, revision: Revision, known: Dossier & Gathered): Corrections | Refusal {
  switch (revision.kind) {
    case 'meaning':
      return meant(earlier, revision, known);
    case 'drop':
      return withDrop(earlier, known.actions[revision.action]);
    case 'lines':
      return withLines(earlier, revision, known);
    case 'address':
      return withAddress(earlier, revision, known);
  }
}

function withDrop(earlier: Corrections, action?: Action): Corrections | Refusal {
  if (!action) return NO_ACTION;
  const dropped = {
    orderId: action.orderId,
    type: action.type,
    lineIds: action.lines?.map(({ id }) => id),
    ...(action.tool && { rule: action.rule }),
  };
  return { ...earlier, dropped: [...(earlier.dropped ?? []), dropped] };
}

function withLines(
  earlier: Corrections,
  revision: Of<'lines'>,
  { orders, actions, products }: Dossier & Gathered,
): Corrections | Refusal {
  const order = orders.find(({ number }) => number === revision.orderNumber);
  if (!order) return NO_ORDER;
  const action = revision.action === undefined ? undefined : actions[revision.action];
  if (revision.action !== undefined && action?.orderId !== order.id) return NO_ACTION;

  const lines = revision.lines.map(({ id, quantity, variantId }) => ({
    id,
    quantity,
    variantId: variantId ?? undefined,
  }));
  const lineOf = (id: string) => order.lines.find((line) => line.id === id);
  const fits = (id: string) =>
    sum(lines.map((line) => (line.id === id ? line.quantity : 0))) <= (lineOf(id)?.quantity ?? 0);
  const distinct = new Set(lines.map(({ id, variantId }) => JSON.stringify([id, variantId]))).size === lines.length;
  if (!distinct || !lines.every(({ id }) => fits(id))) return refuse('invalid', inEnglish('lines_malformed'));
  const variantsOf = (id: string) => products.find((product) => product.id === lineOf(id)?.productId)?.variants ?? [];
  if (lines.some(({ id, variantId }) => variantId && !variantsOf(id).some((variant) => variant.id === variantId)))
    return refuse('invalid', inEnglish('variant_malformed'));

  const instead = (action?.lines ?? order.lines).map(({ id }) => id);
  const change = { orderId: order.id, instead, lines, credit: revision.credit ?? undefined };
  const dropped = earlier.dropped?.filter(({ orderId }) => action || orderId !== order.id);
  return { ...earlier, dropped, lines: [...(earlier.lines ?? []), change] };
}

function withAddress(
  earlier: Corrections,
  { orderNumber, address }: Of<'address'>,
  { orders, readdressed }: Dossier & Gathered,
): Corrections | Refusal {
  const order = orders.find(({ number }) => number === orderNumber);
  if (!order) return NO_ORDER;
  if (!readdressed.includes(order.id)) return refuse('invalid', inEnglish('no_address_asked'));
  const missing = missingParts(address, order.shippingAddress);
  if (missing.length > 0) return refuse('invalid', inEnglish('address_lacks', { parts: missing.join(' and ') }));
  return {
    ...earlier,
    dropped: earlier.dropped?.filter(({ orderId, lineIds }) => lineIds ?? orderId !== order.id),
    addresses: [
      ...(earlier.addresses ?? []).filter(({ orderId }) => orderId !== order.id),
      { orderId: order.id, address },
    ],
  };
}

function meant(
  earlier: Corrections,
  { wants, problem, orderNumber = '' }: Of<'meaning'>,
  { actions, orders, facts }: Dossier,
): Corrections | Refusal {
  const typed = asQuoted(orderNumber.normalize('NFKC').trim());
  const unknown = [...new Set(facts.filter(({ name }) => name === 'quotedNumber').map(({ value }) => value))];
  const moved = (instead?: string) => [...(earlier.orders ?? []), { number: typed, instead }];
  if (orders.length + unknown.length > 1) {
    return typed && !wants && unknown.length === 1 ? { ...earlier, orders: moved(unknown[0]) } : SEVERAL;
  }

  const [order] = orders;
  const named = earlier.wants && MEANINGS[earlier.wants].problem;
  const fault = problem ?? (named === 'none' ? undefined : (named ?? earlier.problem));
  // All else was about the request as it was understood before.
  if (typed && canonical(order?.number ?? '') !== canonical(typed))
    return {
      wants: wants ?? earlier.wants,
      wantsOf: typed,
      problem: fault,
      orders: moved(order?.number ?? unknown[0]),
    };
  if (!wants) return refuse('invalid', inEnglish('correction_empty'));
  const lines = linesOf(actions);
  const same =
    order && lines.length > 0
      ? [{ orderId: order.id, instead: order.lines.map(({ id }) => id), lines }]
      : earlier.lines?.map((change) => ({ ...change, credit: undefined }));
  return {
    wants,
    wantsOf: order?.number,
    problem: fault,
    orders: earlier.orders,
    lines: ABOUT_LINES.includes(wants) ? same : [],
  };
}

function linesOf(actions: readonly Action[]): LinesCorrection['lines'] {
  const totals = new Map<string, number>();
  for (const { id, quantity } of actions.flatMap(({ lines = [] }) => lines))
    totals.set(id, (totals.get(id) ?? 0) + quantity);
  return [...totals].map(([id, quantity]) => ({ id, quantity }));
}
