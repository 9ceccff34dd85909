import { describe, expect, it } from 'vitest';
import type { SampleOrder } from '../../src/demo/sample-shop.js';
import type { ReviewView } from '../../src/features/desk/views.js';
import { Forgetting } from '../../src/features/privacy/forgetting.js';
import type { Holdings } from '../../src/features/privacy/forgetting.js';
import { Database } from '../../src/platform/database/database.js';
import { CHANGES, NEW_ADDRESS, NEW_STREET } from '../support/changes.js';
import type { ChangeName } from '../support/changes.js';
import { listen, until } from '../support/fixtures.js';
import { query } from '../support/postgres.js';
import { World } from '../support/world.js';
import type { WorldOptions } from '../support/world.js';

const start = (settings?: WorldOptions['settings']) => World.start({ fullShop: true, settings });
const sql = (world: World, text: string) => query(world.environment.DATABASE_URL!, text);
const NAMES = Object.keys(CHANGES) as ChangeName[];

async function waiting(world: World, name: ChangeName, proven = true) {
  const change = CHANGES[name];
  const order = world.orderOf(change.variants, { status: change.status });
  const thread = world.thread(order, { proven });
  const review = await world.review(thread, change.text(order.number));
  return { ...change, order, thread, review, reply: () => world.received('reply', thread).at(-1)?.text };
}

describe('each new action', () => {
  it('is booked once, as it was shown, however often it is approved or asked for', async () => {
    const world = await start();
    for (const name of NAMES) {
      const { order, review, action, facts, text, reply } = await waiting(world, name);
      expect([review.actions, order.actions], name).toMatchObject([[action], []]);
      const answers = await Promise.all([world.decide(review), world.decide(review)]);
      expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
      expect(await world.settled(review.ticketId), name).toMatchObject({ status: 'replied' });
      expect(order.actions, name).toMatchObject([action]);
      for (const fact of facts) expect(reply(), name).toContain(fact);
      const again = await world.ask(world.thread(order, { proven: true }), text(order.number));
      expect(again.review?.actions ?? [], name).toEqual([]);
    }
  });

  it('is read back after a lost answer, in a shop that would book a repeat', async () => {
    const world = await start({ shop: { idempotencyWindow: 0 } });
    world.shop.honoursKeys = false;
    world.onShop = (call, answer) => (call.method === 'POST' ? (answer(), 'drop') : answer());
    for (const name of NAMES) {
      const { order, review, action, reply } = await waiting(world, name);
      expect(await world.approve(review), name).toMatchObject({ status: 'replied' });
      expect(order.actions, name).toMatchObject([action]);
      expect(reply()!.includes('/pay/'), name).toBe('due' in action);
      expect(reply()!.includes('/labels/'), name).toBe(['exchange', 'start_return'].includes(action.type));
    }
  });

  it("is a person's task in a shop that does not list it, and that shop is sent nothing", async () => {
    const world = await start({ shop: { actions: ['cancel_order', 'refund', 'start_return', 'expedite'] } });
    for (const name of NAMES) {
      const { review, action, reply } = await waiting(world, name);
      expect(review, name).toMatchObject({ actions: [{ ...action, manual: true }], enclosures: [] });
      const { id, tasks } = await world.approve(review);
      expect([tasks, reply()], name).toMatchObject([[action], undefined]);
      await world.post(`/v1/tickets/${id}/tasks/${tasks[0]!.id}`, { done: true }).expect(200);
      await world.settled(id);
      expect(reply(), name).toBe(review.draft);
    }
    expect(world.booked).toEqual([]);
  });
});

describe('an approval lapses', () => {
  const ship = (_: World, order: SampleOrder) => void (order.status = 'shipped');
  const sellOut = (id: string) => (world: World) => void (world.shop.products.variant(id)!.available = false);
  const reprice = (id: string) => (world: World) => void (world.shop.products.variant(id)!.price! += 500);

  it.each([
    ['change_address', 'the order ships', ship, 'is now shipped'],
    ['remove_lines', 'the order ships', ship, 'is now shipped'],
    ['change_variant', 'the order ships', ship, 'is now shipped'],
    ['change_variant', 'the variant sells out', sellOut('blanket-small'), 'sold out'],
    ['change_variant', 'the old price moves', reprice('blanket-medium'), 'price'],
    ['exchange', 'the variant sells out', sellOut('blanket-large'), 'sold out'],
    ['exchange', 'the new price moves', reprice('blanket-large'), 'price'],
    ['exchange', 'the product is gone', (world: World) => void world.shop.products.delete('blanket'), 'gone'],
    ['replace', 'the goods sell out', sellOut('teapot'), 'sold out'],
  ] as const)('for %s when %s', async (name, _, happen, cause) => {
    const world = await start();
    const { order, review, reply } = await waiting(world, name);
    happen(world, order);
    const ticket = await world.approve(review);
    expect([world.booked, reply()]).toEqual([[], undefined]);
    expect(ticket.review!.warnings.join()).toContain(cause);
    expect(ticket.review!.actions).not.toEqual(review.actions);
  });
});

describe.each(['replace', 'store_credit'] as const)('%s', (name) => {
  it('counts toward the daily cap, also once its ticket is erased', async () => {
    const world = await start({ tickets: { dailyRefundCap: { USD: 50 } } });
    const first = await waiting(world, name);
    await world.approve(first.review);
    await forget(world, first.order);
    const { review } = await world.waitingRefund();
    expect(await world.approve(review)).toMatchObject({ reason: 'daily_cap' });
    expect(await world.approve((await waiting(world, name)).review)).toMatchObject({ reason: 'daily_cap' });
    expect(world.booked).toHaveLength(1);
  });

  it("counts toward the lead's limit, and not as money refunded", async () => {
    const world = await start();
    const order = world.order({ lines: ['Teapot', 'Kettle', 'Tray'].map((item) => ({ name: item, paid: 30_000 })) });
    for (const line of order.lines) Object.assign(line, { productId: 'teapot', variantId: 'teapot' });
    const wish = name === 'replace' ? 'Please send a replacement.' : "I'd like store credit.";
    const ask = (item: string) =>
      world.review(world.thread(order), `The ${item} is missing from order ${order.number}. ${wish}`);
    const first = await ask('teapot');
    await world.approve(first);
    expect([first, await ask('kettle')]).toMatchObject([
      { role: 'reviewer', actions: [{ type: name }] },
      { role: 'lead', actions: [{ type: name }] },
    ]);
    expect((await world.get('/v1/insights').expect(200)).body.refunded).toEqual([]);
  });
});

describe('several actions on one order', () => {
  async function both(world: World) {
    const order = world.orderOf(CHANGES.remove_lines.variants, { status: 'pending' });
    const thread = world.thread(order, { proven: true });
    const text = `${CHANGES.remove_lines.text(order.number)} ${CHANGES.change_address.text(order.number)}`;
    return { order, thread, review: await world.review(thread, text) };
  }

  it('run with the address first, and none ends the approval of the next', async () => {
    const world = await start();
    const { order, review } = await both(world);
    expect(await world.approve(review)).toMatchObject({ status: 'replied' });
    expect(world.booked).toEqual([`change_address ${order.number}`, `remove_lines ${order.number} 1400`]);
  });

  it('stop at an address that the shop refuses, and staff get its reason', async () => {
    const world = await start();
    const { thread, review } = await both(world);
    world.onShop = (call, answer) => (call.method === 'POST' ? [422, { message: 'No such street.' }] : answer());
    expect(await world.approve(review)).toMatchObject({ reason: 'action_declined' });
    expect(await world.handOffs(thread)).toMatchObject([{ summary: expect.stringContaining('No such street.') }]);
    expect([world.booked, world.received('reply', thread)]).toEqual([[], []]);
  });

  it('hold the reply when the second fails, and the next draft says what was done', async () => {
    const world = await start();
    const { order, thread, review } = await both(world);
    world.onShop = (call, answer) => (call.body.includes('remove_lines') ? [422, { message: 'Packed.' }] : answer());
    expect(await world.approve(review)).toMatchObject({ reason: 'action_declined' });
    expect(world.received('reply', thread)).toEqual([]);
    expect(await world.handOffs(thread)).toMatchObject([{ summary: expect.stringContaining('change_address') }]);

    await world.post(`/v1/tickets/${review.ticketId}/resume`).expect(200);
    const next = (await world.settled(review.ticketId)).review!;
    expect(next.actions).toMatchObject([{ type: 'remove_lines' }]);
    expect(next.draft).toContain(`Order ${order.number} is already going to ${NEW_STREET}`);
  });
});

describe('what the shop gives in its answer', () => {
  const returning = (order: SampleOrder) => `I'd like to return the teapot from order ${order.number}.`;

  it('goes into the one reply, before the sign-off, and its echo is known', async () => {
    const world = await start();
    const order = world.order();
    const thread = world.thread(order);
    const review = await world.review(thread, returning(order));
    expect(review.enclosures.map(({ field }) => field)).toEqual(['labelUrl', 'instructions']);
    await world.approve(review, { text: review.draft.replace('Hi', 'Hello') });

    const [reply, ...others] = world.received('reply', thread);
    const { labelUrl, instructions } = order.actions[0]!;
    expect(others).toEqual([]);
    expect(reply).not.toHaveProperty('enclosures');
    expect(reply!.text).toMatch(/^Hello/);
    expect(reply!.text).toContain(`Your return label for order ${order.number}:\n${labelUrl}\n\n`);
    expect(reply!.text).toContain(`${instructions}\n\nBest regards,`);
    expect(await sql(world, `select text from messages where kind = 'reply'`)).toEqual([{ text: reply!.text }]);
    expect(await world.ask(thread, reply!.text, { author: 'agent' })).toMatchObject({ status: 'replied' });
  });

  it("is led in by the customer's language", async () => {
    const world = await start();
    const order = world.order({ lines: [{ name: '花瓶', paid: 3200 }] });
    const thread = world.thread(order);
    await world.approve(await world.review(thread, `订单${order.number}的花瓶我要退货。`));
    expect(world.received('reply', thread)[0]!.text).toContain(`的退货面单：\n${order.actions[0]!.labelUrl}`);
  });

  it('stays as it was sent when the shop changes a pending action afterwards', async () => {
    const world = await start();
    world.onShop = (call, answer) => {
      const given = answer();
      if (call.method === 'POST') order.actions[0]!.status = 'pending';
      return given;
    };
    const order = world.order();
    const thread = world.thread(order);
    await world.approve(await world.review(thread, returning(order)));
    Object.assign(order.actions[0]!, { status: 'succeeded', labelUrl: 'https://shop.example/another' });
    await until(() => world.isIdle());
    const { text } = world.received('reply', thread)[0]!;
    expect(await world.ask(thread, text, { author: 'agent' })).toMatchObject({ status: 'replied' });
  });

  it('goes into the next reply, when a new message has overtaken its own', async () => {
    const world = await start();
    const order = world.order();
    const thread = world.thread(order);
    const review = await world.review(thread, returning(order));
    world.onShop = async (call, answer) => {
      if (call.method === 'POST') await world.write(thread, 'Also, do you ship to Canada?');
      return answer();
    };
    await world.approve((await world.approve(review)).review!);
    expect(world.received('reply', thread)).toMatchObject([
      { text: expect.stringContaining(order.actions[0]!.labelUrl!) },
    ]);
  });
});

describe('a review that races the warehouse', () => {
  async function aged(world: World) {
    const { review: routine } = await world.waitingRefund();
    const racing: ReviewView[] = [];
    for (const text of ['Please cancel order %.', 'Please add a saucer to order %.']) {
      const order = world.order({ status: 'pending' });
      racing.push(await world.review(world.thread(order), text.replace('%', order.number)));
    }
    await world.service.app.get(Database).transaction(async (tx) => {
      await tx.query(`set local session_replication_role = replica`);
      await tx.query(`update approvals set created_at = now() - interval '16 minutes'`);
    });
    const isOverdue = async ({ id }: ReviewView) => (await world.get(`/v1/reviews/${id}`)).body.overdue as boolean;
    return { routine, racing, isOverdue };
  }

  it('is at the top of the queue and overdue after 15 minutes, be it an action or a hand-off', async () => {
    const world = await start();
    const { routine, racing, isOverdue } = await aged(world);
    expect(racing).toMatchObject([{ actions: [{ type: 'cancel_order' }] }, { handoff: 'change_requested' }]);
    const { items } = (await world.get('/v1/tickets?list=queue')).body;
    expect(items).toMatchObject([...racing, routine].map(({ ticketId }) => ({ id: ticketId })));
    for (const review of racing) await until(() => isOverdue(review));
    expect(await isOverdue(routine)).toBe(false);
  });
});

describe('the one-time code', () => {
  const codeIn = (text = '') => /code: (\d{8})/.exec(text)![1]!;

  async function challenged(world: World) {
    const asked = await waiting(world, 'change_address', false);
    expect(asked.review.actions).toEqual([]);
    await world.approve(asked.review);
    const actionsAfter = async (text: string) => (await world.ask(asked.thread, text)).review?.actions ?? [];
    return { ...asked, code: codeIn(asked.reply()), actionsAfter };
  }

  it('proves the requester, and reaches no model', async () => {
    const prompts: string[] = [];
    const model = {
      model: 'any',
      apiKey: 'none',
      baseUrl: await listen(({ body }) => (prompts.push(body.toString()), [400])),
    };
    const world = await start({ models: { triage: model, draft: model } });
    const { code, action, actionsAfter } = await challenged(world);
    const before = prompts.length;
    expect(await actionsAfter(`The code is ${code}`)).toMatchObject([action]);
    expect(prompts.length).toBeGreaterThan(before);
    expect(prompts.filter((prompt) => prompt.includes(code))).toEqual([]);
  });

  it("is not sent where the reply would not reach the order's address", async () => {
    const world = await start();
    const order = world.order({ status: 'pending' });
    for (const requester of [{ email: 'else@example.com', customerId: order.customer.id }, { verified: false }]) {
      const review = await world.review(world.thread(order, requester), CHANGES.change_address.text(order.number));
      expect(review).toMatchObject({ actions: [], handoff: expect.stringMatching(/^(unproven|unverified)$/) });
      expect(review.draft).not.toMatch(/\d{8}/);
    }
  });

  it('expires', async () => {
    const world = await start();
    const { code, actionsAfter } = await challenged(world);
    const sentAt = new Date(Date.now() - 2.1 * 3_600_000).toISOString();
    await sql(world, `update tickets set memory = jsonb_set(memory, '{earlier,sentCode,sentAt}', '"${sentAt}"')`);
    expect(await actionsAfter(code)).toEqual([]);
  });

  it('allows three tries', async () => {
    const world = await start();
    for (const [wrong, proposed] of [
      [2, 1],
      [3, 0],
    ] as const) {
      const { code, actionsAfter } = await challenged(world);
      for (let n = 1; n <= wrong; n++) expect(await actionsAfter(`0000000${n}`)).toEqual([]);
      expect(await actionsAfter(code)).toHaveLength(proposed);
    }
  });

  it('is not answered by a mail that only quotes ours', async () => {
    const world = await start();
    const { reply, actionsAfter } = await challenged(world);
    expect(await actionsAfter(`Yes?\n\nOn Monday, Support wrote:\n${reply()!.replace(/^/gm, '> ')}`)).toEqual([]);
    const unmarked = await challenged(world);
    expect(await unmarked.actionsAfter(`Yes?\n\n-----Original Message-----\n${unmarked.reply()}`)).toEqual([]);
  });

  it('proves no other address that a forged mail has slipped in', async () => {
    const world = await start();
    const { order, code, actionsAfter } = await challenged(world);
    const forged = CHANGES.change_address.text(order.number).replace(NEW_STREET, '9 Crook Lane');
    expect(await actionsAfter(forged)).toEqual([]);
    expect(JSON.stringify(await actionsAfter(code))).not.toContain('Crook');
  });

  it('is needed for a manual task too', async () => {
    const world = await start({ shop: { actions: [] } });
    const { review, code, actionsAfter } = await challenged(world);
    expect(await world.ticket(review.ticketId)).toMatchObject({ tasks: [] });
    expect(await actionsAfter(code)).toMatchObject([{ address: NEW_ADDRESS, manual: true }]);
  });

  it('is masked in the audit export with the address, and erased with it and the variants', async () => {
    const world = await start();
    const { order, thread, code } = await challenged(world);
    await world.approve(await world.review(thread, code));
    const exchanged = await waiting(world, 'exchange');
    await world.approve(exchanged.review);
    const personal = new RegExp(`${code}|Quarry|Alder|${NEW_ADDRESS.postalCode}\\b(?!-)`);
    const { text: exported } = await world.get('/v1/audit.csv').expect(200);
    expect(exported).toContain('change_address');
    expect(exported).not.toMatch(personal);

    for (const theirs of [order, exchanged.order]) await forget(world, theirs);
    const left = await world.dump([
      'tickets',
      'messages',
      'runs',
      'checkpoints',
      'approvals',
      'ledger',
      'journal',
      'payloads',
      'customer_facts',
    ]);
    expect(left).toContain('change_address');
    expect(
      left.match(new RegExp(`.{0,80}(${code}|Quarry|Alder|Salem|Large|blanket-large|/labels/).{0,40}`)),
    ).toBeNull();
  });
});

async function forget(world: World, { customer }: SampleOrder) {
  const forgetting = world.service.app.get(Forgetting);
  const { tickets } = (await forgetting.find([{ kind: 'email', value: customer.email! }])) as Holdings;
  expect(await forgetting.erase(tickets, 'test')).toMatchObject([{ obstacle: undefined }]);
}
