import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { daysAgo, type OrderSketch } from '../../src/demo/sample-shop.js';
import { Rehearsals } from '../../src/graph/rehearsals.js';
import { until } from '../support/fixtures.js';
import { broken, summaryOf, whereIs } from '../support/outside.js';
import { World } from '../support/world.js';

describe('a refund', () => {
  it('waits for its reviewer, is booked, and only then announced', async () => {
    const world = await World.start();
    const { order, thread, review, refund } = await world.waitingRefund();
    expect(review).toMatchObject({
      actions: [{ type: 'refund', orderNumber: order.number, amount: 3200, currency: 'USD', rule: 'refund' }],
      draft: expect.stringMatching(/^Hi Wren,[^]*\$32\.00/),
      facts: expect.arrayContaining([
        { name: 'amount', value: '$32.00', source: expect.stringContaining(order.number) },
      ]),
      handoff: null,
      role: 'reviewer',
    });
    expect([world.booked, world.helpdesk.events.size]).toEqual([[], 0]);

    let bookedAtReply: string[] = [];
    world.onHelpdesk = (_, answer) => ((bookedAtReply = world.booked), answer());
    expect(await world.approve(review)).toMatchObject({
      status: 'replied',
      language: 'en',
      intents: ['refund'],
      review: null,
    });
    expect(bookedAtReply).toEqual([refund]);
    expect(world.shop.booked[0]).toMatchObject({ lines: [{ id: 'line-1', quantity: 1 }], currency: 'USD' });
    const [reply] = world.received('reply', thread);
    expect(reply).toMatchObject({ text: review.draft, approvedBy: 'admin-token', ticketStatus: 'solved' });
    expect([...world.helpdesk.events.keys()]).toEqual([reply!.replyId]);
  });

  it('can be sent in other words, redrafted or rejected', async () => {
    const world = await World.start();
    const { thread, review, id } = await world.waitingRefund();
    await world.decide(review, 'redraft', { instruction: 'Shorter.' }).expect(200);
    const second = (await world.settled(id)).review!;
    expect(second.warnings).toEqual([expect.stringContaining('cannot follow the instruction')]);
    expect((await world.decide(review).expect(409)).body.detail).toContain('asked for another draft');
    await world.approve(second, { text: 'Refunded, Wren. {{statement_1}} 🙂' });
    expect(world.received('reply', thread).map(({ text }) => text)).toEqual(['Refunded, Wren. {{statement_1}} 🙂']);

    const other = await world.waitingRefund();
    await world.decide(other.review, 'reject', { reason: 'Ask for a photo.' }).expect(200);
    expect(await world.settled(other.id)).toMatchObject({ status: 'handed_off', reason: 'rejected' });
    expect(await world.handOffs(other.thread)).toMatchObject([
      { summary: expect.stringContaining('Ask for a photo.') },
    ]);
    expect(world.booked).toHaveLength(1);
  });

  it('is replayed from its record, with the shop gone', async () => {
    const world = await World.start();
    const { review, id } = await world.waitingRefund();
    world.onShop = () => [500];
    const { events } = (await world.get(`/v1/tickets/${id}/trace`)).body;
    const { same, now } = await world.service.app.get(Rehearsals).compare(events[0].runId);
    expect([same, now.state.draft]).toEqual([true, expect.objectContaining({ text: review.draft })]);
  });
});

const parcel = (more: object) => ({
  shipments: [{ trackingNumber: 'PW1', status: 'in_transit' as const, events: [], ...more }],
});
const earlier = (type: string, more: object = {}) => ({
  actions: [{ id: 'a', type, status: 'succeeded' as const, createdAt: daysAgo(1), ...more }],
});
const one = (paid: number, more: object = {}) => ({ lines: [{ name: 'Teapot', paid, ...more }] });
const teapot = { lines: [{ id: 'line-1', quantity: 1 }], amount: 3200 };
const CRACKED = 'The teapot in order N came cracked.';

/** The order, what is written about it, and then the rule, the actions, the hand-off and words of the draft. */
const POLICY: [
  Partial<OrderSketch>,
  string,
  { rule: string; actions?: string[]; handoff?: string; says?: string; role?: string },
][] = [
  [{}, 'N', { rule: 'which-wish', says: 'What would you like' }],
  [{}, 'Something in order N is damaged.', { rule: 'which-item', says: 'Ceramic teapot and Saucer' }],
  [earlier('refund', teapot), CRACKED, { rule: 'already-done', says: 'A refund of $32.00' }],
  [
    earlier('start_return', teapot),
    'Where is my refund for order N?',
    { rule: 'already-done', says: 'A return of $32.00' },
  ],
  [
    earlier('refund', teapot),
    'The teapot and the saucer in order N are broken.',
    { rule: 'refund', actions: ['refund N 900'] },
  ],
  [earlier('refund', { ...teapot, status: 'failed' }), CRACKED, { rule: 'refund', actions: ['refund N 3200'] }],
  [{}, 'Where is my refund for order N?', { rule: 'no-such-refund', handoff: 'refund_not_found' }],
  [{}, 'I want to exchange the teapot in order N.', { rule: 'not-in-catalogue', handoff: 'not_in_catalogue' }],
  [{ status: 'pending' }, 'Please change the address on order N.', { rule: 'which-address' }],
  [
    { status: 'pending' },
    'Please cancel the saucer in order N.',
    { rule: 'cancel-part', actions: ['remove_lines N 900'] },
  ],
  [{ status: 'pending', paid: 0 }, 'Please cancel order N.', { rule: 'not-paid', handoff: 'not_paid' }],
  [{}, 'I never received order N. I want a refund.', { rule: 'not-received', handoff: 'contradicts_record' }],
  [{ status: 'shipped' }, CRACKED, { rule: 'not-yet-delivered', handoff: 'contradicts_record' }],
  [
    { status: 'shipped', ...parcel({ status: 'exception' }) },
    'Where is order N?',
    { rule: 'shipment-exception', handoff: 'shipment_exception' },
  ],
  [
    { status: 'shipped', ...one(900, { status: 'delivered' }) },
    CRACKED,
    { rule: 'no-delivery-date', handoff: 'no_delivery_date' },
  ],
  [
    { status: 'shipped', ...one(900, { status: 'delivered', deliveredAt: daysAgo(1) }) },
    CRACKED,
    { rule: 'refund', actions: ['refund N 900'] },
  ],
  [
    { status: 'pending', shippingPaid: 400, refunded: 500 },
    'Cancel order N.',
    { rule: 'cancel', actions: ['cancel_order N 4000'], says: '$40.00' },
  ],
  [{ status: 'shipped' }, 'Please cancel order N.', { rule: 'on-its-way', handoff: 'in_transit' }],
  [one(5000), CRACKED, { rule: 'refund', actions: ['refund N 5000'] }],
  [one(5001), CRACKED, { rule: 'return', actions: ['start_return N 5001'], says: '$50.01' }],
  [{ ...one(3200), shippingPaid: 400 }, CRACKED, { rule: 'refund', actions: ['refund N 3600'] }],
  [{ ...one(3200), currency: 'JPY' }, CRACKED, { rule: 'refund', actions: ['refund N 3200'], says: '¥3,200' }],
  [
    { ...one(3205), currency: 'KWD' },
    CRACKED,
    { rule: 'return', actions: ['start_return N 3205'], says: '3.205', role: 'lead' },
  ],
  [
    one(1000, { quantity: 3 }),
    'Two of the teapots in order N are cracked.',
    { rule: 'refund', actions: ['refund N 666'] },
  ],
  [
    {
      lines: [
        { name: 'Teapot', paid: 60_000 },
        { name: 'Saucer', paid: 900 },
      ],
    },
    'The teapot is missing from order N.',
    { rule: 'refund', actions: ['refund N 60000'], role: 'lead' },
  ],
  [
    { deliveredAt: daysAgo(30.5) },
    'I would like to return the saucer from order N.',
    { rule: 'return', actions: ['start_return N 900'] },
  ],
  [{ deliveredAt: daysAgo(31.1) }, CRACKED, { rule: 'warranty', handoff: 'warranty', says: 'within 30 days' }],
  [{ deliveredAt: daysAgo(31.1) }, 'I want to return order N.', { rule: 'too-late', says: 'within 30 days' }],
  [{ status: 'pending', placedAt: daysAgo(8) }, 'Where is order N?', { rule: 'expedite', actions: ['expedite N'] }],
  [
    { status: 'shipped', ...parcel({ estimatedAt: daysAgo(1) }) },
    'Where is order N?',
    { rule: 'expedite', actions: ['expedite N'] },
  ],
  [
    { status: 'pending', placedAt: daysAgo(8), ...earlier('expedite') },
    'Where is order N?',
    { rule: 'still-late', handoff: 'late_shipment' },
  ],
  [
    { status: 'pending', placedAt: daysAgo(8) },
    'Where is order N? Please cancel it.',
    { rule: 'cancel', actions: ['cancel_order N 4100'] },
  ],
  [{ status: 'shipped' }, 'Where is order N?', { rule: 'where', says: 'Parcelway tracking number is PW' }],
  [{ status: 'cancelled' }, 'Where is my refund for order N?', { rule: 'no-such-refund', handoff: 'refund_not_found' }],
  [
    earlier('refund', teapot),
    'Where is my refund for order N? Also the saucer is broken, please refund the saucer.',
    { rule: 'earlier-refund-and-more', handoff: 'further_claim' },
  ],
  [{ ...earlier('refund', { amount: 3200 }), refunded: 3200 }, CRACKED, { rule: 'refund', handoff: 'maybe_refunded' }],
  [
    { status: 'shipped', ...parcel({ status: 'delivered' }) },
    'I never received order N.',
    { rule: 'not-received', handoff: 'contradicts_record' },
  ],
  [
    { status: 'pending', placedAt: daysAgo(8), paid: 0 },
    'Where is order N?',
    { rule: 'still-late', handoff: 'late_shipment' },
  ],
  [
    { status: 'pending', placedAt: daysAgo(8), ...earlier('cancel_order', { amount: 4100, status: 'pending' }) },
    'Where is order N?',
    { rule: 'already-done' },
  ],
  [
    {
      status: 'shipped',
      ...earlier('start_return', teapot),
      lines: [
        { name: 'Teapot', paid: 3200, status: 'delivered' },
        { name: 'Saucer', paid: 900, status: 'pending' },
      ],
    },
    'Please cancel the saucer in order N.',
    { rule: 'cancel', handoff: 'partial_cancellation' },
  ],
  [{ status: 'cancelled' }, 'Where is order N?', { rule: 'cancelled', says: 'has been cancelled' }],
];

describe('the default policy', () => {
  it('decides each situation of its table', async () => {
    const world = await World.start();
    await Promise.all(
      POLICY.map(async ([sketch, text, { rule, actions = [], handoff = null, says = '', role = 'reviewer' }]) => {
        const order = world.order(sketch);
        const review = await world.review(world.thread(order), text.replace(/\bN\b/, order.number));
        const proposed = summaryOf(review.actions).map((each) => each.replace(order.number, 'N'));
        expect.soft({ ...review, actions: proposed }, text).toMatchObject({ rules: [rule], actions, handoff, role });
        expect.soft(review.draft, text).toContain(says);
      }),
    );
  });

  it('does not propose to expedite where the shop cannot', async () => {
    const world = await World.start({ settings: { shop: { actions: ['cancel_order'] } } });
    const late = world.order({ status: 'pending', placedAt: daysAgo(9) });
    expect(await world.review(world.thread(late), whereIs(late))).toMatchObject({
      actions: [],
      handoff: 'late_shipment',
    });
  });

  it('never tells a customer that a parcel with no tracking is on its way, or has been delivered', async () => {
    const world = await World.start();
    const untracked = (days: number, sketch: object) =>
      world.order({
        placedAt: daysAgo(days + 1),
        shipments: [{ trackingNumber: '', status: 'unknown', shippedAt: daysAgo(days), events: [] }],
        ...sketch,
      });
    const sent = untracked(6, { status: 'shipped' });
    const assumed = untracked(12, { deliveryAssumed: true });
    const old = untracked(90, { deliveryAssumed: true, deliveredAt: daysAgo(80) });
    for (const [order, text, said] of [
      [sent, whereIs(sent), /was sent on .+\. We have no tracking updates/],
      [assumed, whereIs(assumed), /was sent on .+\. We have no tracking updates/],
      [assumed, `Order ${assumed.number} never arrived.`, /as sent on/],
      [assumed, `订单${assumed.number}到哪里了？`, /发出，暂无物流跟踪信息/],
      [old, broken(old), /has been sent\.\s+A colleague will/],
    ] as const) {
      const { draft } = await world.review(world.thread(order), text);
      expect(draft).toMatch(said);
      expect(draft).not.toMatch(/on its way|delivered|送达|运送中/);
    }
    expect(await world.review(world.thread(assumed), broken(assumed))).toMatchObject({
      actions: [{ type: 'refund', amount: 3200 }],
      warnings: [expect.stringContaining('Its delivery is assumed')],
    });
  });

  it("can be given a shop's own rule, which still cannot act for an unverified requester", async () => {
    const own = `rules:
  - { id: gifts, when: "'gift' in items.tags && requester.earlierClaims == 0", action: refund }
`;
    const policy = fs.readFileSync('config/policy.yaml', 'utf8').replace('rules:\n', own);
    const world = await World.start({ config: { 'policy.yaml': policy } });
    const order = world.order(one(9900, { tags: ['gift'] }));
    expect((await world.review(world.thread(order), broken(order))).actions).toMatchObject([
      { rule: 'gifts', amount: 9900 },
    ]);
    expect(await world.review(world.thread(order, { verified: false }), broken(order))).toMatchObject({
      actions: [],
      handoff: 'unverified',
    });
  });
});

describe('a ticket', () => {
  it('with several intents and orders gets one reply, and a colleague for what is left', async () => {
    const world = await World.start();
    const first = world.order();
    const second = world.order({ status: 'shipped', customer: first.customer, lines: [{ name: 'Rug', paid: 100 }] });
    const thread = world.thread(first);
    const text = `${broken(first)} ${whereIs(second)} How long is the warranty? Do you have a showroom in Oslo?`;
    const { review, intents, orderNumbers } = await world.ask(thread, text);
    expect([intents, orderNumbers]).toEqual([
      ['refund', 'logistics', 'faq'],
      [first.number, second.number],
    ]);
    expect(review!.draft).toMatch(/\$32\.00[^]*PW\d+[^]*2 years[^]*A colleague will look into the rest/);

    expect(await world.approve(review!)).toMatchObject({ status: 'handed_off', reason: 'no_answer' });
    expect(await world.handOffs(thread)).toMatchObject([{ summary: expect.stringContaining('showroom') }]);
    expect(world.received('reply', thread)).toMatchObject([{ ticketStatus: 'open' }]);
  });

  it('in Chinese is answered in Chinese', async () => {
    const world = await World.start();
    const order = world.order({
      currency: 'CNY',
      lines: [
        { name: '玻璃花瓶', paid: 12_800 },
        { name: '蜡烛', paid: 900 },
      ],
    });
    const thread = world.thread(order, { name: '林小岚' });
    const ticket = await world.ask(thread, `订单${order.number}里的花瓶碎了，请退款。另外，怎么开发票？`);
    expect(ticket).toMatchObject({ language: 'zh', review: { actions: [{ amount: 12_800 }] } });
    expect(ticket.review!.draft).toMatch(/^林小岚，您好！[^]*¥128\.00[^]*电子发票/);
    expect(ticket.review!.draft).not.toMatch(/[a-z]{2}/);
  });

  it("that complains is acknowledged, then handed off with the customer's history", async () => {
    const world = await World.start();
    const order = world.order();
    const complaint = 'I want to complain, your driver was rude.';
    await world.review(world.thread(order), complaint);
    const thread = world.thread(order);
    expect(await world.approve(await world.review(thread, complaint))).toMatchObject({
      status: 'handed_off',
      reason: 'complaint',
    });
    expect((await world.handOffs(thread))[0]!.summary).toMatch(/high severity[^]*complaints: 1/);
  });

  it('with a threat is handed off at once, and acknowledged if the operator says so and the requester is verified', async () => {
    const world = await World.start({ settings: { tickets: { acknowledgement: { en: 'We are on it.' } } } });
    const order = world.order();
    const [known, stranger] = [world.thread(order), world.thread(order, { verified: false })];
    for (const thread of [stranger, known]) {
      expect(await world.ask(thread, `${broken(order)} Or my lawyer will call.`)).toMatchObject({
        status: 'handed_off',
        reason: 'legal_threat',
      });
      await world.handOffs(thread);
    }
    await until(() => world.received('reply', known).length);
    expect(world.received('reply', known)).toMatchObject([{ text: 'We are on it.', approvedBy: 'rule:hand-off' }]);
    expect([world.received('reply', stranger), world.booked]).toEqual([[], []]);
  });
});

describe('whose order it is', () => {
  it("makes someone else's the same as none, and nothing of it is stored", async () => {
    const world = await World.start();
    const theirs = world.order({ status: 'shipped', lines: [{ name: 'Walnut clock', paid: 100 }] });
    const outcome = async (number: string) => {
      const { status, orderNumbers, review } = await world.ask(world.thread(), `Where is order ${number}?`);
      return [status, orderNumbers, review?.rules, review?.draft.replace(number, 'N')];
    };
    expect(await outcome(theirs.number)).toEqual(await outcome('K-9999'));
    expect(await world.dump()).not.toMatch(/Walnut|buyer5001/);
  });

  it('gives an unverified requester the status of a quoted order, and nothing else', async () => {
    const world = await World.start();
    const order = world.order({ status: 'shipped' });
    const ask = (text: string) => world.review(world.thread(order, { verified: false }), text);
    const reviews = [await ask(whereIs(order)), await ask(broken(order))];
    expect(reviews.map(({ handoff }) => handoff)).toEqual([null, 'unverified']);
    for (const { draft, actions } of reviews) {
      expect(draft).toContain('is on its way');
      expect([draft.match(/PW|Parcelway|teapot|\$/), actions]).toEqual([null, []]);
    }
    expect((await ask('Where is my order?')).draft).not.toContain(order.number);
    expect((await ask(`Where is parcel ${order.shipments[0]!.trackingNumber}?`)).draft).not.toContain(order.number);
  });
});
