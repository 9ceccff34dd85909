import { describe, expect, it } from 'vitest';
import { actionType } from '../../src/actions/kinds.js';
import { createShop, shopSettings } from '../../src/connectors/shops/kinds.js';
import type { Answer } from '../../src/demo/json-server.js';
import { sampleProducts } from '../../src/demo/sample-products.js';
import { daysAgo, SampleShop } from '../../src/demo/sample-shop.js';
import type { FakeShop } from '../fakes/fake-shop.js';
import { connectShop, shopContract } from './shop-contract.js';
import { patient } from './support.js';

function fakeHttpShop(): FakeShop {
  const sample = new SampleShop();
  for (const product of sampleProducts()) sample.products.add(product);
  const next: { write?: Answer; call?: Answer } = {};
  const take = (which: keyof typeof next) => [next[which], (next[which] = undefined)][0];
  return {
    secrets: [sample.token],
    offers: { actions: actionType.options, tracking: true, idempotency: true },
    get payouts() {
      return sample.booked.map(({ orderNumber, amount = 0 }) => ({ orderNumber, amount }));
    },
    settings: (url) => ({
      kind: 'http',
      url,
      token: sample.token,
      idempotencyWindow: '24h',
      catalogue: true,
      actions: actionType.options,
    }),
    handle: (call) => take('call') ?? (call.method === 'POST' ? take('write') : undefined) ?? sample.handle(call),
    isWrite: ({ method }) => method === 'POST',
    addOrder({ email, lines, shippedDaysAgo, deliveredDaysAgo, ...rest }) {
      const untracked = { status: 'shipped', shipments: [{ trackingNumber: '', status: 'unknown', events: [] }] };
      const stage = deliveredDaysAgo
        ? { deliveredAt: daysAgo(deliveredDaysAgo) }
        : shippedDaysAgo
          ? untracked
          : { status: 'pending' };
      return sample.add({ ...rest, ...(stage as object), customer: { email }, lines: [...lines] }).id;
    },
    refundByHand: (id, amount) => void sample.record(sample.orders.get(id)!, { type: 'refund', amount }),
    declineNext: () => void (next.write = [422, { message: 'The card has expired.' }]),
    throttleNext: (seconds) => void (next.call = [429, {}, { 'retry-after': String(seconds) }]),
  };
}

const create = (settings: unknown) => createShop(shopSettings.parse(settings));

shopContract('http', fakeHttpShop, create);

describe('the catalogue', () => {
  it('reads a product and searches, with ids and words as text', async () => {
    const { shop, wire } = await connectShop(fakeHttpShop(), create);
    const catalogue = shop.catalogue!;
    expect(await catalogue.getProduct('teapot', patient())).toMatchObject({ variants: [{ price: 3200 }] });
    expect(await catalogue.getProduct('../orders?x=', patient())).toBeUndefined();
    expect(await catalogue.searchProducts('linen & q=mugs#', patient())).toMatchObject([
      { id: 'shirt' },
      { id: 'mug' },
    ]);
    expect(wire.calls.filter(({ url }) => !url.pathname.startsWith('/products'))).toEqual([]);
  });

  it('is checked when it is on', async () => {
    const { shop, wire } = await connectShop(fakeHttpShop(), create);
    wire.on = ({ url }, answer) => (url.pathname === '/products' ? [404] : answer());
    expect(await shop.check(patient())).toMatchObject([{ status: 'ok' }, { status: 'failure' }]);
  });

  it('is never called when it is off, and the check names the actions that need it', async () => {
    const { shop, wire } = await connectShop(fakeHttpShop(), create, { catalogue: undefined });
    expect(shop.catalogue).toBeUndefined();
    expect((await shop.check(patient()))[1]).toMatchObject({ finding: expect.stringContaining('exchange') });
    expect(wire.calls.map(({ url }) => url.pathname)).toEqual(['/orders']);
  });

  it('leaves a shop with the settings of 0.3.0 its four actions', async () => {
    const { shop } = await connectShop(fakeHttpShop(), create, { actions: undefined });
    expect(shop.actions).toEqual(['cancel_order', 'refund', 'start_return', 'expedite']);
  });
});
