import type { Variant } from '../../../connectors/shops/product.js';
import type { Line, LineQuantity, Order } from '../../../connectors/shops/shop.js';
import type { Values, Wording } from '../../../languages/wording.js';
import { inOneLine, missingParts } from '../../../orders/addresses.js';
import type { Claim } from '../../../orders/claims.js';
import type { Customer } from '../../../orders/customer.js';
import { MOST_NAMED } from '../../../orders/order-action.js';
import type { Units } from '../../../orders/prices.js';
import { alternatives, labelOf, optionNames } from '../../../orders/products.js';
import type { Action } from '../../../tickets/action.js';
import type { Request } from '../../../tickets/request.js';
import { deliveryOf, goodsAmong, isDeliveryAssumed, parcelsOf } from './case.js';
import type { Case, Circumstances } from './case.js';

/** What the templates may say about a case. Of an unverified requester's order, that is its number and status. */
export function valuesOf(
  { request, record, units, limits }: Case,
  action: (Action & { refundTo?: string }) | null,
  claims: readonly Claim[],
  context: Circumstances & { customer: Customer; wording: Wording; code?: string },
): Values {
  const { wording, timeZone, customer, requester } = context;
  if (!record)
    return { quotedNumber: request.unknownNumber, recentOrders: wording.list(request.among ?? customer.recentOrders) };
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
    const ordered = lines.filter(({ id }) => names.has(id));
    const shown = ordered
      .slice(0, MOST_NAMED)
      .map(({ id, quantity }) => names.get(id)! + (quantity > 1 ? ` × ${quantity}` : ''));
    return wording.list(shown, ordered.length - shown.length);
  };
  const unlisted = { type: 'refund', amount: money(order.refunded) };

  const swaps = units.flatMap(({ line, quantity, swap }) => (swap ? [{ line, quantity, ...swap }] : []));
  const [swap] = swaps;
  const nameOf = ({ product, from, to = from }: (typeof swaps)[number]) =>
    `${product.title} (${labelOf(to)})`.replace(' ()', '');
  const address = request.address && inOneLine(request.address);
  return {
    ...basics,
    statusUrl: order.statusUrl,
    due: money(action?.due),
    fee: money(action?.fee),
    bonus: money(action?.bonus),
    refundTo: action?.refundTo,
    address,
    missing: missingParts(request.address, order.shippingAddress),
    code: context.code,
    newItems: wording.list(
      swaps.slice(0, MOST_NAMED).map((unit) => nameOf(unit) + (unit.quantity > 1 ? ` × ${unit.quantity}` : '')),
    ),
    options: swap && wording.list(optionNames(swap.product).map((name) => name.toLowerCase())),
    inStock: swap && wording.list(variantsOffered(units).map(labelOf)),
    restockOn: Date.parse(swap?.to?.restockAt ?? '') > +context.now ? day(swap!.to!.restockAt) : undefined,
    problem: request.problem,
    amount: money(action?.amount),
    items: named(units.map(({ line, quantity }) => ({ id: line.id, quantity }))),
    allItems: named(linesOffered(request, order)),
    deliveredOn: isDeliveryAssumed(record, goods) ? undefined : day(deliveryOf(record, goods[0]?.line)),
    shippedOn: day(concerned.findLast((parcel) => parcel.status === 'unknown')?.shippedAt),
    unshippedItems:
      status === 'pending'
        ? undefined
        : named(order.lines.filter((line) => line.status === 'pending' && !line.intangible)),
    returnDays: String(limits.returnDays),
    parcels: shipments.map(({ carrier, trackingNumber, trackingUrl, status: stage, estimatedAt, events }) => ({
      carrier,
      trackingNumber,
      trackingUrl,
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
            refundTo: claim.refundTo,
            items: named(claim.lines),
            on: day(claim.createdAt),
            status: claim.status,
            expectedOn: claim.status === 'pending' ? day(claim.expectedAt) : undefined,
          })),
  };
}

const MOST_OFFERED = 12;

/** What a question about the variant offers. */
export function variantsOffered([first]: readonly Units[]): Variant[] {
  const { product, from, to } = first?.swap ?? {};
  return product && from ? alternatives(product, from, to).slice(0, MOST_OFFERED) : [];
}

/** What a question about the item offers. */
export const linesOffered = ({ among }: Request, { lines }: Order): Line[] =>
  lines.filter(({ id }) => among?.includes(id) ?? true);
