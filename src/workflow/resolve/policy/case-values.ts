import type { LineQuantity } from '../../../connectors/shops/shop.js';
import type { Values, Wording } from '../../../languages/wording.js';
import type { Customer } from '../../../orders/customer.js';
import { MOST_NAMED } from '../../../orders/order-action.js';
import type { Action } from '../../../tickets/action.js';
import { deliveryOf, goodsAmong, isDeliveryAssumed, parcelsOf } from './case.js';
import type { Case, Circumstances } from './case.js';

/** What the templates may say about a case. Of an unverified requester's order, that is its number and status. */
export function valuesOf(
  { request, record, units }: Case,
  action: Action | null,
  context: Circumstances & { customer: Customer; wording: Wording },
): Values {
  const { wording, timeZone, customer, requester } = context;
  if (!record) return { quotedNumber: request.unknownNumber, recentOrders: wording.list(customer.recentOrders) };
  const { order, shipments } = record;
  // An assumption decides the policy's row, but the customer is told only what is known: that it was sent.
  const known = order.deliveryAssumed && order.status === 'delivered' ? 'shipped' : order.status;
  // A parcel with only a label is too far on to be cancelled, but it has not left.
  const onlyLabels = shipments.length > 0 && shipments.every((parcel) => parcel.status === 'pending');
  const status = known === 'shipped' && onlyLabels ? 'pending' : known;
  const goods = goodsAmong(units);
  const concerned = parcelsOf(record, goods);
  const moving = concerned.some((parcel) => parcel.status === 'in_transit' || parcel.status === 'exception');
  const untracked = !moving && (order.deliveryAssumed || shipments.some((parcel) => parcel.status === 'unknown'));
  const basics = { order: order.number, status, untracked };
  if (!requester.verified) return basics;

  const day = (time?: string) => time && wording.day(time, timeZone);
  const money = (amount?: number) => (amount ? wording.money(amount, order.currency) : undefined);
  const names = new Map(order.lines.map(({ id, name }) => [id, name]));
  const named = (lines: readonly LineQuantity[] = []) => {
    const known = lines.filter(({ id }) => names.has(id));
    const shown = known
      .slice(0, MOST_NAMED)
      .map(({ id, quantity }) => names.get(id)! + (quantity > 1 ? ` × ${quantity}` : ''));
    return wording.list(shown, known.length - shown.length);
  };
  const claims = record.claims.filter(({ uses }) => uses);
  const unlisted = { type: 'refund', amount: money(order.refunded) };

  return {
    ...basics,
    problem: request.problem,
    amount: money(action?.amount),
    items: named(units.map(({ line, quantity }) => ({ id: line.id, quantity }))),
    allItems: named(order.lines),
    deliveredOn: isDeliveryAssumed(record, goods) ? undefined : day(deliveryOf(record, goods[0]?.line)),
    shippedOn: day(concerned.findLast((parcel) => parcel.status === 'unknown')?.shippedAt),
    unshippedItems:
      status === 'pending'
        ? undefined
        : named(order.lines.filter((line) => line.status === 'pending' && !line.intangible)),
    returnDays: String(context.limits.returnDays),
    parcels: shipments.map(({ carrier, trackingNumber, status: stage, estimatedAt, events }) => ({
      carrier,
      trackingNumber,
      event: events.at(-1)?.description,
      eventOn: day(events.at(-1)?.at),
      // An estimate that has passed is no promise to repeat.
      expectedOn: stage !== 'delivered' && Date.parse(estimatedAt ?? '') > +context.now ? day(estimatedAt) : undefined,
    })),
    claims:
      claims.length === 0
        ? [unlisted]
        : claims.map((claim) => ({
            type: claim.type,
            amount: money(claim.amount),
            items: named(claim.lines),
            on: day(claim.createdAt),
            status: claim.status,
            expectedOn: claim.status === 'pending' ? day(claim.expectedAt) : undefined,
          })),
  };
}
