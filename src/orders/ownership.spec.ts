import { expect, it } from 'vitest';
import type { CustomerOrder } from '../connectors/shops/shop.js';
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
  [{ id: '0', email: 'wren@example.com' }, { customerId: '0', email: 'wren@example.com' }, true],
  [{ id: '10' }, { customerId: '10' }, true],
  [{ id: 'gid://shop/Customer/700' }, { customerId: 'gid://shop/Customer/700' }, true],
  [{ phone: '138 8888 8888' }, { phone: '13888888888' }, true],
])('an order of %j is that of %j: %s', (customer, requester, expected) => {
  expect(belongsTo({ customer } as CustomerOrder, requester)).toBe(expected);
});

it.each([
  ...[
    '0',
    '00',
    '-1',
    '0.0',
    'null',
    'Guest',
    'N/A',
    '00000000-0000-0000-0000-000000000000',
    'gid://shop/Customer/0',
  ].map((id) => ({ id })),
  ...['none', 'n/a', 'guest@shop.example', 'noemail@example.com'].map((email) => ({ email })),
  ...['0', '123', '000-000-0000', '+1 999 999 9999', '1234567890'].map((phone) => ({ phone })),
])('is nobody’s by the stand-in %j', (customer: CustomerOrder['customer']) => {
  expect(belongsTo({ customer } as CustomerOrder, { ...customer, customerId: customer.id })).toBe(false);
});
