import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import type { TicketRow } from '../../src/features/desk/ticket-list.js';
import { corrected } from '../support/changing.js';
import { broken, summaryOf, whereIs } from '../support/outside.js';
import { World } from '../support/world.js';

async function listed(world: World, query: string): Promise<string[]> {
  const ids: string[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page: { items: TicketRow[]; next: string | null } = (
      await world.get(`/v1/tickets?limit=2&${query}${cursor && `&cursor=${cursor}`}`).expect(200)
    ).body;
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.next;
  }
  return ids;
}

it('lists by priority and age, keeps a place through a redraft, and filters and searches', async () => {
  const world = await World.start();
  const [old, young] = [await world.waitingRefund(), await world.waitingRefund()];
  const question = await world.ask(
    { ...world.thread(undefined, { name: "Dara O'Neill", phone: '+1 202 555 0114' }), id: 'T-77' },
    'How long is the warranty?',
  );
  const unshipped = world.order({ status: 'pending' });
  const cancel = await world.ask(world.thread(unshipped), `Please cancel order ${unshipped.number}.`);
  const threat = await world.ask(world.thread(), 'I will sue you.');
  await world.decide(old.review, 'redraft', { instruction: 'Again.' }).then(() => world.settled(old.id));

  expect(await listed(world, 'list=queue')).toEqual([cancel.id, old.id, young.id, question.id]);
  expect(await listed(world, 'list=all')).toEqual([threat.id, cancel.id, question.id, young.id, old.id]);
  expect(await listed(world, 'list=handoffs')).toEqual([threat.id]);
  expect(await listed(world, 'list=queue&only=replies&intent=faq&language=en')).toEqual([question.id]);
  expect((await world.get('/v1/counts')).body).toEqual({ queue: 4, handoffs: 1, shadow: false });

  const search = (words: string) => listed(world, `search=${encodeURIComponent(words)}`);
  for (const words of ['t-77', "o'nei DARA", '1202555', question.id])
    expect(await search(words), words).toEqual([question.id]);
  for (const words of [`#${young.order.number}`, 'k5002', '5002', 'Buyer5002@'])
    expect(await search(words), words).toEqual([young.id]);
  const { id } = await world.ask(world.thread(undefined, { name: '林小岚' }), '你好');
  expect([await search('林小'), await search('小岚')]).toEqual([[id], [id]]);
  expect(await search(`' | !a:* \\ &`)).toEqual([]);
});

describe("a reviewer's correction", () => {
  it('of the lines has the policy and the amount worked out again, and outlasts a message that asks for nothing else', async () => {
    const world = await World.start();
    const order = world.order({
      lines: [
        { name: 'Teapot', paid: 3200 },
        { name: 'Cup', paid: 3000, quantity: 3 },
      ],
    });
    const thread = world.thread(order);
    const lines = (quantity: number) => ({
      orderNumber: order.number,
      action: 0,
      lines: [
        { id: 'line-1', quantity: 1 },
        { id: 'line-2', quantity },
      ],
    });
    const first = await world.review(thread, broken(order));
    await world.decide(first, 'lines', lines(4)).expect(400);
    const second = await corrected(world, first, 'lines', lines(1));
    expect([summaryOf(second.actions), second.draft]).toEqual([
      [`refund ${order.number} 4200`],
      expect.stringContaining('$42.00'),
    ]);
    const third = await corrected(world, second, 'lines', lines(2));
    expect(summaryOf((await corrected(world, third, 'redraft', { instruction: 'Again.' })).actions)).toEqual([
      `start_return ${order.number} 5200`,
    ]);
    await world.decide(first, 'drop', { action: 0 }).expect(409);
    expect(summaryOf((await world.review(thread, 'Thanks.')).actions)).toEqual([`start_return ${order.number} 5200`]);
  });

  it('can name the item that the draft would ask for, and can drop one of two actions', async () => {
    const world = await World.start();
    const order = world.order();
    const asking = await world.review(world.thread(order), `Something in order ${order.number} is damaged.`);
    const named = await corrected(world, asking, 'lines', {
      orderNumber: order.number,
      lines: [{ id: 'line-2', quantity: 1 }],
    });
    expect(summaryOf(named.actions)).toEqual([`refund ${order.number} 900`]);

    const other = world.order();
    const both = await world.review(
      world.thread(other),
      `The teapot in ${other.number} is cracked. I also want to return the saucer.`,
    );
    const left = await corrected(world, both, 'drop', { action: 0 });
    expect([summaryOf(left.actions), left.draft.includes('$32.00')]).toEqual([
      [`start_return ${other.number} 900`],
      false,
    ]);
  });

  it('drops only the action that is named, and the draft says which', async () => {
    const world = await World.start();
    const order = world.order();
    const text = `The teapot in ${order.number} is cracked. The saucer is missing.`;
    const left = await corrected(world, await world.review(world.thread(order), text), 'drop', { action: 1 });
    expect(summaryOf(left.actions)).toEqual([`refund ${order.number} 3200`]);
    expect(left.draft).toContain(`about the Saucer in order ${order.number}, and haven't gone ahead`);
  });

  it('of the intent keeps the quantity, and a further question', async () => {
    const world = await World.start();
    const order = world.order({ lines: [{ name: 'Glass', paid: 3000, quantity: 6 }] });
    const text = `Two of the glasses in ${order.number} were broken. Do you ship to Canada?`;
    const first = await world.review(world.thread(order), text);
    expect(summaryOf(first.actions)).toEqual([`refund ${order.number} 1000`]);
    const second = await corrected(world, first, 'correct', { wants: 'return', orderNumber: order.number });
    expect([summaryOf(second.actions), second.draft]).toEqual([
      [`start_return ${order.number} 1000`],
      expect.stringContaining('Canada'),
    ]);
  });

  it('on a ticket about several orders replaces an unknown number, and refuses to guess at more', async () => {
    const world = await World.start();
    const order = world.order();
    const unshipped = world.order({ status: 'pending', customer: order.customer });
    const first = await world.review(world.thread(order), `Please cancel K-5020. ${broken(order)}`);
    const second = await corrected(world, first, 'correct', { orderNumber: unshipped.number });
    expect(summaryOf(second.actions)).toEqual([`cancel_order ${unshipped.number} 4100`, `refund ${order.number} 3200`]);
    expect((await world.decide(second, 'correct', { wants: 'return' }).expect(400)).body.detail).toMatch(/several/);
  });

  it("of the intent or the order is followed, but never to someone else's order", async () => {
    const world = await World.start();
    const order = world.order({ status: 'pending' });
    const [own, theirs] = [
      world.order({ status: 'pending', customer: order.customer }),
      world.order({ status: 'pending' }),
    ];
    const cancel = await corrected(world, await world.review(world.thread(order), whereIs(order)), 'correct', {
      wants: 'cancel',
    });
    expect(summaryOf(cancel.actions)).toEqual([`cancel_order ${order.number} 4100`]);
    const moved = await corrected(world, cancel, 'correct', { orderNumber: `#${own.number.toLowerCase()}` });
    expect(summaryOf(moved.actions)).toEqual([`cancel_order ${own.number} 4100`]);
    expect(await corrected(world, moved, 'correct', { orderNumber: theirs.number })).toMatchObject({
      actions: [],
      rules: ['unknown-order'],
    });
  });
});

it('flags an edit that contradicts the actions or the facts, and no other', async () => {
  const world = await World.start();
  const { review, order } = await world.waitingRefund();
  const flags = async (text: string) =>
    (await world.decide(review, 'check', { text }).expect(200)).body.items.map(({ kind, words }: never) =>
      [kind, words].join(' '),
    );
  expect(await flags(`So sorry! We've refunded $32 for order ${order.number}.`)).toEqual([]);
  expect(await flags(review.draft.replace('$32.00', '$320.00'))).toEqual(['amount_missing $32.00', 'no_fact $320.00']);
  for (const wrong of ['$3200', '$3,200', '$0.32', '€32.00', '32 days'])
    expect(await flags(review.draft.replace('$32.00', wrong)), wrong).toContain('amount_missing $32.00');
  expect(await flags(`${review.draft} We will also refund the saucer.`)).toEqual(['offers_more We will also refund']);
  expect(await flags('We cannot refund the $32.00.')).toEqual(['denies_action cannot refund']);
  expect(await flags(`${review.draft} Have a voucher, by Friday.`)).toEqual(['offers_more voucher', 'no_fact friday']);
});

it('records who took a ticket, gave it back, asked for a draft or let someone in', async () => {
  const world = await World.start();
  const { token } = (await world.post('/v1/tokens', { name: 'noor', role: 'reviewer' }).expect(201)).body;
  const { id, review, thread } = await world.waitingRefund();
  const asNoor = (route: string, body?: object) => world.http.post(route).auth(token, { type: 'bearer' }).send(body);
  await asNoor(`/v1/reviews/${review.id}/redraft`, { instruction: 'Shorter.' }).expect(200);
  await asNoor(`/v1/tickets/${id}/resume`).expect(409);
  await asNoor(`/v1/tickets/${id}/stop`).expect(200);
  await asNoor(`/v1/tickets/${id}/resume`).expect(200);

  const rows = parse<Record<string, string>>((await world.get('/v1/audit.csv')).text, { bom: true, columns: true });
  expect(rows.filter(({ by }) => /^(token:|admin)/.test(by!))).toMatchObject([
    { event: 'account', status: 'added', by: 'admin-token', what: 'token:noor; reviewer' },
    { event: 'review', by: 'token:noor', note: expect.stringContaining('Shorter.') },
    { event: 'ticket', status: 'stopped', by: 'token:noor', ticket: thread.id },
    { event: 'ticket', status: 'resumed', by: 'token:noor', ticket: thread.id },
  ]);
});

it('counts what has happened, and exports it with personal data masked and formulas disarmed', async () => {
  const world = await World.start({ settings: { tickets: { timeZone: 'Asia/Shanghai' } } });
  const order = world.order();
  const thread = { ...world.thread(order), id: '@SUM(1)', subject: '=HYPERLINK("x", "Wren, 茶壶")\n+1' };
  await world.approve(await world.review(thread, broken(order)));
  await world.approve((await world.waitingRefund()).review, { text: '-2+3, call 202 555 0114' });
  await world
    .decide((await world.waitingRefund()).review, 'reject', { reason: 'No.' })
    .then(({ body }) => world.settled(body.ticketId));
  for (const text of ['Do you have a showroom in Oslo?', 'do you have a showroom in oslo'])
    await world.ask(world.thread(), text);

  const { body } = await world.get('/v1/insights?days=2').expect(200);
  expect(body).toMatchObject({
    days: [expect.any(String), expect.any(String)],
    volume: [
      { intent: 'faq', tickets: 2 },
      { intent: 'refund', tickets: 3 },
    ],
    decisions: [{ unchanged: 1, edited: 1, redone: 0, rejected: 1 }],
    handoffs: [
      { reason: 'no_answer', count: 2 },
      { reason: 'rejected', count: 1 },
    ],
    refunded: [{ currency: 'USD', amount: 6400 }],
    gaps: [{ count: 2 }],
  });

  const { text } = await world.get('/v1/audit.csv').expect('content-type', /text\/csv/);
  const rows = parse<Record<string, string>>(text, { columns: true, bom: true });
  expect(rows).toContainEqual(
    expect.objectContaining({
      ticket: "'@SUM(1)",
      event: 'write',
      status: 'succeeded',
      by: 'admin-token',
      what: expect.stringContaining('refund of $32.00'),
    }),
  );
  expect(rows[0]!.subject).toBe(`'=HYPERLINK("x", "[NAME_1], 茶壶")\n+1`);
  expect(rows.flatMap(Object.values).filter((cell: string) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
  expect(text).not.toMatch(/Wren|555 0114/);
});
