import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { effectOf } from '../actions/kinds.js';
import type { Line } from '../connectors/shops/shop.js';
import { daysAgo, SampleShop } from '../demo/sample-shop.js';
import type { OrderSketch } from '../demo/sample-shop.js';
import { claimsOn, unitsLeftIn } from './claims.js';
import type { Books } from './claims.js';
import { sum } from './money.js';
import type { LedgerAction } from './order-record.js';
import { refundable, refundFor, returnFor } from './prices.js';

const shop = new SampleShop();
const lines = [
  { name: 'Teapot', paid: 3000 },
  { name: 'Cup', paid: 1000, quantity: 3 },
];

const unitsClaimed = (record: Books, line: Line) => line.quantity - unitsLeftIn(record)(line);

function recordOf(sketch: Partial<OrderSketch> = {}, ledger: LedgerAction[] = []) {
  const order = shop.add({ number: '1', customer: {}, lines, ...sketch });
  const units = (index: number, quantity = 1) => ({ line: order.lines[index]!, quantity });
  const record: Books = {
    order,
    ledger,
    get claims() {
      return claimsOn(record, effectOf);
    },
  };
  return { record, order, units };
}

it('takes an order-wide discount off each line', () => {
  const { record, units } = recordOf({ paid: 3600 + 500, shippingPaid: 500 });
  expect(refundFor(record, [units(0)])).toBe(2700);
});

it('pays back shipping only for the whole order, and never on a return', () => {
  const { record, units } = recordOf({ shippingPaid: 500 });
  expect(refundFor(record, [units(0), units(1, 2)])).toBe(3666);
  expect(refundFor(record, [units(0), units(1, 3)])).toBe(4500);
  expect(returnFor(record, [units(0), units(1, 3)])).toBe(4000);
});

it('never goes past what an earlier refund has left', () => {
  const { record, order, units } = recordOf();
  shop.record(order, { type: 'refund', amount: 1500 });
  expect([refundable(record), refundFor(record, [units(0)])]).toEqual([2500, 2500]);
});

it('sets aside what an open return will pay, until the shop has paid it', () => {
  const { record, order } = recordOf();
  const teapot = { amount: 3000, lines: [{ id: 'line-1', quantity: 1 }] };
  shop.record(order, { type: 'start_return', reference: 'ours', ...teapot });
  expect(refundable(record)).toBe(1000);
  shop.record(order, { type: 'refund', ...teapot });
  expect(refundable(record)).toBe(1000);
});

it.each([
  ['that the shop counts as refunded', 1000],
  ['that the shop does not count yet', 0],
])('counts once a pending refund %s', (_, refunded) => {
  const { record, order } = recordOf();
  shop.record(order, { type: 'refund', amount: 1000, status: 'pending' });
  order.refunded = refunded;
  expect(refundable(record)).toBe(3000);
});

it('counts an approved action once, whether or not the shop shows it, and a failed one never', () => {
  const entry = {
    type: 'refund',
    orderId: '',
    orderNumber: '',
    amount: 333,
    reference: 'r',
    status: 'sent',
    at: '',
  } as const;
  const cup = [{ id: 'line-2', name: 'Cup', quantity: 1 }];
  const { record, order } = recordOf({}, [{ ...entry, lines: cup }]);
  const claimed = () => [unitsClaimed(record, order.lines[1]!), refundable(record)];
  expect(claimed()).toEqual([1, 3667]);
  shop.record(order, { type: 'refund', amount: 333, lines: cup, reference: 'r' });
  order.actions.push({ id: 'x', type: 'refund', status: 'failed', createdAt: '', amount: 333, lines: cup });
  expect(claimed()).toEqual([1, 3667]);
});

describe('a cup that is returned, and a refund of one cup', () => {
  const cup = { amount: 333, lines: [{ id: 'line-2', name: 'Cup', quantity: 1 }] };
  const returned = { type: 'start_return', reference: 'ours', createdAt: daysAgo(5), ...cup } as const;
  const refund = { type: 'refund', ...cup } as const;
  const task = {
    orderId: '',
    orderNumber: '',
    reference: 'task',
    status: 'succeeded',
    at: daysAgo(5),
    byHand: true,
  } as const;

  function after(actions: Parameters<SampleShop['record']>[1][], ledger: LedgerAction[] = []) {
    const { record, order, units } = recordOf({}, ledger);
    for (const action of actions) shop.record(order, action);
    return { claimed: unitsClaimed(record, order.lines[1]!), record, units };
  }

  it('are one cup when the shop has made the refund since, so the other two can be claimed', () => {
    const { claimed, record, units } = after([returned, refund]);
    expect([claimed, refundFor(record, [units(1, 2)])]).toEqual([1, 667]);
    expect(after([refund], [{ ...returned, ...task }]).claimed).toBe(1);
  });

  it('leave a second return counted', () => {
    expect(after([returned, { ...returned, reference: 'again' }, refund]).claimed).toBe(2);
  });

  it.each([
    ['the refund came first', [returned, { ...refund, createdAt: daysAgo(6) }], []],
    ['the refund is ours', [returned, { ...refund, reference: 'ours too' }], []],
    ['the refund is a task of ours', [returned, refund], [{ ...refund, ...task }]],
    ['the return is pending', [{ ...returned, status: 'pending' as const }, refund], []],
    [
      'the shop lists the return as still open',
      [{ ...returned, reference: undefined, amount: undefined }, refund],
      [{ ...returned, ...task }],
    ],
  ])('are two cups when %s', (_, actions, ledger) => {
    expect(after(actions, ledger).claimed).toBe(2);
  });
});

it('refunds an order unit by unit, in any order and any lots, for exactly what its goods cost, in coins that the shop has', () => {
  const someLines = fc.array(
    fc.record({
      name: fc.constant(''),
      paid: fc.integer({ min: 50, max: 1e7 }),
      quantity: fc.integer({ min: 1, max: 7 }),
    }),
    {
      minLength: 2,
      maxLength: 5,
    },
  );
  fc.assert(
    fc.property(
      someLines,
      fc.nat(60),
      fc.integer({ min: 1, max: 2000 }),
      fc.infiniteStream(fc.nat()),
      fc.constantFrom(1, 10, 100),
      (sketches, percentOff, shipping, dice, moneyStep) => {
        const listed = sum(sketches.map(({ paid }) => paid));
        const goods = Math.floor((listed * (100 - percentOff)) / 100 / moneyStep) * moneyStep;
        const shippingPaid = shipping * moneyStep;
        const { record, order } = recordOf({ lines: sketches, shippingPaid, paid: goods + shippingPaid, moneyStep });
        const roll = (sides: number) => (dice.next().value as number) % sides;
        for (let open = order.lines; open.length > 0; open = open.filter((l) => l.refundedQuantity < l.quantity)) {
          const line = open[roll(open.length)]!;
          const quantity = 1 + roll(line.quantity - line.refundedQuantity);
          const amount = refundFor(record, [{ line, quantity }]);
          expect(amount % moneyStep).toBe(0);
          shop.record(order, { type: 'refund', amount, lines: [{ id: line.id, quantity }] });
        }
        expect(order.refunded).toBe(goods);
      },
    ),
  );
});
