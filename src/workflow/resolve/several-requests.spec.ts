import { describe, expect, it } from 'vitest';
import { BUILT_IN, outcomeOf, planOfRequests, wordsOf } from '../../../test/support/deciding.js';
import type { Situation } from '../../../test/support/deciding.js';
import { conversationOf } from '../../../test/support/understanding.js';
import { daysAgo, SampleShop } from '../../demo/sample-shop.js';
import type { OrderSketch } from '../../demo/sample-shop.js';
import type { LedgerAction } from '../../orders/order-record.js';
import type { Item, Request } from '../../tickets/request.js';

const productOf = (id: string, ...sizes: string[]) => ({
  id,
  title: id,
  variants: sizes.map((Size) => ({
    id: `${id}-${Size}`,
    options: { Size },
    price: 2000,
    currency: 'USD',
    available: true,
  })),
});
const products = [productOf('Boot', '41', '42', '43'), productOf('Cap', 'S', 'L'), productOf('Peg', 'steel')];
const BOOT = { name: 'Boot', paid: 2000, productId: 'Boot', variantId: 'Boot-41' };
const CAP = { name: 'Cap', paid: 2000, productId: 'Cap', variantId: 'Cap-S' };
const PEGS = { name: 'Peg', paid: 900, quantity: 3, productId: 'Peg', variantId: 'Peg-steel' };
const [boot, cap] = [1, 2].map((place) => ({ lineId: `line-${place}`, quantity: 1 })) as [Item, Item];

const want = (wish: string, items: Request['items'] = 'whole_order', more: Partial<Request> = {}): Request => ({
  order: { id: 'order-K-1001', number: 'K-1001' },
  unknownNumber: null,
  wishes: wish.split('+'),
  problem: 'none',
  items,
  ...more,
});
const moveTo = (line1: string, country = 'US') =>
  want('address', 'whole_order', { address: { line1, city: 'Salem', postalCode: '97301', country } });
const proven = { conversation: { ...conversationOf(''), requester: { verified: true, proven: true } } };

function planned(requests: Request[], sketch: Partial<OrderSketch>, situation?: Situation) {
  const order = new SampleShop().add({
    number: 'K-1001',
    customer: {},
    lines: [BOOT, CAP],
    shippingPaid: 500,
    ...sketch,
  });
  const record = { order, shipments: order.shipments, ledger: [], personal: [], products, reachesOwner: true };
  return planOfRequests(requests, record, situation);
}

const pending = { status: 'pending' } as const;
const late = { status: 'pending', placedAt: daysAgo(12) } as const;
const partlyShipped: Partial<OrderSketch> = {
  status: 'shipped',
  placedAt: daysAgo(1),
  lines: [
    { ...BOOT, status: 'delivered', deliveredAt: daysAgo(1) },
    { ...CAP, status: 'pending' },
  ],
};
const toSize = (to: string) => want('exchange', [{ ...boot, to }]);

it.each<[string, Request[], Partial<OrderSketch>, string]>([
  ['all lines unwanted in other words', [want('cancel', [boot]), want('return', [cap])], pending, 'cancel_order 4500'],
  ['a cancellation and its refund', [want('cancel'), want('refund')], pending, 'cancel_order 4500'],
  ['two questions after a late order', [want('where'), want('not_received')], late, 'expedite'],
  ['two new addresses', [moveTo('1 Elm Street'), moveTo('2 Elm Street')], pending, 'further_claim'],
  ['a change beside a cancellation', [want('cancel'), toSize('Boot-42')], pending, 'further_claim'],
  [
    'a change that is also called a return',
    [want('return+exchange', [{ ...boot, to: 'Boot-42' }])],
    pending,
    'change_requested',
  ],
  [
    'a cancellation as the second choice',
    [want('where', 'whole_order', { onlyIf: 'shipped', otherwise: want('cancel') }), moveTo('1 Elm Street')],
    pending,
    'cancel_order 4500',
  ],
  [
    'a return as the second choice, beside a hand-off',
    [{ ...moveTo('1 Elm Street'), onlyIf: 'not_shipped', otherwise: want('return', [boot]) }, want('change')],
    {},
    'start_return 2000 | change_requested',
  ],
  [
    'a condition on each line',
    [boot, cap].map((item) => want('cancel', [item], { onlyIf: 'not_shipped' })),
    partlyShipped,
    'remove_lines 2000',
  ],
  ['another variant of what never came', [{ ...toSize('Boot-42'), problem: 'missing' }], {}, 'change_requested'],
  [
    'an exchange of a broken thing with one variant',
    [want('exchange', [boot], { problem: 'damaged' })],
    { lines: [PEGS, CAP] },
    'exchange',
  ],
  [
    'a line that shows as delivered while another waits',
    [want('not_received', [boot])],
    partlyShipped,
    'contradicts_record',
  ],
])('%s', async (_, requests, sketch, outcome) =>
  expect(outcomeOf(await planned(requests, sketch, proven))).toBe(outcome),
);

it('asks when one unit is wanted in two variants', async () => {
  const plan = await planned([toSize('Boot-42'), toSize('Boot-43')], {});
  expect([outcomeOf(plan), plan.rules]).toEqual(['', ['which-item']]);
});

it("offers each line its own product's variants", async () => {
  const { asked } = await planned([want('exchange', [boot, cap])], {});
  expect(asked!.map(({ options }) => options)).toEqual([['Boot-42', 'Boot-43'], ['Cap-L']]);
});

it('says that the rest will ship only if it has not', async () => {
  expect(wordsOf(await planned([want('cancel', [cap])], pending))).toContain('will ship');
  expect(wordsOf(await planned([want('cancel', [cap])], partlyShipped))).not.toContain('will ship');
});

it('charges the return fee whichever request comes first', async () => {
  const files = {
    'policy.yaml': BUILT_IN['policy.yaml']!.replace('\nlimits:\n', '\nlimits:\n  returnFee: { USD: 4 }\n'),
  };
  const plan = await planned([toSize('Boot-42'), want('return', [cap])], {}, { files });
  expect(outcomeOf(plan)).toBe('exchange, start_return 1600');
});

describe('mail that may be forged', () => {
  it('is called so when its address is one of several hand-offs', async () => {
    const { handOff } = await planned([want('change'), moveTo('1 Elm Street', 'CA')], pending);
    expect(handOff!.summary).toMatch(/address.*may be forged/);
  });

  it('is called so when a change of delivery is passed on', async () => {
    const reading = { passedOn: [{ topic: 'delivery' as const, quote: 'hold it at the depot for my cousin' }] };
    expect((await planned([], pending, { reading })).handOff!.summary).toContain('may be forged');
    expect((await planned([], pending, { ...proven, reading })).handOff!.summary).not.toContain('may be forged');
  });

  it('has a code stand only for the question that gave it', async () => {
    const vague = want('address', 'whole_order', { order: null, address: { city: 'Salem' } });
    const { asked } = await planned([moveTo('1 Elm Street'), vague], pending, {
      conversation: { ...conversationOf(''), code: '48151623' },
    });
    expect(asked!.map(({ givesCode }) => givesCode)).toEqual([true, undefined]);
  });
});

describe('a message that is read again with the answer to our question', () => {
  const peg = want('return', [{ lineId: 'line-1', quantity: 1 }], { quote: 'return one peg' });
  const again = (answer: string, request: Request) => {
    const conversation = conversationOf(answer, { asked: ['I want to return one peg, and swap the cap.'] });
    conversation.earlier!.messages[0]!.writtenAt = daysAgo(1);
    conversation.earlier!.acted = true;
    conversation.earlier!.asked = [{ question: 'which_variant', request: want('exchange', [cap]), options: [] }];
    const returned = { id: 'a', type: 'start_return', status: 'succeeded' as const, reference: 'ours', amount: 300 };
    const actions = [{ ...returned, createdAt: daysAgo(0.5), lines: [{ id: 'line-1', quantity: 1 }] }];
    const requests = [request, want('exchange', [{ ...cap, to: 'Cap-L' }])];
    return planned(requests, { lines: [PEGS, CAP], actions }, { conversation, reading: { continues: true } });
  };

  it.each([peg, { ...peg, quote: undefined }])('does not act twice on one request', async (request) =>
    expect(outcomeOf(await again('Large.', request))).toBe('exchange'),
  );

  it('acts on a further unit that the answer asks for', async () => {
    const plan = await again('Large. I want to return a second peg too.', { ...peg, quote: 'return a second peg' });
    expect(outcomeOf(plan)).toBe('start_return 300, exchange');
  });
});

it('sends no replacement to an address that they have left', async () => {
  const { actions, handOff } = await planned(
    [want('replace', [boot], { problem: 'damaged' }), moveTo('9 Elm Row')],
    {},
    proven,
  );
  expect([actions, handOff?.summary]).toEqual([[], expect.stringContaining('old address')]);
});

describe('after an earlier action', () => {
  function after(earlier: Partial<LedgerAction>, request: Request, refunded = 0) {
    const shop = new SampleShop();
    const order = shop.add({ number: 'K-1001', customer: {}, lines: [BOOT, CAP], refunded });
    const entry = {
      orderId: order.id,
      orderNumber: order.number,
      reference: 'r',
      status: 'succeeded',
      at: daysAgo(3),
      ...earlier,
    };
    order.actions.push({
      id: 'a',
      reference: 'r',
      status: 'succeeded',
      createdAt: entry.at,
      type: earlier.type!,
      lines: earlier.lines,
      amount: earlier.amount,
    });
    return planOfRequests([request], {
      order,
      shipments: order.shipments,
      ledger: [entry as LedgerAction],
      personal: [],
      products,
    });
  }
  const line = (id: string, saves?: number) => ({ id, name: id, quantity: 1, saves });

  it('takes off a line only what its own change of variant paid back', async () => {
    const change = { type: 'change_variant', amount: 600, lines: [line('line-1', 600), line('line-2')] };
    expect(outcomeOf(await after(change, want('return', [boot]), 600))).toBe('start_return 1400');
    expect(outcomeOf(await after(change, want('return', [cap]), 600))).toBe('start_return 2000');
  });

  it('gives a person a replacement that is faulty too', async () => {
    const plan = await after(
      { type: 'replace', lines: [line('line-1')] },
      want('replace', [boot], { problem: 'damaged' }),
    );
    expect(outcomeOf(plan)).toBe('further_claim');
  });
});
