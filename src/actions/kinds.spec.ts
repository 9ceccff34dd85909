import { describe, expect, it } from 'vitest';
import { SampleShop } from '../demo/sample-shop.js';
import type { OrderSketch } from '../demo/sample-shop.js';
import type { LedgerAction } from '../orders/order-record.js';
import type { Occasion } from './action-kind.js';
import { kindOf, withClaims } from './kinds.js';

const LINES = [
  { name: 'Teapot', paid: 3200 },
  { name: 'Saucer', paid: 900 },
];
const TEAPOT = [{ id: 'line-1', name: 'Teapot', quantity: 1 }];
const GIFT = { tool: 'gift', isForLines: true, evaluated: { arguments: { to: 'x' }, pays: 500 } };
const CALLED = { type: 'call_tool', tool: 'gift', rule: 'gift', status: 'succeeded' } as const;
const PAID_FOR = { ...CALLED, rule: 'other', pays: { amount: 500, currency: 'USD', lineIds: ['line-1'] } };

interface Situation extends Partial<Pick<Occasion, 'offered' | 'call'>> {
  readonly order?: Partial<OrderSketch>;
  readonly ledger?: Partial<LedgerAction>;
}

/** What a kind proposes for the teapot. */
function proposed(type: string, { order: sketch, ledger, offered = true, call }: Situation) {
  const order = new SampleShop().add({ number: '1', customer: {}, lines: LINES, ...sketch });
  const entry = { orderId: order.id, orderNumber: '1', reference: 'r', at: order.placedAt, ...ledger } as LedgerAction;
  const books = withClaims({ order, ledger: ledger ? [entry] : [] });
  const units = [{ line: order.lines[0]!, quantity: 1 }];
  return kindOf(type)!.propose({
    books,
    units,
    beside: [],
    offered,
    rule: 'gift',
    call,
    request: { wishes: [], problem: 'none' },
    terms: { returnFee: 0, restockingPercent: 0, creditBonusPercent: 0, offersCredit: true },
  });
}

const pays = (amount: number, more: object = {}) => ({ amount, currency: 'USD', ...more });
const pending = { status: 'pending' } as const;

describe.each<[string, [string, Situation, object][]]>([
  [
    'refund',
    [
      ['pays for the line', {}, pays(3200, { lines: TEAPOT })],
      ['is a task where it is not offered', { offered: false }, pays(3200, { lines: TEAPOT, manual: true })],
      [
        'is a task after cash on delivery',
        { order: { paidOffline: true } },
        pays(3200, { lines: TEAPOT, manual: true }),
      ],
      ['stops at a refund against no line', { order: { refunded: 3200 } }, { obstacle: 'maybe_refunded' }],
      ["stops at a tool's payment", { ledger: PAID_FOR }, { obstacle: 'maybe_refunded' }],
      ['pays nothing for what was free', { order: { paid: 0 } }, { obstacle: 'nothing_to_refund' }],
    ],
  ],
  [
    'start_return',
    [
      ['promises the price', {}, pays(3200, { lines: TEAPOT })],
      ['is no task after cash on delivery', { order: { paidOffline: true } }, pays(3200, { lines: TEAPOT })],
      [
        'takes no download back',
        { order: { lines: [{ ...LINES[0]!, intangible: true }] } },
        { obstacle: 'nothing_to_return' },
      ],
    ],
  ],
  [
    'cancel_order',
    [
      ['pays all that is left', { order: { ...pending, refunded: 100 } }, pays(4000)],
      [
        'stops once a line has left',
        { order: { ...pending, lines: [LINES[0]!, { ...LINES[1]!, status: 'shipped' }] } },
        { obstacle: 'partial_cancellation' },
      ],
      ['stops at a warehouse', { order: { ...pending, withWarehouse: true } }, { obstacle: 'with_warehouse' }],
    ],
  ],
  [
    'expedite',
    [
      ['takes no arguments', {}, {}],
      ['is never a task', { offered: false }, { obstacle: 'action_not_offered' }],
    ],
  ],
  [
    'call_tool',
    [
      [
        'counts what it pays against the lines',
        { call: GIFT },
        { rule: 'gift', tool: 'gift', arguments: { to: 'x' }, pays: pays(500, { lineIds: ['line-1'] }) },
      ],
      ['is called once', { call: GIFT, ledger: CALLED }, { obstacle: 'already_done', why: expect.any(String) }],
      [
        'waits for a call in doubt',
        { call: GIFT, ledger: { ...CALLED, status: 'in_doubt' } },
        { obstacle: 'action_in_doubt', why: expect.any(String) },
      ],
      [
        'says why it cannot be called',
        { call: { ...GIFT, evaluated: 'no' } },
        { obstacle: 'tool_not_usable', why: 'no' },
      ],
    ],
  ],
])('%s', (type, rows) => {
  it.each(rows)('%s', (_, situation, expected) => expect(proposed(type, situation)).toEqual(expected));
});
