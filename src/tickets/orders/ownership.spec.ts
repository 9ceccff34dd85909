import { expect, it } from 'vitest';
import type { CustomerOrder } from '../../connectors/shops/shop.js';
import { belongsTo } from './ownership.js';

it.each([
  [{ id: 'c1' }, { customerId: 'c1' }, true],
  [{ email: 'Wren@Example.com' }, { email: 'wren@example.COM ' }, true],
  [{ phone: '+1 202 555 0114' }, { phone: '+1 (202) 555-0114' }, true],
  [{ id: 'c1', email: 'a@example.com' }, { customerId: 'c2', email: 'b@example.com' }, false],
  [{ id: 'C1' }, { customerId: 'c1' }, false],
  [{}, {}, false],
  [{ id: '', email: '', phone: '' }, { customerId: '', email: '', phone: '' }, false],
  [{ id: ' ', phone: 'n/a' }, { customerId: ' ', phone: 'none' }, false],
])('an order of %j is that of %j: %s', (customer, requester, expected) => {
  expect(belongsTo({ customer } as CustomerOrder, { ...requester, verified: true })).toBe(expected);
});
