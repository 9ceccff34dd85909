import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BUILT_IN, planOfRequests } from '../../../test/support/deciding.js';
import { actionType, effectOf } from '../../actions/kinds.js';
import type { Line } from '../../connectors/shops/shop.js';
import { daysAgo, SampleShop } from '../../demo/sample-shop.js';
import { sum } from '../../orders/money.js';
import type { LedgerAction } from '../../orders/order-record.js';
import { costOf } from '../../tickets/action.js';
import type { Request } from '../../tickets/request.js';

const price = fc.integer({ min: 100, max: 9000 });
const goods = fc.record({
  prices: fc.tuple(price, price, price),
  quantity: fc.integer({ min: 1, max: 3 }),
  percentOff: fc.constantFrom(0, 0, 15, 90),
});
const wanted = fc.record({
  wishes: fc.constantFrom<string[]>(
    ['cancel'],
    ['refund'],
    ['return'],
    ['refund', 'credit'],
    ['exchange'],
    ['exchange'],
    ['replace'],
  ),
  problem: fc.constantFrom<Request['problem']>('none', 'none', 'none', 'damaged', 'missing'),
  items: fc.array(fc.record({ line: fc.nat(5), quantity: fc.integer({ min: 1, max: 3 }), to: fc.nat(2) }), {
    maxLength: 2,
  }),
});
const story = fc.record({
  goods: fc.array(goods, { minLength: 1, maxLength: 3 }),
  shippingPaid: fc.constantFrom(0, 490),
  updatesLines: fc.boolean(),
  deliveredAfter: fc.nat(4),
  tickets: fc.array(fc.record({ wants: fc.array(wanted, { minLength: 1, maxLength: 2 }), shopLags: fc.boolean() }), {
    minLength: 4,
    maxLength: 9,
  }),
});
type Story = typeof story extends fc.Arbitrary<infer Value> ? Value : never;

const FILES = {
  'policy.yaml': BUILT_IN['policy.yaml']!.replace('\nlimits:\n', '\nlimits:\n  creditBonusPercent: 10\n'),
};

/** Approves all that the policy proposes, ticket after ticket. Each line of the order is of a product of its own. */
async function play({ goods: bought, shippingPaid, updatesLines, deliveredAfter, tickets }: Story) {
  const shop = Object.assign(new SampleShop(), { updatesLines });
  const lines = bought.map(({ prices, quantity, percentOff }, index) => {
    const variants = prices.map((cost, n) => ({
      id: `${index}-${n}`,
      options: { Size: `${n}` },
      price: cost,
      currency: 'USD',
      available: true,
    }));
    shop.products.add({ id: `${index}`, title: `Thing ${index}`, variants });
    const line = shop.products.lineOf(`${index}-0`, quantity);
    return { ...line, paid: Math.round((line.paid * (100 - percentOff)) / 100) };
  });
  const order = shop.add({ number: 'K-1001', customer: {}, status: 'pending', shippingPaid, lines });
  const ledger: LedgerAction[] = [];
  let shown = structuredClone(order);
  for (const [index, { wants, shopLags }] of tickets.entries()) {
    if (index === deliveredAfter && order.status === 'pending')
      for (const copy of [order, shown]) Object.assign(copy, { status: 'delivered', deliveredAt: daysAgo(0) });
    if (!shopLags) shown = structuredClone(order);
    const record = { order: shown, shipments: [], ledger, personal: [], products: [...shop.products.values()] };
    const requests = wants.map((want) => requestOf(want, shown));
    for (const action of (await planOfRequests(requests, record, { files: FILES })).actions) {
      // A shop refuses an action on a line that it has split since.
      const quantityIn = (copy: typeof order, id: string) => copy.lines.find((line) => line.id === id)!.quantity;
      if (action.lines?.some(({ id }) => quantityIn(order, id) !== quantityIn(shown, id))) break;
      const { type, amount, due, lines: acted } = action;
      const reference = `entry-${ledger.length}`;
      ledger.push({ ...action, reference, status: 'succeeded', at: daysAgo(0) });
      shop.record(order, { type, reference, amount, due, lines: acted });
    }
  }
  return { order, lines, ledger };
}

function requestOf(want: Story['tickets'][0]['wants'][0], order: { id: string; number: string; lines: Line[] }) {
  const items = want.items.map(({ line, quantity, to }) => {
    const { id, productId } = order.lines[line % order.lines.length]!;
    return { lineId: id, quantity, to: `${productId}-${to}` };
  });
  const { id, number } = order;
  return {
    ...want,
    order: { id, number },
    unknownNumber: null,
    items: items.length > 0 ? items : 'whole_order',
  } as const;
}

const valueOf = (action: LedgerAction) => costOf(action) - (action.bonus ?? 0);

it('gives back no more than was paid, and no unit two remedies, in any sequence of actions', async () => {
  const proposed = new Set<string>();
  const holds = async (told: Story) => {
    const { order, lines, ledger } = await play(told);
    for (const { type } of ledger) proposed.add(type);
    expect(sum(ledger.map(valueOf))).toBeLessThanOrEqual(order.paid);
    const cancelled = ledger.findIndex(({ type }) => effectOf(type).uses === 'order');
    expect(cancelled < 0 ? [] : ledger.slice(cancelled + 1)).toEqual([]);

    for (const { productId, quantity, paid } of lines) {
      const isOf = ({ id }: { id: string }) => order.lines.find((line) => line.id === id)!.productId === productId;
      const remedied = ledger.flatMap((action) => (effectOf(action.type).uses ? (action.lines ?? []) : []));
      expect(sum(remedied.filter(isOf).map((line) => line.quantity))).toBeLessThanOrEqual(quantity!);
      // The last refund of an order brings the shipping with it.
      const forItAlone = ledger.filter((action) => action.lines?.every(isOf));
      expect(sum(forItAlone.map(valueOf))).toBeLessThanOrEqual(paid + told.shippingPaid);
    }
  };
  await fc.assert(fc.asyncProperty(story, holds), { numRuns: 500 });
  const remedies = actionType.options.filter((type) => effectOf(type).pays);
  expect([...proposed].toSorted()).toEqual(remedies.toSorted());
}, 120_000);
