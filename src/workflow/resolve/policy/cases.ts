import { unitsLeftIn } from '../../../orders/claims.js';
import type { Books } from '../../../orders/claims.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import type { Units } from '../../../orders/prices.js';
import { digest } from '../../../platform/json.js';
import { wantsGoods } from '../../../tickets/request.js';
import type { Item, Request } from '../../../tickets/request.js';
import { asksForMoney, isRefundWish } from '../../../tickets/wishes.js';
import { deliveryOf, goodsAmong, statusOf, stockOf } from './case.js';
import type { Case } from './case.js';
import { exceptionsFor, isFinalSale, limitsFor } from './limits.js';
import type { Limits } from './limits.js';

export type Records = ReadonlyMap<string, OrderRecord & Books>;

const MOST_QUESTIONS = 5;

/**
 * The branch that holds of each request. Lines for which the same is wanted make one request, so that all of an order is
 * seen to be that.
 */
export function standing(asked: readonly Request[], records: Records): Request[] {
  const byKind = new Map<string, Request>();
  for (const request of asked.map((given) => settled(given, records))) {
    const { quote: _, onlyIf: _if, otherwise: _else, items, wishes, ...kind } = request;
    const record = records.get(request.order?.id ?? '');
    const isUnshipped = record && unitsOf(request, record).every(({ line }) => statusOf(record, line) === 'pending');
    const meant = isUnshipped && wishes.length > 0 && wishes.every(asksForMoney) ? ['cancel'] : wishes;
    const key = digest([kind, meant, typeof items === 'string' && items]);
    byKind.set(key, joinedWith(byKind.get(key), request));
  }
  return [...byKind.values()];
}

/** One request for the lines of two that are alike in all else. */
export function joinedWith(before: Request | undefined, request: Request): Request {
  const { items } = request;
  const joined = Array.isArray(before?.items) && Array.isArray(items) ? [...before.items, ...items] : items;
  return { ...(before ?? request), items: joined };
}

/** A case for each set of lines that the policy may treat apart: a refund of one may be due and of another not. */
export function casesOf(request: Request, records: Records, limits: Limits): Case[] {
  const record = records.get(request.order?.id ?? '');
  if (!record) return [{ request, units: [], limits }];
  const units = unitsOf(request, record);
  // A question offers the variants of one product.
  const needsChoice = (unit: Units) => ['unsaid', 'out_of_stock'].includes(stockOf(unit));
  if (request.items !== 'unclear' && (units.filter(needsChoice).length > MOST_QUESTIONS || isOverAsked(request, units)))
    return casesOf({ ...request, items: 'unclear' }, records, limits);
  const stages = new Map<string, Units[]>();
  for (const unit of units) {
    const { line } = unit;
    const status = statusOf(record, line);
    const delivered = status === 'delivered' && [Boolean(line.intangible), isFinalSale(limits, line)];
    const exceptions = delivered && exceptionsFor(limits, record.tier, [line]).map(([name]) => name);
    const stock = [stockOf(unit), needsChoice(unit) && line.id];
    const stage = JSON.stringify([status, deliveryOf(record, line), delivered, exceptions, stock]);
    (stages.get(stage) ?? stages.set(stage, []).get(stage)!).push(unit);
  }
  const apart = request.wishes.some(isRefundWish) && request.items !== 'unclear' && stages.size > 1;
  const sets = apart ? [...stages.values()] : [units];
  return sets.map((some) => ({
    request,
    record,
    units: some,
    limits: limitsFor(
      limits,
      record.tier,
      some.map(({ line }) => line),
    ),
  }));
}

/** Whether a line is wanted in more variants than it has units left, so that one of them would go unmentioned. */
function isOverAsked({ items }: Request, units: readonly Units[]): boolean {
  if (!Array.isArray(items)) return false;
  const variants = new Map<string, Set<string>>();
  for (const { lineId, to } of items) if (to) variants.set(lineId, (variants.get(lineId) ?? new Set<string>()).add(to));
  return [...variants].some(([id, { size }]) => {
    const found = size > 1 ? units.filter(({ line }) => line.id === id).length : 0;
    return found > 0 && found < size;
  });
}

/** Where a condition fails and nothing else was asked for, the customer is told where the order is, or what is in stock. */
function settled(request: Request, records: Records): Request {
  const { onlyIf, otherwise } = request;
  const record = records.get(request.order?.id ?? '');
  if (!onlyIf || !record) return request;
  const units = goodsAmong(unitsOf(request, record));
  const statuses = units.length > 0 ? units.map(({ line }) => statusOf(record, line)) : [record.order.status];
  const holds = {
    not_shipped: statuses.every((status) => status === 'pending' || status === 'cancelled'),
    shipped: statuses.every((status) => status === 'shipped' || status === 'delivered'),
    delivered: statuses.every((status) => status === 'delivered'),
    in_stock: units.every((unit) => stockOf(unit) !== 'out_of_stock'),
  }[onlyIf];
  if (holds || (onlyIf === 'in_stock' && !otherwise)) return request;
  return otherwise ?? { ...request, wishes: ['where'], problem: 'none', items: 'whole_order' };
}

function unitsOf(request: Request, record: OrderRecord & Books): Units[] {
  const { items, wishes } = request;
  const left = unitsLeftIn(record);
  const named = new Map<string, Item[]>();
  for (const item of Array.isArray(items) ? items : [])
    named.set(item.lineId, [...(named.get(item.lineId) ?? []), item]);

  return record.order.lines.flatMap((line) => {
    const product = wantsGoods(request) ? record.products?.find(({ id }) => id === line.productId) : undefined;
    const variant = (id?: string) => product?.variants.find((other) => other.id === id);
    const from = variant(line.variantId);
    const asked: Omit<Item, 'lineId'>[] = Array.isArray(items) ? (named.get(line.id) ?? []) : [{ quantity: 'all' }];
    let spare = asked.length > 0 ? left(line) : 0;
    return asked.flatMap((item): Units[] => {
      const quantity = Math.min(item.quantity === 'all' ? line.quantity : item.quantity, spare);
      spare -= quantity;
      // The same variant again is a replacement, and takes a reason.
      const other = item.to === line.variantId && request.problem === 'none' ? undefined : variant(item.to);
      const hasNoOther = request.problem !== 'none' && product?.variants.length === 1;
      const to = wishes.includes('exchange') && !hasNoOther ? other : from;
      return quantity > 0 ? [{ line, quantity, swap: product && from && { product, from, to } }] : [];
    });
  });
}
