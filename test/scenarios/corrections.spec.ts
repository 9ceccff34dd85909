import { describe, expect, it } from 'vitest';
import { ApiTokens } from '../../src/accounts/api-tokens.js';
import { corrected, ELM_STREET, exchanging, readByModel } from '../support/changing.js';
import { broken, summaryOf, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { World } from '../support/world.js';

const codeIn = ({ draft }: { draft: string }) => /\d{8}/.exec(draft)![0];
const saucer = (order: { number: string }) => ({
  orderNumber: order.number,
  action: 0,
  lines: [{ id: 'line-2', quantity: 1 }],
});
const OVERTAKEN = expect.stringContaining('no longer holds');

describe("on a model's reading, a reviewer corrects", () => {
  it('the variant, and code works out what is due or paid back', async () => {
    const { world, reads } = await readByModel();
    const order = world.orderOf(['blanket-medium']);
    reads(3, exchanging(order, 'the woolly one', 'Large'));
    const first = await world.review(world.thread(order), 'I would like the woolly one in another size.');
    expect(first.actions).toMatchObject([{ type: 'exchange', due: 3000 }]);
    expect(first.actions[0]).not.toHaveProperty('restsOn');
    expect(first.links).toEqual([{ words: 'the woolly one', thing: 'Wool blanket → Large' }]);

    const to = (variantId: string) => ({
      orderNumber: order.number,
      action: 0,
      lines: [{ id: 'line-1', quantity: 1, variantId }],
    });
    await world.decide(first, 'lines', to('shirt-moss-m')).expect(400);
    const second = await corrected(world, first, 'lines', to('blanket-small'));
    expect(second.actions).toMatchObject([{ type: 'exchange', amount: 2000, lines: [{ variantId: 'blanket-small' }] }]);
    const third = await corrected(world, second, 'correct', { wants: 'store_credit' });
    expect(third.actions).toMatchObject([{ type: 'start_return', amount: 8900, refundTo: 'store_credit' }]);
  });

  it('the order, and that holds until a newer message asks for something else', async () => {
    const { world, reads } = await readByModel();
    const order = world.order({ status: 'pending' });
    const other = world.order({ status: 'pending', customer: order.customer });
    const thread = world.thread(order);
    const asked = { order: order.number, scope: 'whole' };
    reads(3, { ...asked, wish: 'cancel', quote: 'Scrap the lot' });
    const moved = await corrected(world, await world.review(thread, 'Scrap the lot.'), 'correct', {
      orderNumber: other.number,
    });
    expect(summaryOf(moved.actions)).toEqual([`cancel_order ${other.number} 4100`]);
    expect((await world.review(thread, 'Any update?')).actions).toEqual(moved.actions);

    reads(1, { ...asked, wish: 'cancel', quote: `${order.number} is the one to scrap` });
    const last = await world.review(thread, `${order.number} is the one to scrap.`);
    expect(summaryOf(last.actions)).toEqual([`cancel_order ${order.number} 4100`]);
    expect(last.warnings).toContainEqual(OVERTAKEN);
  });
});

describe("on the rules' reading, a reviewer corrects", () => {
  it('the remedy, and whether it is paid in credit', async () => {
    const world = await World.start({ fullShop: true });
    const order = world.orderOf(['teapot', 'mug-white']);
    const teapot = (credit: boolean) => ({
      orderNumber: order.number,
      action: 0,
      lines: [{ id: 'line-1', quantity: 1 }],
      credit,
    });
    const credited = await corrected(
      world,
      await world.review(world.thread(order), broken(order)),
      'lines',
      teapot(true),
    );
    expect(summaryOf(credited.actions)).toEqual([`store_credit ${order.number} 3200`]);
    const paid = await corrected(world, credited, 'lines', teapot(false));
    expect(summaryOf(paid.actions)).toEqual([`refund ${order.number} 3200`]);
    const again = await corrected(world, paid, 'correct', { wants: 'replace' });
    expect(again.actions).toMatchObject([{ type: 'replace', worth: 3200, lines: [{ id: 'line-1' }] }]);
  });

  it('the address, which an unproven requester confirms by a code that no viewer sees', async () => {
    const world = await World.start({ fullShop: true });
    const order = world.order({ status: 'pending' });
    const thread = world.thread(order);
    const to = (address: object) => ({ orderNumber: order.number, address });
    const first = await world.review(thread, whereIs(order));
    await world.decide(first, 'address', to(ELM_STREET)).expect(400);
    const asking = await corrected(world, first, 'correct', { wants: 'address' });
    for (const wrong of [{ postalCode: undefined }, { city: ' ' }, { country: 'USA' }, { line1: 'a\nb' }])
      await world.decide(asking, 'address', to({ ...ELM_STREET, ...wrong })).expect(400);
    const confirming = await corrected(world, asking, 'address', to(ELM_STREET));
    expect(confirming).toMatchObject({ actions: [], draft: expect.stringContaining('4 Elm Street') });

    const { token } = (await world.service.app.get(ApiTokens).create('wall', 'viewer', 'test')) as { token: string };
    const ticket = `/v1/tickets/${first.ticketId}`;
    const seenByViewer = async () => {
      const routes = [
        ticket,
        `${ticket}/context`,
        `${ticket}/trace`,
        '/v1/tickets',
        '/v1/reviews',
        `/v1/reviews/${confirming.id}`,
      ];
      const pages = routes.map((route) => world.http.get(route).auth(token, { type: 'bearer' }).expect(200));
      return (await Promise.all(pages)).map(({ text }) => text).join();
    };
    const identity = async () => (await world.get(`${ticket}/context`)).body.identity;
    expect(await seenByViewer()).toContain('code: ••••••••');
    expect(await seenByViewer()).not.toContain(codeIn(confirming));
    expect(await identity()).toBe('verified');

    await world.approve(confirming);
    const confirmed = await world.review(thread, codeIn(confirming));
    expect(confirmed.actions).toMatchObject([{ type: 'change_address', address: ELM_STREET }]);
    expect(await seenByViewer()).not.toContain(codeIn(confirming));
    expect(await identity()).toBe('proven');

    const elsewhere = await corrected(world, confirmed, 'address', to({ ...ELM_STREET, line1: '6 Elm Street' }));
    expect(elsewhere).toMatchObject({
      actions: [],
      rules: ['confirm-address'],
      draft: expect.stringContaining('6 Elm'),
    });
  });
});

describe('a correction', () => {
  it('outlasts a wish for news and a request about another order, but not one about its own', async () => {
    const world = await World.start();
    const { order, thread, review } = await world.waitingRefund();
    const other = world.order({ status: 'pending', customer: order.customer });
    const [own, cancelled] = [`refund ${order.number} 900`, `cancel_order ${other.number} 4100`];
    await corrected(world, review, 'lines', saucer(order));
    expect(summaryOf((await world.review(thread, 'Any update?')).actions)).toEqual([own]);
    const both = await world.review(thread, `Please also cancel order ${other.number}.`);
    expect(summaryOf(both.actions)).toEqual([cancelled, own]);

    const last = await world.review(thread, `The saucer in order ${order.number} is cracked too.`);
    expect(summaryOf(last.actions)).toEqual([cancelled, `refund ${order.number} 4100`]);
    expect(last.warnings).toContainEqual(OVERTAKEN);
    const after = await corrected(world, last, 'drop', { action: 0 });
    expect(summaryOf(after.actions)).toEqual([`refund ${order.number} 4100`]);
  });

  it('of the wish outlasts the answer to our question, and ends with the request', async () => {
    const world = await World.start();
    const order = world.order();
    const thread = world.thread(order);
    const vague = await world.review(thread, `Something in order ${order.number} is damaged.`);
    await world.approve(await corrected(world, vague, 'correct', { wants: 'return' }));
    const named = await world.review(thread, 'The saucer.');
    expect(summaryOf(named.actions)).toEqual([`start_return ${order.number} 900`]);
    await world.approve(named);
    const next = await world.review(thread, broken(order));
    expect(summaryOf(next.actions)).toEqual([`refund ${order.number} 3200`]);
    expect(next.warnings).not.toContainEqual(OVERTAKEN);
  });

  it('ends when the customer takes the request back', async () => {
    const world = await World.start();
    const { thread, review } = await world.waitingRefund();
    await corrected(world, review, 'correct', { wants: 'return' });
    expect((await world.review(thread, 'Never mind, please ignore my request.')).actions).toEqual([]);
  });

  it('that 0.3.0 has stored still applies', async () => {
    const world = await World.start();
    const { order, review } = await world.waitingRefund();
    const other = world.order({ customer: order.customer });
    const lines = [{ orderId: other.id, instead: ['line-1', 'line-2'], lines: [{ id: 'line-2', quantity: 1 }] }];
    const stored = JSON.stringify({ corrections: { wants: 'return', orders: [{ number: other.number }], lines } });
    await query(world.environment.DATABASE_URL!, `update tickets set memory = memory || '${stored}'`);
    const next = await corrected(world, review, 'redraft', { instruction: 'Again.' });
    expect(summaryOf(next.actions)).toEqual([`start_return ${other.number} 900`]);
  });
});
