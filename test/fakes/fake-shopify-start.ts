import type { OrderKey } from '../../src/connectors/shops/shop.js';
import { ShopifyShop, shopifySettings } from '../../src/connectors/shops/shopify/shopify-shop.js';
import { connectShop } from '../connectors/shop-contract.js';
import { patient } from '../connectors/support.js';
import type { OrderSketch } from './fake-shop.js';
import { FakeShopify } from './fake-shopify.js';

export const createShopify = (settings: unknown) => new ShopifyShop(shopifySettings.parse(settings));
export const LINES = [
  { name: 'Mug', quantity: 2, paid: 2400 },
  { name: 'Saucer', paid: 900 },
];

/** The connector, on a fake shop that has one order. */
export async function startShopify(sketch: Partial<OrderSketch> = {}, settings: object = {}) {
  const { fake, shop, wire } = await connectShop(new FakeShopify(), createShopify, settings);
  const id = fake.addOrder({ number: '1001', email: 'mira@example.com', lines: LINES, shippingPaid: 500, ...sketch });
  const order = fake.order(id);
  const units = (line: number, quantity = 1) => [{ lineItemId: order.items[line]!.id, quantity }];
  const read = async () => (await shop.getOrder(id, patient()))!;
  const find = async (...query: [OrderKey, string]) =>
    (await shop.findOrders(...query, patient())).map(({ number }) => number);
  return { fake, shop, wire, id, order, units, read, find };
}
