import { describe, expect, it } from 'vitest';
import { BUILT_IN, outcomeOf, planFor, withRule, wordsOf } from '../../../../test/support/deciding.js';
import type { Situation } from '../../../../test/support/deciding.js';
import type { Said } from '../../../../test/support/understanding.js';
import type { Shipment } from '../../../connectors/shops/shop.js';
import { daysAgo } from '../../../demo/sample-shop.js';

const BROKEN = 'The teapot in order K-1001 is broken.';
const RETURN = 'I want to return the teapot from order K-1001.';
const CANCEL = 'Please cancel order K-1001.';
const WHERE = 'Where is order K-1001?';

const teapot = [{ id: 'line-1', name: 'Teapot', quantity: 1 }];
const saucer = [{ id: 'line-2', name: 'Saucer', quantity: 1 }];
const parcel = (parts: Partial<Shipment>): Shipment[] => [
  { trackingNumber: 'X1', status: 'pending', events: [], ...parts },
];
const deliveredAgo = (days: number) => ({ deliveredAt: daysAgo(days), placedAt: daysAgo(days + 3) });

type Row = [name: string, said: Said, situation: Situation, outcome: string];
const decides = (rows: Row[]) =>
  it.each(rows)('%s', async (_, said, situation, outcome) => {
    expect(outcomeOf(await planFor(said, situation))).toBe(outcome);
  });

describe('shipping', () => {
  const order = { shippingPaid: 500 };
  const earlier = { type: 'refund', amount: 900, lines: saucer };
  decides([
    ['stays when a line is kept', BROKEN, { order }, 'refund 3200'],
    ['goes with the last of two faults', `${BROKEN} The saucer is missing.`, { order }, 'refund 3200, refund 1400'],
    [
      'goes with the last line, days later',
      BROKEN,
      { order, recorded: [{ ...earlier, reference: 'r' }] },
      'refund 3700',
    ],
    ["stays after the shop's own refund", BROKEN, { order, recorded: [earlier] }, 'refund 3200'],
    [
      'stays beside a return',
      `${BROKEN} I also want to return the saucer.`,
      { order },
      'refund 3200, start_return 900',
    ],
  ]);
});

describe("the lead's limit", () => {
  const order = {
    lines: [
      { name: 'Teapot', paid: 30_000 },
      { name: 'Saucer', paid: 30_000 },
    ],
  };
  const returned = { type: 'start_return', amount: 30_000, lines: saucer } as const;
  const paid = { type: 'call_tool', tool: 'credit', rule: 'gone', pays: { amount: 25_000, currency: 'USD' } } as const;
  decides([
    ['is not reached by one line', RETURN, { order }, 'start_return 30000'],
    [
      'counts a return in the shop',
      RETURN,
      { order, recorded: [{ ...returned, reference: 'r' }] },
      'start_return 30000 | lead',
    ],
    ['counts a return in the ledger', RETURN, { order, ledger: [returned] }, 'start_return 30000 | lead'],
    ['counts what a tool paid', RETURN, { order, ledger: [paid] }, 'start_return 30000 | lead'],
  ]);
});

describe("a shop's own tool that pays", () => {
  const voucher = (when: string, pays: number) =>
    withRule(`\n  - { id: voucher, when: "${when}", tool: issue_voucher, pays: ${pays}, say: voucher }`);
  const earlier = (amount: number, lineIds?: string[]) => [
    { type: 'call_tool', tool: 'issue_voucher', rule: 'older', pays: { amount, currency: 'USD', lineIds } } as const,
  ];
  const dear = { lines: [{ name: 'Teapot', paid: 90_000 }] };
  decides([
    ['leaves a claim that still fits', BROKEN, { ledger: earlier(500) }, 'refund 3200'],
    ['stops a claim that no longer fits', BROKEN, { ledger: earlier(1000) }, 'exceeds_order'],
    ['stops a second remedy for its line', BROKEN, { ledger: earlier(500, ['line-1']) }, 'maybe_refunded'],
    ['leaves a claim on another line', BROKEN, { ledger: earlier(500, ['line-2']) }, 'refund 3200'],
    [
      'is not called for a line that has had one',
      BROKEN,
      { files: voucher('wants.moneyBack', 9), ledger: earlier(500, ['line-1']) },
      'maybe_refunded',
    ],
    ['pays no more than the order cost', WHERE, { files: voucher('wants.tracking', 4200) }, 'exceeds_order'],
    ['counts beside a refund', `${BROKEN} ${WHERE}`, { files: voucher('wants.tracking', 1000) }, 'exceeds_order'],
    [
      'takes a lead for a large sum',
      WHERE,
      { order: dear, files: voucher('wants.tracking', 50_000) },
      'issue_voucher | lead',
    ],
  ]);

  it('names the lines that it makes up for, and is shown to the next reviewer', async () => {
    const { actions } = await planFor(BROKEN, { files: voucher('wants.moneyBack', 500) });
    expect(actions[0]!.pays).toEqual({ amount: 500, currency: 'USD', lineIds: ['line-1'] });
    expect((await planFor(BROKEN, { ledger: earlier(500) })).warnings.join()).toContain('already paid $5.00');
  });
});

describe('the return window', () => {
  const untracked = (days: number) => ({
    ...deliveredAgo(days),
    deliveryAssumed: true,
    shipments: parcel({ status: 'unknown' }),
  });
  const lastDay = { order: { placedAt: '2026-02-25', deliveredAt: '2026-03-01' }, now: '2026-04-01T03:00:00Z' };
  const late = deliveredAgo(32);
  decides([
    ['allows on a guessed date', RETURN, { order: untracked(5) }, 'start_return 3200'],
    ['does not refuse on a guessed date', RETURN, { order: untracked(31) }, 'no_delivery_date'],
    ["refuses on the carrier's date", RETURN, { order: { ...deliveredAgo(31), deliveryAssumed: true } }, ''],
    ['counts up to the message', RETURN, { order: late, writtenAt: [daysAgo(3)] }, 'start_return 3200'],
    [
      'counts up to the first request',
      [RETURN, RETURN],
      { order: late, writtenAt: [daysAgo(3), daysAgo(0)] },
      'start_return 3200',
    ],
    ['is not held open by a greeting', ['Hello', RETURN], { order: late, writtenAt: [daysAgo(3), daysAgo(0)] }, ''],
    ['ignores a time from before the order', RETURN, { order: late, writtenAt: ['1970-01-01T00:00:00Z'] }, ''],
    ["ends with the shop's day", RETURN, { ...lastDay, timeZone: 'America/Los_Angeles' }, 'start_return 3200'],
    ['has ended where that day is over', RETURN, lastDay, ''],
  ]);
});

describe('an order that has not left after twelve days', () => {
  const waiting = (parts: Situation['order']) => ({
    order: { status: 'pending', placedAt: daysAgo(12), ...parts } as const,
  });
  const line = (name: string, ...tags: string[]) => ({ lines: [{ name, paid: 3200, tags }] });
  const due = (days: number) => ({ shipments: parcel({ estimatedAt: daysAgo(-days) }) });
  decides([
    ['is late', WHERE, waiting({}), 'expedite'],
    ['is not late as a pre-order', WHERE, waiting(line('Teapot', 'Pre-Order')), ''],
    ['is not late as a pre-order by name', WHERE, waiting(line('【预售】茶壶')), ''],
    ['is not late before its date', WHERE, waiting(due(30)), ''],
    ['is late as a pre-order past its date', WHERE, waiting({ ...line('Teapot', 'preorder'), ...due(-2) }), 'expedite'],
    ['is not late when it waits to be collected', WHERE, waiting({ pickup: true }), ''],
  ]);
});

describe('what only staff can do', () => {
  const download = { name: 'Brewing guide', paid: 400, intangible: true };
  const mixed = { lines: [{ name: 'Teapot', paid: 3200 }, download] };
  decides([
    ['a refund that the card covers', BROKEN, { order: { paidByGiftCard: 900 } }, 'refund 3200'],
    ['a refund that it does not', BROKEN, { order: { paidByGiftCard: 901 } }, 'gift_card'],
    [
      'two refunds that it covers only apart',
      `${BROKEN} The saucer is missing.`,
      { order: { paidByGiftCard: 900 } },
      'gift_card',
    ],
    ['cancelling what a gift card paid for', CANCEL, { order: { status: 'pending', paidByGiftCard: 1 } }, 'gift_card'],
    [
      'cancelling what a warehouse has',
      CANCEL,
      { order: { status: 'pending', withWarehouse: true } },
      'with_warehouse',
    ],
    [
      'taking back a download',
      'I want to return my whole order K-1001.',
      { order: mixed },
      'start_return 3200 | nothing_to_return',
    ],
    ['cancelling before a download is given', CANCEL, { order: { ...mixed, status: 'pending' } }, 'cancel_order 3600'],
  ]);
});

describe('a rule on tags', () => {
  const files = withRule(`\n  - { id: final, when: "wants.moneyBack && 'final' in items.tags", handoff: final_sale }`);
  const tagged = (tags?: string[]) => ({
    files,
    shop: { tagsEveryLine: true },
    order: { lines: [{ name: 'Teapot', paid: 3200, tags }] },
  });
  decides([
    ['matches', RETURN, tagged(['final']), 'final_sale'],
    ['is passed over for a line with none', RETURN, tagged([]), 'start_return 3200'],
    ['goes to a person when they could not be read', RETURN, tagged(), 'tags_unknown'],
    ['holds up nothing that they cannot change', WHERE, tagged(), ''],
    ['finds none where a shop leaves them out', RETURN, { ...tagged(), shop: {} }, 'start_return 3200'],
  ]);
});

describe('what the customer is told', () => {
  const noted = { recorded: [{ type: 'refund', amount: 3200, lines: teapot, recordOnly: true }] };
  const collected = { order: { status: 'shipped', pickup: true } } as const;
  const without = (statement: string) => {
    const text = BUILT_IN['templates/en.yaml']!.replace(`  ${statement}:`, '  unused:');
    return { 'templates/en.yaml': text, 'built-in/templates/en.yaml': text };
  };
  const ASK = 'Where is my refund for order K-1001?';

  it.each<[string, Situation, RegExp, string]>([
    [ASK, noted, /^A refund is noted on order K-1001, but I can't confirm/, 'refund_unconfirmed'],
    [ASK, { ...noted, files: without('refund_unconfirmed') }, /^$/, 'refund_unconfirmed'],
    [
      ASK,
      { ...noted, ledger: [{ type: 'refund', amount: 3200, lines: teapot, byHand: true }] },
      /\$32.00 .* was made/,
      '',
    ],
    [WHERE, collected, /^Order K-1001 is for collection, and shows as completed.$/, ''],
    [WHERE, { ...collected, files: without('pickup') }, /^$/, 'pickup'],
  ])('is true: %s %#', async (said, situation, words, outcome) => {
    const plan = await planFor(said, situation);
    expect([wordsOf(plan), outcomeOf(plan)]).toEqual([expect.stringMatching(words), outcome]);
  });

  it('names twenty lines of a long order, and counts the rest', async () => {
    const lines = Array.from({ length: 2000 }, (_, index) => ({ name: `Bracket ${index}`, paid: 100 }));
    const plan = await planFor('I want to return my whole order K-1001.', { order: { lines } });
    expect([outcomeOf(plan), plan.actions[0]!.lines!.length]).toEqual(['start_return 200000 | lead', 2000]);
    expect(wordsOf(plan)).toContain('Bracket 19, and 1980 more in order K-1001');
  });

  it('is not that an order does not exist, when it was not looked for', async () => {
    const numbers = Array.from({ length: 11 }, (_, index) => `K-${2000 + index}`);
    const plan = await planFor(`Where are my orders ${numbers.join(', ')}?`);
    expect(plan.handOff).toEqual({ reason: 'too_many_orders', summary: expect.stringContaining('K-2010') });
    expect([wordsOf(plan).includes('K-2009'), wordsOf(plan).includes('K-2010')]).toEqual([true, false]);
  });
});
