import { expect, it } from 'vitest';
import type { Shipment } from '../connectors/shops/shop.js';
import { SampleShop } from '../demo/sample-shop.js';
import type { OrderSketch } from '../demo/sample-shop.js';
import { businessDaysSince, idleBusinessDays, isPastEstimate } from './lateness.js';

const FRIDAY_NOON = '2026-03-06T12:00:00Z';
const NEXT_THURSDAY = new Date('2026-03-12T13:00:00Z');

function recordOf(status: OrderSketch['status'], ...parcels: Partial<Shipment>[]) {
  const order = new SampleShop().add({ number: '1', customer: {}, lines: [], status, placedAt: FRIDAY_NOON });
  const shipments = parcels.map((parcel): Shipment => ({
    trackingNumber: 'T',
    status: 'in_transit',
    events: [],
    ...parcel,
  }));
  return { order, shipments, ledger: [], personal: [] };
}

it.each([
  ['2026-03-09T11:00:00Z', 0],
  ['2026-03-09T12:00:00Z', 1],
  ['2026-03-11T11:59:00Z', 2],
  ['2026-03-11T12:00:00Z', 3],
])('counts no weekend: from Friday noon to %s is %i', (now, days) => {
  expect(businessDaysSince(FRIDAY_NOON, new Date(now), 'UTC')).toBe(days);
});

it("takes the weekend from the shop's time zone", () => {
  const [thursdayNight, fridayNight] = ['2026-03-05T20:00:00Z', new Date('2026-03-06T20:00:00Z')];
  expect(['UTC', 'Asia/Shanghai'].map((zone) => businessDaysSince(thursdayNight, fridayNight, zone))).toEqual([1, 0]);
});

it('counts from the order when it is unshipped, and from the last scan when it is on its way', () => {
  const scanned = { events: [{ at: '2026-03-11T09:00:00Z', description: '' }] };
  const records = [recordOf('pending'), recordOf('shipped', scanned), recordOf('shipped', {}), recordOf('delivered')];
  expect(records.map((record) => idleBusinessDays(record, NEXT_THURSDAY, 'UTC'))).toEqual([4, 1, 0, 0]);
});

it('lets an estimate with no time of day stand until that day is over', () => {
  const estimates = ['2026-03-12', '2026-03-11', '2026-03-12T09:00:00Z'];
  const late = estimates.map((estimatedAt) => isPastEstimate(recordOf('shipped', { estimatedAt }), NEXT_THURSDAY));
  expect(late).toEqual([false, true, true]);
});
