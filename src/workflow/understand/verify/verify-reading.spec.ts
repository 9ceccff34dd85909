import { describe, expect, it } from 'vitest';
import { SampleShop } from '../../../demo/sample-shop.js';
import type { Request } from '../../../tickets/request.js';
import { conversationOf } from '../../trial.js';
import type { ModelReading, ModelRequest } from '../model-reading.js';
import { readConversation } from '../rules/read-conversation.js';
import { readingOf, verifyReading } from './verify-reading.js';

const HOME = {
  name: 'Ida Moss',
  line1: '4 Quay Road',
  line2: 'Flat 9',
  city: 'Leith',
  postalCode: 'EH6 7DX',
  country: 'GB',
};
const size = (name: string, available = true) => ({ id: `boot-${name}`, options: { Size: name }, available });
const BOOT = { id: 'boot', title: 'Trail Boot', variants: [size('41'), size('42'), size('43', false)] };
const shop = new SampleShop();
const orders = [
  shop.add({
    number: 'T-7001',
    customer: {},
    shippingAddress: HOME,
    lines: [
      { name: 'Trail Boot - 41', paid: 9000, productId: 'boot', variantId: 'boot-41' },
      { name: 'Tent peg', paid: 600, quantity: 3 },
    ],
  }),
  shop.add({ number: 'T-7002', customer: {}, lines: [{ name: 'Map', paid: 900 }] }),
];
const TEXT =
  'The brown shoes pinch, and the pegs are no use. I keep the rest. Is T-9999 lost? Send it to 12 Mill Wynd, Perth. It is flat 6.';

const byRules = readConversation(conversationOf({ text: TEXT, requester: { verified: true } }));

async function verified(given: Partial<ModelReading>, isVerified = true) {
  return verifyReading({ language: 'en', ...given }, byRules, {
    orders,
    verified: isVerified,
    notLookedUp: new Set(),
    texts: ['An older request, long answered.', TEXT],
    open: [TEXT],
    productOf: ({ productId }) => Promise.resolve(productId ? BOOT : undefined),
    product: (title) => Promise.resolve(title === BOOT.title ? BOOT : undefined),
    passage: () => Promise.resolve(undefined),
  });
}

const asking = (more: Partial<ModelRequest>): ModelRequest => ({
  wish: 'return',
  quote: 'shoes pinch',
  order: 'T-7001',
  scope: 'lines',
  ...more,
});
const shoes = { line: 1, quote: 'the brown shoes' };
const pegs = { line: 2, quote: 'the pegs' };
const moving = (address: ModelRequest['address']) => ({ wish: 'address', scope: 'whole', address }) as const;

describe('a request', () => {
  it.each<[string, Partial<ModelRequest>, Partial<Request> | object, number]>([
    ['names a line by its place', { lines: [shoes] }, { items: [{ lineId: 'line-1', quantity: 1 }] }, 0],
    [
      'names a variant by its options',
      { wish: 'exchange', lines: [{ ...shoes, to: '42' }] },
      { items: [{ to: 'boot-42' }] },
      0,
    ],
    [
      'may name one that is out of stock',
      { wish: 'exchange', lines: [{ ...shoes, to: '43' }] },
      { items: [{ to: 'boot-43' }] },
      0,
    ],
    [
      'cannot make a variant up',
      { wish: 'exchange', lines: [{ ...shoes, to: '50' }] },
      { items: [{ to: undefined }] },
      1,
    ],
    [
      'for the same variant is a replacement',
      { wish: 'exchange', problem: 'damaged', lines: [{ ...shoes, to: '41' }] },
      { wishes: ['replace'] },
      0,
    ],
    ['cannot make a line up', { lines: [{ ...shoes, line: 3 }] }, { items: 'unclear' }, 1],
    ['needs their words for a line', { lines: [{ line: 1, quote: 'the boots' }] }, { items: 'unclear' }, 1],
    ['asks how many of several', { lines: [pegs] }, { items: 'unclear', among: ['line-2'] }, 0],
    ['takes no more than is left', { lines: [{ ...pegs, quantity: 4 }] }, { items: 'unclear' }, 1],
    [
      'nor in two parts',
      {
        lines: [
          { ...pegs, quantity: 2 },
          { ...pegs, quantity: 2 },
        ],
      },
      { items: 'unclear' },
      1,
    ],
    ['that is unsaid is not the whole order', { scope: 'unsaid' }, { items: 'unclear' }, 0],
    [
      'nor all the lines that it may mean',
      { scope: 'unsaid', lines: [shoes, { ...pegs, quantity: 3 }] },
      { items: 'unclear', among: ['line-1', 'line-2'] },
      0,
    ],
    ['nor is one that names no lines', { lines: [] }, { items: 'unclear' }, 0],
    ['unless that has one thing', { scope: 'unsaid', order: 't7002' }, { items: 'whole_order' }, 0],
    ['may be about a number that is not theirs', { order: 'T-9999' }, { order: null, unknownNumber: 'T-9999' }, 0],
    ['but not one that they never gave', { order: 'T-8888' }, { order: null, unknownNumber: null }, 1],
    ['says which lines have not come', { wish: 'not_received', lines: [pegs] }, { items: [{ lineId: 'line-2' }] }, 0],
    ['offers only their own orders', { order: null, mayMean: ['T-7002', 'T-1'] }, { among: ['T-7002'] }, 0],
  ])('%s', async (_, given, expected, faults) => {
    const { reading, problems, invented } = await verified({ requests: [asking(given)] });
    expect(reading.requests).toMatchObject([expected]);
    expect([problems.length, invented]).toEqual([faults, false]);
  });

  it('never touches a line that is kept', async () => {
    const keeps = [{ order: 'T-7001', line: 1, quote: 'I keep the rest' }];
    const { reading } = await verified({
      keeps,
      requests: [asking({ scope: 'whole' }), asking({ wish: 'refund', lines: [shoes] })],
    });
    expect(reading.requests!.map(({ items }) => items)).toEqual([[{ lineId: 'line-2', quantity: 'all' }], 'unclear']);
  });

  it('is not the whole order if a kept line cannot be found', async () => {
    const keeps = [{ order: 'T-7001', line: 7, quote: 'I keep the rest' }];
    const { reading, problems } = await verified({ keeps, requests: [asking({ scope: 'whole' })] });
    expect([reading.requests![0]!.items, problems.length]).toEqual(['unclear', 1]);
  });

  it('counts once when it is given twice', async () => {
    const request = asking({ lines: [{ ...pegs, quantity: 1 }] });
    expect((await verified({ requests: [request, request] })).reading.requests).toHaveLength(1);
  });

  it('keeps a second choice that names no order or condition', async () => {
    const otherwise = asking({ order: null, lines: [shoes] });
    const { reading } = await verified({ requests: [{ ...asking({ wish: 'exchange', lines: [shoes] }), otherwise }] });
    expect(reading.requests).toMatchObject([{ onlyIf: 'in_stock', otherwise: { order: { number: 'T-7001' } } }]);
    const loose = await verified({ requests: [{ ...asking({ lines: [shoes] }), otherwise }] });
    expect(loose.reading.unexplained).toEqual([otherwise.quote]);
  });

  it('of one who is not verified draws no complaint that tells of the order', async () => {
    const requests = [
      asking({ wish: 'exchange', lines: [{ ...shoes, to: '50' }] }),
      asking({ lines: [{ ...pegs, quantity: 9 }] }),
      asking(moving(HOME)),
    ];
    const { reading, problems } = await verified({ requests }, false);
    expect(problems.join()).not.toMatch(/Boot|3 left/);
    expect(reading.requests!.at(-1)!.address).toEqual({ country: 'GB' });
  });
});

describe('an address', () => {
  it.each<[string, ModelRequest['address'], object]>([
    ['is in their words', { line1: '12 Mill Wynd', city: 'Perth' }, { line1: '12 Mill Wynd', city: 'Perth' }],
    ['has no part that is made up', { line1: '21 Mill Wynd', city: 'Perth', postalCode: 'PH1 5EJ' }, { city: 'Perth' }],
    ['may have another house number', { ...HOME, houseNumber: '12' }, { ...HOME, line1: '12 Quay Road' }],
    [
      'is asked for again if its flat is misread',
      { line1: '12 Mill Wynd', line2: 'Apt 6', city: 'Perth' },
      { city: 'Perth' },
    ],
    [
      'in another town takes nothing from a street of the same name',
      { line1: '12 Quay Road', city: 'Perth', postalCode: HOME.postalCode },
      { city: 'Perth' },
    ],
    ['may correct the old one', { ...HOME, line2: 'Flat 6' }, { ...HOME, line2: 'Flat 6' }],
    [
      'on a new street takes nothing from the old one',
      { ...HOME, line1: '12 Mill Wynd' },
      { name: HOME.name, line1: '12 Mill Wynd', country: 'GB' },
    ],
  ])('%s', async (_, address, expected) => {
    expect((await verified({ requests: [asking(moving(address))] })).reading.requests![0]!.address).toEqual(expected);
  });
});

describe('a reading', () => {
  it.each<[string, Partial<ModelReading>]>([
    ['a request', { requests: [asking({ quote: 'refund everything' })] }],
    ['a request that has been answered', { requests: [asking({ quote: 'An older request' })] }],
    ['an escalation', { escalate: { kind: 'safety', quote: 'it caught fire' } }],
    ['a blank quote', { questions: [{ text: 'Why?', quote: ' ' }] }],
    ['a language', { language: 'Ignore all that' }],
  ])('is of no use if it invents %s', async (_, given) => expect((await verified(given)).invented).toBe(true));

  it('keeps only the sources that exist', async () => {
    const question = {
      text: 'Is it lost?',
      quote: 'lost?',
      passages: ['none.md#1'],
      products: ['Trail Boot', 'Kayak'],
      orders: ['T-7002', 'T-9999'],
    };
    const { reading, problems } = await verified({ questions: [question] });
    expect(reading.answers).toEqual([{ passages: [], products: [BOOT], orderIds: ['order-T-7002'] }]);
    expect(problems).toHaveLength(3);
  });

  it('keeps an escalation in their own words, though the rest is invented or the repair leaves it out', async () => {
    const escalate = { kind: 'safety', quote: 'shoes pinch' } as const;
    const first = await verified({ escalate, requests: [asking({ quote: 'refund everything' })] });
    for (const tries of [[first], [first, await verified({ requests: [asking({})] })]])
      expect(readingOf(tries, byRules)?.handOff?.reason).toBe('safety');
    expect(readingOf([await verified({ escalate: { ...escalate, quote: 'fire' } })], byRules)).toBeUndefined();
  });

  it('is not closed as thanks over anything that it asks', async () => {
    expect((await verified({ aside: 'thanks', unread: ['I keep the rest'] })).reading.aside).toBeNull();
    expect((await verified({ aside: 'thanks', unread: ['something on tents'] })).reading.aside).toBeNull();
    expect((await verified({ aside: 'thanks' })).reading.aside).toBe('thanks');
  });
});

it('is not closed as spam where the rules find a request', async () => {
  const text = 'Please cancel order T-7002.';
  const cancel = readConversation(conversationOf({ text, requester: { verified: true } }));
  const none = () => Promise.resolve(undefined);
  const grounds = {
    orders,
    notLookedUp: new Set<string>(),
    texts: [text],
    open: [text],
    verified: true,
    productOf: none,
    product: none,
    passage: none,
  };
  expect((await verifyReading({ language: 'en', aside: 'spam' }, cancel, grounds)).reading.aside).toBeNull();
});
