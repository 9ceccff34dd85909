import { unitsLeftIn } from '../../../orders/claims.js';
import type { Books } from '../../../orders/claims.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import type { Units } from '../../../orders/prices.js';
import { wantsGoods } from '../../../tickets/request.js';
import type { Item, Request } from '../../../tickets/request.js';
import { isRefundWish } from '../../../tickets/wishes.js';
import { deliveryOf, goodsAmong, statusOf, stockOf } from './case.js';
import type { Case } from './case.js';
import { exceptionsFor, isFinalSale, limitsFor } from './limits.js';
import type { Limits } from './limits.js';

type Records = ReadonlyMap<string, OrderRecord & Books>;

/**
 * The request, or what the customer wants otherwise, as a case for each set of lines that the policy may treat apart:
 * a refund of one may be due and of another not.
 */
export function casesOf(asked: Request, records: Records, limits: Limits): Case[] {
  const request = settled(asked, records);
  const record = records.get(request.order?.id ?? '');
  if (!record) return [{ request, units: [], limits }];
  const units = unitsOf(request, record);
  const stageOf = (unit: Units) => {
    const { line } = unit;
    const status = statusOf(record, line);
    const delivered = status === 'delivered' && [Boolean(line.intangible), isFinalSale(limits, line)];
    const exceptions = exceptionsFor(limits, record.tier, [line]).map(([name]) => name);
    return JSON.stringify([status, deliveryOf(record, line), delivered, delivered && exceptions, stockOf(unit)]);
  };
  const stages = [...new Set(units.map(stageOf))];
  const apart = request.wishes.some(isRefundWish) && request.items !== 'unclear' && stages.length > 1;
  const sets = apart ? stages.map((stage) => units.filter((unit) => stageOf(unit) === stage)) : [units];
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
      const to = wishes.includes('exchange') ? other : from;
      return quantity > 0 ? [{ line, quantity, swap: product && from && { product, from, to } }] : [];
    });
  });
}
