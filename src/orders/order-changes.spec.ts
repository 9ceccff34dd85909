import { expect, it } from 'vitest';
import { effectOf } from '../actions/kinds.js';
import { SampleShop } from '../demo/sample-shop.js';
import type { SampleOrder } from '../demo/sample-shop.js';
import { orderChanges } from './order-changes.js';

const shop = new SampleShop();
const teapot = { type: 'refund', amount: 3200, lines: [{ id: 'line-1', quantity: 1 }] };

function changesAfter(change: (order: SampleOrder) => unknown): string {
  const lines = [
    { name: 'Teapot', paid: 3200 },
    { name: 'Saucer', paid: 900 },
  ];
  const order = shop.add({ number: 'K-1', customer: {}, status: 'pending', lines });
  shop.record(order, { type: 'expedite', status: 'pending' });
  const before = structuredClone(order);
  change(order);
  return orderChanges(before, order, ({ reference }) => reference === 'ours', effectOf).join();
}

it.each<[string, (order: SampleOrder) => unknown]>([
  ['nothing', () => {}],
  ['our own refund', (order) => shop.record(order, { ...teapot, reference: 'ours' })],
  ['our own cancellation', (order) => shop.record(order, { type: 'cancel_order', amount: 4100, reference: 'ours' })],
  ['a pending action that succeeds', (order) => (order.actions[0]!.status = 'succeeded')],
])('sees no change in %s', (_, change) => {
  expect(changesAfter(change)).toBe('');
});

it.each<[string, (order: SampleOrder) => unknown]>([
  ['it was pending and is now shipped', (order) => (order.status = 'shipped')],
  ['it has a new refund of $32.00', (order) => shop.record(order, teapot)],
  ['$5.00 is now refunded', (order) => (order.refunded = 500)],
  ['$10.00 is now paid', (order) => (order.paid = 1000)],
  ['its earlier expedite has failed', (order) => (order.actions[0]!.status = 'failed')],
  ['the line Saucer is different', (order) => (order.lines[1]!.refundedQuantity = 1)],
  ['the line Saucer is different', (order) => order.lines.pop()],
  [
    '$41.00 is now refunded',
    (order) => (shop.record(order, { ...teapot, reference: 'ours' }), (order.refunded += 900)),
  ],
])('says that %s', (words, change) => {
  expect(changesAfter(change)).toBe(`Order K-1 has changed: ${words}.`);
});
