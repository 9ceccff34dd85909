import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { ELM_STREET } from '../support/changing.js';
import { explanationsOf } from '../support/explanations.js';
import { Gate } from '../support/fixtures.js';
import { photoHost, PNG } from '../support/photo.js';
import { reading, saying, ScriptedModel } from '../support/scripted-model.js';
import { World } from '../support/world.js';
import type { WorldOptions } from '../support/world.js';

const FOR_A_PERSON = 'I want to speak to a real person.';
const LONG_AGO = new Date(Date.now() - 90 * 86_400_000).toISOString();

type Sketch = Parameters<World['order']>[0];

/** A ticket that has been handed off, and a reviewer who is no lead. */
async function handedOff(world: World, sketch: Sketch = {}, requester = {}) {
  const order = world.order(sketch);
  const thread = world.thread(order, requester);
  const { id, status } = await world.ask(thread, FOR_A_PERSON);
  expect(status).toBe('handed_off');
  const name = `noor${world.shop.orders.size}`;
  const { token } = (await world.post('/v1/tokens', { name, role: 'reviewer' }).expect(201)).body;
  const asReviewer = (route: string, body?: object) =>
    world.http.post(route).auth(token, { type: 'bearer' }).send(body);
  const send = (body: object) => asReviewer(`/v1/tickets/${id}/answer`, body);
  const reviewOf = async (body: object) => (await send(body).expect(200), (await world.settled(id)).review!);
  const refund = {
    type: 'refund',
    orderNumber: order.number,
    problem: 'damaged',
    lines: [{ id: order.lines[0]!.id, quantity: 1 }],
  };
  return { order, thread, id, asReviewer, send, reviewOf, refund };
}

const unsentAnswer = async (world: World, id: string) =>
  (await world.get(`/v1/tickets/${id}/context`)).body.unsentAnswer;

async function started(options?: WorldOptions, sketch?: Sketch, requester?: object) {
  const world = await World.start(options);
  return { world, ...(await handedOff(world, sketch, requester)) };
}

describe("a person's answer", () => {
  it.each([
    ['the built-in workflows', {}],
    ['those of 0.3.0', { settings: { configDir: path.join(import.meta.dirname, '../stored/config-0.3.0') } }],
  ])('is reviewed, carried out and sent like any other, under %s', async (_, options) => {
    const { world, order, thread, id, asReviewer, reviewOf, refund } = await started(options);
    const review = await reviewOf({ text: 'I am here, {{ name }}.', actions: [refund] });
    expect(review).toMatchObject({
      role: 'reviewer',
      draftedBy: 'person',
      actions: [{ amount: 3200, rule: 'refund' }],
    });
    expect(review.draft).toMatch(/^Hi Wren,\n\nI am here, {{ name }}\.\n\n.*\$32\.00.*\n\nBest regards/s);
    expect([world.booked, world.received('reply', thread)]).toEqual([[], []]);
    await world.decide(review, 'drop', { action: 0 }).expect(409);

    await asReviewer(`/v1/reviews/${review.id}/approve`).expect(200);
    expect(await world.settled(id)).toMatchObject({ status: 'replied' });
    expect(world.booked).toEqual([`refund ${order.number} 3200`]);
    expect(world.received('reply', thread)).toMatchObject([{ text: review.draft, ticketStatus: 'solved' }]);
    expect((await explanationsOf(world, id)).at(-1)!.drafts).toMatchObject([{ by: 'person', text: review.draft }]);
    const { items } = (await world.get(`/v1/tickets/${id}/orders`).expect(200)).body;
    expect(items).toMatchObject([{ refunded: 3200, history: [{ type: 'refund', amount: 3200, lines: refund.lines }] }]);
  });

  it('needs no shop for words alone, can keep the ticket open, and can follow a reply', async () => {
    const { world, thread, reviewOf } = await started();
    world.onShop = () => [500, {}];
    expect(await world.approve(await reviewOf({ text: 'I will ask.', keepOpen: true }))).toMatchObject({
      status: 'handed_off',
      reason: 'kept_open',
    });
    expect(await world.approve(await reviewOf({ text: 'It is fine.' }))).toMatchObject({ status: 'replied' });
    expect(await world.approve(await reviewOf({ text: 'One more thing.' }))).toMatchObject({ status: 'replied' });
    expect(world.received('reply', thread).map(({ ticketStatus }) => ticketStatus)).toEqual([
      'open',
      'solved',
      'solved',
    ]);
  });

  it('takes a reason and a lead to go outside the policy, and leaves the reason in the audit trail', async () => {
    const { world, order, send, reviewOf, asReviewer, refund } = await started(
      {},
      { placedAt: LONG_AGO, deliveredAt: LONG_AGO },
    );
    await send({ actions: [refund] }).expect(403);
    const review = await reviewOf({ actions: [refund], reason: 'A loyal customer.' });
    expect(review).toMatchObject({
      role: 'lead',
      actions: [{ rule: 'exception' }],
      answer: { reason: 'A loyal customer.' },
    });
    await asReviewer(`/v1/reviews/${review.id}/approve`).expect(403);
    await world.approve(review);
    expect(world.booked).toEqual([`refund ${order.number} 3200`]);
    const rows = parse<Record<string, string>>((await world.get('/v1/audit.csv')).text, { bom: true, columns: true });
    expect(rows).toContainEqual(expect.objectContaining({ event: 'ticket', status: 'answered', by: 'token:noor1' }));
    expect(rows).toContainEqual(
      expect.objectContaining({
        event: 'review',
        by: 'admin-token',
        note: expect.stringContaining('A loyal customer.'),
      }),
    );
  });

  it("gives no unit two remedies and reaches no one else's order, whatever the reason", async () => {
    const { world, send, reviewOf, refund } = await started({ fullShop: true });
    const refused = (...actions: object[]) => send({ actions, reason: 'I insist.' }).expect(400);
    await refused(refund, { ...refund, type: 'store_credit' });
    await refused({ ...refund, lines: [{ ...refund.lines[0], quantity: 2 }] });
    await refused({ ...refund, lines: [{ id: 'none', quantity: 1 }] });
    await refused({ ...refund, orderNumber: world.order().number });
    await refused({ ...refund, amount: 1 });
    await refused({ type: 'cancel_order', orderNumber: refund.orderNumber });
    await refused();
    await world.approve(await reviewOf({ actions: [refund] }));
    await refused({ ...refund, type: 'replace' });
    expect(world.booked).toHaveLength(1);
  });

  it('can have every kind of action', async () => {
    const world = await World.start({ fullShop: true });
    const { kinds } = (await world.get(`/v1/tickets/${(await handedOff(world)).id}/answer`).expect(200)).body;
    expect(kinds).toHaveLength(10);
    for (const { type, lines, variants, address } of kinds) {
      const status = /change|remove|cancel|expedite/.test(type) && type !== 'exchange' ? 'pending' : 'delivered';
      const goods = ['blanket-medium', 'mug-white'].map((variant) => world.shop.products.lineOf(variant));
      const { order, reviewOf } = await handedOff(world, { status, lines: goods });
      const line = { id: order.lines[0]!.id, quantity: 1, variantId: variants ? 'blanket-small' : undefined };
      const action = {
        type,
        orderNumber: order.number,
        lines: lines ? [line] : undefined,
        address: address ? ELM_STREET : undefined,
      };
      expect(await world.approve(await reviewOf({ actions: [action], reason: 'Agreed.' })), type).toMatchObject({
        status: 'replied',
      });
      expect(world.shop.booked.at(-1)).toMatchObject({ type, orderNumber: order.number });
    }
  });

  it("is held to the identity rule, the lead's limit and the daily cap", async () => {
    const world = await World.start({ fullShop: true, settings: { tickets: { dailyRefundCap: { USD: 10 } } } });
    for (const proven of [false, true]) {
      const { order, send } = await handedOff(world, { status: 'pending' }, { proven });
      await send({ actions: [{ type: 'change_address', orderNumber: order.number, address: ELM_STREET }] }).expect(
        proven ? 200 : 403,
      );
    }
    const stranger = await handedOff(world, {}, { verified: false });
    await stranger.send({ actions: [stranger.refund] }).expect(403);

    const dear = await handedOff(world, { lines: [{ name: 'Samovar', paid: 60_000 }] });
    const review = await dear.reviewOf({ actions: [{ ...dear.refund, problem: 'none', type: 'start_return' }] });
    expect(review).toMatchObject({ role: 'lead', actions: [{ rule: 'return' }] });

    const { reviewOf, refund, thread } = await handedOff(world);
    expect(await world.approve(await reviewOf({ actions: [refund] }))).toMatchObject({
      status: 'handed_off',
      reason: 'daily_cap',
    });
    expect([world.booked, world.received('reply', thread)]).toEqual([[], []]);
  });

  it('comes back to people, unsent, when the customer writes or the order changes first', async () => {
    const { world, id, order, thread, reviewOf, refund } = await started();
    const unsent = { status: 'handed_off', reason: 'answer_unsent', queued: true };
    const first = await reviewOf({ text: 'Hello.' });
    expect(await world.ask(thread, 'Are you there?')).toMatchObject(unsent);
    await world.decide(first).expect(409);

    const second = await reviewOf({ actions: [refund] });
    order.refunded = 3200;
    expect(await world.approve(second)).toMatchObject(unsent);
    expect([world.booked, world.received('reply', thread)]).toEqual([[], []]);
    expect(await unsentAnswer(world, id)).toMatchObject({ actions: [refund] });
  });

  it('is not offered again once it has gone, nor are its actions once they are done', async () => {
    const { world, id, thread, reviewOf, refund } = await started(
      {},
      { lines: [{ name: 'Mug', quantity: 2, paid: 2000 }] },
    );
    world.onHelpdesk = ({ body }, answer) => (body.includes('"reply"') ? [410] : answer());
    await world.approve(await reviewOf({ text: 'Sorry.', actions: [refund] }));
    expect(world.booked).toHaveLength(1);
    expect(await unsentAnswer(world, id)).toMatchObject({ text: 'Sorry.', actions: [] });

    world.onHelpdesk = (_, answer) => answer();
    await world.approve(await reviewOf({ text: 'Sorry.' }));
    expect(await world.ask(thread, FOR_A_PERSON)).toMatchObject({ status: 'handed_off' });
    expect(await unsentAnswer(world, id)).toBeNull();
  });

  it('is not called unsent when the customer writes while its reply is on the way', async () => {
    const { world, id, order, thread, reviewOf } = await started();
    const gate = new Gate();
    world.onHelpdesk = ({ body }, answer) => (body.includes('"reply"') ? gate.passed().then(answer) : answer());
    await world.decide(await reviewOf({ text: 'Hello.' })).expect(200);
    await gate.reached();
    await world.write(thread, `Where is order ${order.number}?`);
    gate.open();
    expect(await world.settled(id)).toMatchObject({ status: 'awaiting_review' });
    expect(world.received('reply', thread)).toHaveLength(1);
  });

  it('is judged as a whole, when the same remedy is entered line by line', async () => {
    const lines = ['Vase', 'Bowl'].map((name) => ({ name, paid: 4000 }));
    const { order, send, refund } = await started({}, { lines });
    const actions = order.lines.map(({ id }) => ({ ...refund, lines: [{ id, quantity: 1 }] }));
    const statuses = [(await send({ actions })).status, (await send({ actions: actions.slice(1) })).status];
    expect(statuses).toEqual([403, 200]);
  });

  it("keeps the order's recipient from the model, also with no action", async () => {
    const model = await ScriptedModel.start();
    const world = await World.start({ settings: { models: { draft: model.settings.draft } } });
    const order = world.order({ status: 'shipped', shippingAddress: { ...ELM_STREET, name: 'Ottoline Vasquez' } });
    const where = { wish: 'where', quote: 'Where is', order: order.number, scope: 'whole' };
    model.on('tools', reading({ language: 'en', requests: [where] }));
    const { ticketId } = await world.review(world.thread(order), `Where is order ${order.number}?`);
    model.on('draft', saying({ body: 'It is on its way.' }));
    model.on('judge', saying({ findings: [], score: 1 }));
    const notes = { text: 'it goes to Ottoline Vasquez', byModel: true };
    await world.post(`/v1/tickets/${ticketId}/answer`, notes).expect(200);
    await world.settled(ticketId);
    const sent = JSON.stringify(model.requests);
    expect(sent).toContain('it goes to');
    expect(sent).not.toContain('Ottoline');
  });

  it('can be notes that the model words', async () => {
    const model = await ScriptedModel.start();
    const { reviewOf } = await started({ settings: { models: { draft: model.settings.draft } } });
    model.on('draft', saying({ body: 'Thank you for waiting. We are looking into it.' }));
    model.on('judge', saying({ findings: [], score: 1 }));
    const review = await reviewOf({ text: 'looking into it', byModel: true });
    expect(JSON.stringify(model.requests[0]!.messages)).toContain('looking into it');
    expect(review).toMatchObject({ draftedBy: 'model', draft: expect.stringContaining('Thank you for waiting.') });
  });
});

it('hands off again what is given back unanswered, and acknowledges it only once', async () => {
  const { world, thread, id } = await started({ settings: { tickets: { acknowledgement: { en: 'We have it.' } } } });
  const giveBack = async () => (await world.post(`/v1/tickets/${id}/resume`).expect(200), world.settled(id));
  await world.handOffs(thread);
  expect(await giveBack()).toMatchObject({ status: 'handed_off', reason: 'asked_for_person' });
  await world.handOffs(thread, 2);
  expect(world.received('reply', thread)).toHaveLength(1);
  await world.write(thread, 'Here I am.', { author: 'agent' });
  expect((await giveBack()).status).not.toBe('handed_off');
});

it("serves a photo from the helpdesk's own host, and from no other private one", async () => {
  const [own, other] = [await photoHost(), await photoHost()];
  const world = await World.prepare();
  Object.assign((world.connections.helpdesks as { main: object }).main, { replyUrl: own.url });
  world.configure({});
  await world.open();
  const attachments = [own, other].map(({ url }) => ({ name: 'a.png', url: `${url}/a.png` }));
  const { ticketId } = await world.review(world.thread(), 'Where is my order?', { attachments });
  const { messages } = (await world.get(`/v1/tickets/${ticketId}/context`)).body;
  const photos = `/v1/tickets/${ticketId}/messages/${messages[0].id}/photos`;

  const { body } = await world
    .get(`${photos}/0`)
    .set('cookie', 'mine=1')
    .expect(200)
    .expect('content-type', 'image/png')
    .expect('x-content-type-options', 'nosniff');
  expect(body).toEqual(PNG);
  expect(Object.keys(own.requests[0]!).toSorted()).toEqual(['accept', 'connection', 'host']);
  for (const index of ['1', '2', 'length']) await world.get(`${photos}/${index}`).expect(404);
  await world.http.get(`${photos}/0`).expect(401);
  expect(other.requests).toEqual([]);
});
