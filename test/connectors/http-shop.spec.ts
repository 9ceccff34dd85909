import { actionType } from '../../src/actions/kinds.js';
import { createShop, shopSettings } from '../../src/connectors/shops/kinds.js';
import type { Answer } from '../../src/demo/json-server.js';
import { daysAgo, SampleShop } from '../../src/demo/sample-shop.js';
import type { FakeShop } from '../fakes/fake-shop.js';
import { shopContract } from './shop-contract.js';

function fakeHttpShop(): FakeShop {
  const sample = new SampleShop();
  const next: { write?: Answer; call?: Answer } = {};
  const take = (which: keyof typeof next) => [next[which], (next[which] = undefined)][0];
  return {
    secrets: [sample.token],
    offers: { actions: actionType.options, tracking: true, idempotency: true },
    get payouts() {
      return sample.booked.map(({ orderNumber, amount = 0 }) => ({ orderNumber, amount }));
    },
    settings: (url) => ({ kind: 'http', url, token: sample.token, idempotencyWindow: '24h' }),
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

shopContract('http', fakeHttpShop, (settings) => createShop(shopSettings.parse(settings)));
