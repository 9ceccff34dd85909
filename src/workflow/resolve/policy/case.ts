import type { Line, Shipment } from '../../../connectors/shops/shop.js';
import { unitsLeftIn } from '../../../orders/claims.js';
import type { Books } from '../../../orders/claims.js';
import { daysBetween, idleBusinessDays, isPastEstimate } from '../../../orders/lateness.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import { priceOf } from '../../../orders/prices.js';
import type { Units } from '../../../orders/prices.js';
import type { Wish } from '../../../tickets/wishes.js';
import type { Request } from '../../understand/request.js';
import type { PolicyFacts } from './policy-facts.js';
import type { Limits } from './policy.js';

/** One question for the policy: a request, narrowed to lines that are all at the same stage. */
export interface Case {
  readonly request: Request;
  readonly record?: OrderRecord & Books;
  /** What was asked about and is not yet refunded, being returned or cancelled. */
  readonly units: readonly Units[];
}

export interface Circumstances {
  readonly requester: {
    readonly verified: boolean;
    readonly earlierClaims: number;
    readonly timesAsked: number;
    readonly email?: string;
    readonly customerId?: string;
  };
  /** When the customer first asked for something to be done. */
  readonly askedAt?: string;
  /** The run's state. */
  readonly extra?: PolicyFacts['extra'];
  readonly shopActions: readonly string[];
  /** Whether a line with no tags is one whose tags are not known. */
  readonly tagsEveryLine?: boolean;
  readonly limits: Limits;
  readonly now: Date;
  readonly timeZone: string;
}

function statusOf({ order }: OrderRecord, line: Line) {
  const status = line.status ?? order.status;
  return line.intangible && status === 'shipped' ? 'delivered' : status;
}

export function deliveryOf(record: OrderRecord, line?: Line): string | undefined {
  return line && statusOf(record, line) !== 'delivered' ? undefined : (line?.deliveredAt ?? record.order.deliveredAt);
}

/** The parcels that hold any of the units. */
export function parcelsOf({ shipments }: OrderRecord, units: readonly Units[]): Shipment[] {
  const ids = new Set(units.map(({ line }) => line.id));
  return shipments.filter(({ lineIds }) => !lineIds || ids.size === 0 || lineIds.some((id) => ids.has(id)));
}

/** Whether the day on which the units were delivered is only a guess. */
export function isDeliveryAssumed(record: OrderRecord, units: readonly Units[]): boolean {
  const parcels = parcelsOf(record, units);
  const confirmed = parcels.length > 0 && parcels.every(({ status }) => status === 'delivered');
  return Boolean(record.order.deliveryAssumed) && !confirmed;
}

/** The days are for asking, so they are counted up to the customer's message, however late that is read. */
function daysSince(delivered: string, { order }: OrderRecord, { askedAt, now, timeZone }: Circumstances): number {
  const asked = Date.parse(askedAt ?? '');
  const plausible = asked >= Date.parse(order.placedAt) && asked < +now;
  return daysBetween(delivered, plausible ? new Date(asked) : now, timeZone);
}

/** `split` gives a case for each stage that the lines are at, since a refund of one may be due and of another not. */
export function casesOf(request: Request, record: Case['record'], split: boolean): Case[] {
  if (!record) return [{ request, units: [] }];
  const { items } = request;
  const named = Array.isArray(items) ? new Map(items.map((item) => [item.lineId, item.quantity])) : undefined;
  const left = unitsLeftIn(record);
  const units = record.order.lines.flatMap((line): Units[] => {
    const asked = named ? (named.get(line.id) ?? 0) : 'all';
    const quantity = Math.min(asked === 'all' ? line.quantity : asked, left(line));
    return quantity > 0 ? [{ line, quantity }] : [];
  });
  const stageOf = ({ line }: Units) => {
    const status = statusOf(record, line);
    return `${status} ${deliveryOf(record, line)} ${status === 'delivered' && Boolean(line.intangible)}`;
  };
  const stages = [...new Set(units.map(stageOf))];
  if (!split || items === 'unclear' || stages.length < 2) return [{ request, record, units }];
  return stages.map((stage) => ({ request, record, units: units.filter((unit) => stageOf(unit) === stage) }));
}

/** What cannot be shipped says nothing of where the rest is. */
export function goodsAmong(units: readonly Units[]): readonly Units[] {
  const goods = units.filter(({ line }) => !line.intangible);
  return goods.length > 0 ? goods : units;
}

export function factsOf({ request, record, units }: Case, circumstances: Circumstances): PolicyFacts {
  const { requester, limits, now, timeZone, extra = {} } = circumstances;
  const wants = (...wishes: Wish[]) => wishes.some((wish) => request.wishes.includes(wish));
  const claims = record?.claims ?? [];
  const goods = goodsAmong(units);
  const statuses = [...new Set(record ? goods.map(({ line }) => statusOf(record, line)) : [])];
  const delivered = record && deliveryOf(record, goods[0]?.line);
  const days = record && delivered ? daysSince(delivered, record, circumstances) : 0;
  const value = record ? priceOf(record, units) : 0;
  const keepUpTo = limits.keepUpTo[record?.order.currency ?? ''];
  const left = record ? unitsLeftIn(record) : () => 0;
  const asked = new Map(units.map(({ line, quantity }) => [line, quantity]));
  const tagsUnknown = circumstances.tagsEveryLine && units.some(({ line }) => !line.tags);

  return {
    wants: {
      cancel: wants('cancel'),
      moneyBack: wants('refund', 'return'),
      exchange: wants('exchange'),
      change: wants('change', 'redirect'),
      action: wants('cancel', 'refund', 'return', 'exchange', 'change', 'redirect'),
      refundStatus: wants('refund_status'),
      tracking: wants('where', 'not_received') && !wants('cancel', 'refund', 'return'),
      delivery: wants('not_received'),
      nothing: request.wishes.length === 0,
    },
    problem: request.problem,
    requester: {
      verified: requester.verified,
      email: requester.email ?? '',
      customerId: requester.customerId ?? '',
      earlierClaims: BigInt(requester.earlierClaims),
      timesAsked: BigInt(requester.timesAsked),
    },
    order: {
      found: record !== undefined,
      id: record?.order.id ?? '',
      number: record?.order.number ?? '',
      rulesDone: record?.ledger.flatMap(({ tool, rule }) => (tool && rule ? [rule] : [])) ?? [],
      unknownNumber: request.unknownNumber !== null,
      status: record?.order.status ?? '',
      paid: (record?.order.paid ?? 0) > 0,
      hasClaims:
        claims.some(({ uses }) => uses) ||
        (record?.order.refunded ?? 0) > 0 ||
        (record?.order.lines.some((line) => line.refundedQuantity > 0) ?? false),
      inDoubt: record?.ledger.some(({ status, tool, pays }) => status === 'in_doubt' && (!tool || pays)) ?? false,
    },
    items: {
      certain: request.items !== 'unclear',
      status: statuses.length > 1 ? 'mixed' : (statuses[0] ?? record?.order.status ?? ''),
      wholeOrder: record?.order.lines.every((line) => left(line) === (asked.get(line) ?? 0)) ?? false,
      allClaimed: units.length === 0,
      value: BigInt(value),
      currency: record?.order.currency ?? '',
      cheapToKeep: keepUpTo !== undefined && value <= keepUpTo,
      // A guess is good enough to allow a return, and never to refuse one.
      dated: delivered !== undefined && !(days > limits.returnDays && isDeliveryAssumed(record!, goods)),
      daysSinceDelivery: BigInt(days),
      lineIds: units.map(({ line }) => line.id),
      ...(!tagsUnknown && { tags: units.flatMap(({ line }) => line.tags ?? []) }),
    },
    shipment: {
      late:
        record !== undefined &&
        (idleBusinessDays(record, now, timeZone) >= limits.lateAfterBusinessDays || isPastEstimate(record, now)),
      delivered:
        Boolean(record?.shipments.length) && record!.shipments.every((parcel) => parcel.status === 'delivered'),
      exception: record?.shipments.some((parcel) => parcel.status === 'exception') ?? false,
      degraded: record?.degraded !== undefined,
      expedited: claims.some((claim) => claim.type === 'expedite'),
    },
    extra,
    shop: { actions: circumstances.shopActions },
    limits: { returnDays: BigInt(limits.returnDays) },
  };
}
