import { describe, expect, it } from 'vitest';
import { Pauses } from '../../src/harness/ledger/pauses.js';
import { Gate, until } from '../support/fixtures.js';
import { asUsual, broken, summaryOf, whereIs } from '../support/outside.js';
import { World } from '../support/world.js';

const WARRANTY = 'How long is the warranty on kettles?';

/** A customer with a second order, so that no order can be guessed. */
async function withTwoOrders(options?: Parameters<typeof World.start>[0]) {
  const world = await World.start(options);
  const order = world.order();
  world.order({ customer: order.customer });
  return { world, order, thread: world.thread(order) };
}

describe('several messages', () => {
  it.each([[[0, 1, 2]], [[2, 1, 0]], [[1, 2, 0]]])('that arrive in the order %j get one draft', async (arrival) => {
    const { world, order, thread } = await withTwoOrders();
    const parts = ['hi', 'my teapot is cracked', `order ${order.number}`];
    let id = '';
    for (const n of arrival)
      id = await world.write(thread, parts[n], { id: `m-${n}`, createdAt: `2026-05-04T10:00:0${n}Z` });
    const { review } = await world.settled(id);
    expect((await world.get('/v1/reviews?status=pending')).body.items).toHaveLength(1);
    await world.approve(review!);
    expect(world.booked).toEqual([`refund ${order.number} 3200`]);
    expect(world.received('reply', thread)).toMatchObject([{ inReplyTo: 'm-2' }]);
  });

  it('are all read, even when one arrives in the middle of a run', async () => {
    const { world, order, thread } = await withTwoOrders();
    const gate = new Gate();
    world.onShop = (_, answer) => gate.passed().then(answer);
    await world.write(thread, broken(order));
    await gate.reached();
    const id = await world.write(thread, WARRANTY);
    gate.open();
    expect((await world.settled(id)).review!.draft).toMatch(/\$32\.00[^]*2 years/);
  });

  it('continue a request that we asked about, in its language', async () => {
    const { world, order, thread } = await withTwoOrders();
    await world.approve(await world.review(thread, '我要退货'));
    expect(world.received('reply', thread)).toMatchObject([
      { ticketStatus: 'pending', text: expect.stringContaining('哪个订单') },
    ]);
    const which = await world.review(thread, order.number);
    expect([which.actions, which.draft]).toEqual([[], expect.stringContaining('哪件商品')]);
    await world.approve(which);
    const ticket = await world.ask(thread, '全部');
    expect([ticket.language, summaryOf(ticket.review?.actions)]).toEqual(['zh', [`start_return ${order.number} 4100`]]);
  });

  it('go to a person, and do not get the same question again', async () => {
    const { world, thread } = await withTwoOrders();
    await world.approve(await world.review(thread, 'I want a refund.'));
    expect(await world.ask(thread, 'I said I want a refund.')).toMatchObject({
      status: 'handed_off',
      reason: 'not_understood',
    });
  });

  it('start afresh with a new question, whatever the subject and the quoted mail say', async () => {
    const { world, order, thread } = await withTwoOrders();
    thread.subject = `Broken saucer, order ${order.number}`;
    await world.approve(await world.review(thread, broken(order)));
    const quoted = `On Mon, 4 May 2026 at 10:00, Wren <wren@example.com> wrote:\n> Please refund the saucer in ${order.number}.`;
    expect(await world.ask(thread, `${WARRANTY}\n\n${quoted}`)).toMatchObject({
      intents: ['faq'],
      review: { actions: [] },
    });
  });

  it('are read below a quote with no marks, or else put before a person', async () => {
    const { world, order, thread } = await withTwoOrders();
    const quote = (text: string) => `From: Shop <help@shop.example>\nSent: Monday\nSubject: Your question\n\n${text}`;
    const first = await world.review(thread, WARRANTY);
    await world.approve(first);
    const history = `${quote(first.draft)}\n\n${quote(WARRANTY)}`;
    expect(await world.ask(thread, `Thanks!\n\n${history}`)).toMatchObject({ status: 'replied', review: null });

    const below = await world.review(thread, `Thanks!\n\n${history}\n\n${broken(order)}`);
    expect(below.actions).toMatchObject([{ orderNumber: order.number }]);
    expect(below.warnings).toContainEqual(expect.stringContaining('were read as the customer'));

    const unknown = await world.review(world.thread(order), `${WARRANTY}\n\n${quote(broken(order))}`);
    expect(unknown).toMatchObject({ actions: [], warnings: [expect.stringContaining('was not read')] });
  });

  it('need no reply to thanks, and get a question for a bare greeting', async () => {
    const world = await World.start();
    const thread = world.thread();
    await world.approve(await world.review(thread, WARRANTY));
    expect(await world.ask(thread, 'Great, thanks a lot!')).toMatchObject({ status: 'replied', review: null });
    expect(await world.ask(world.thread(), '谢谢')).toMatchObject({ status: 'ignored', reason: 'no_reply_needed' });
    expect((await world.review(world.thread(), 'Hello')).draft).toContain('How can we help?');
    expect(world.helpdesk.events.size).toBe(1);
  });

  it('that take back what has been done say so, and bring a person', async () => {
    const world = await World.start();
    const { thread, review } = await world.waitingRefund();
    await world.approve(review);
    expect(await world.review(thread, 'Never mind, I have glued it.')).toMatchObject({
      handoff: 'withdrawn_too_late',
      draft: expect.stringContaining('already been carried out'),
    });
  });

  it('are not acted on when one of them came unverified', async () => {
    const { world, order, thread } = await withTwoOrders();
    await world.ask({ ...thread, requester: { ...thread.requester, verified: false } }, broken(order));
    expect(await world.review(thread, 'Any news?')).toMatchObject({ actions: [], handoff: 'unverified' });
  });
});

describe('a pending review', () => {
  it('dies with a new message, and says so', async () => {
    const world = await World.start();
    const { thread, review, id } = await world.waitingRefund();
    await world.write(thread, 'Never mind, I have glued it.');
    expect((await world.decide(review).expect(409)).body.detail).toContain('The customer has written again.');
    expect((await world.settled(id)).review).toMatchObject({
      actions: [],
      warnings: ['The customer has written again.'],
    });
  });

  it('outlives a note, a system message and machine mail', async () => {
    const world = await World.start();
    const { thread, review, id } = await world.waitingRefund();
    await world.write(thread, 'Third claim. Ref FIG-3.', { author: 'agent', private: true });
    await world.write(thread, 'Assigned to Tier 1.', { author: 'system' });
    await world.write(thread, 'We got it.', { author: 'agent', headers: { 'Auto-Submitted': 'auto-generated' } });
    await world.write(thread, 'I am away.', { headers: { 'AUTO-SUBMITTED': 'auto-replied' } });
    expect((await world.ticket(id)).review!.id).toBe(review.id);
    await world.review(thread, 'Any news?');
    expect(await world.dump(['runs', 'checkpoints', 'approvals', 'payloads'])).not.toMatch(/FIG-3|Tier 1|I am away/);
  });

  it('is withdrawn when the ticket is closed, and the ticket can open again', async () => {
    const world = await World.start();
    const { thread, review, id } = await world.waitingRefund();
    await world.close(thread);
    await world.decide(review).expect(409);
    expect(await world.ticket(id)).toMatchObject({ status: 'ignored', reason: 'closed' });
    expect((await world.review(thread, WARRANTY)).actions).toEqual([]);
  });

  it('outlives a repeat of the close that came before its message', async () => {
    const world = await World.start();
    const { order, thread, id } = await world.waitingRefund();
    const body = JSON.stringify({ type: 'ticket.closed', data: { ticket: { id: thread.id } } });
    const headers = world.signed(body);
    const close = () => world.http.post('/v1/webhooks/main').set(headers).send(body).expect(202);
    await close();
    const review = await world.review(thread, broken(order));
    await close();
    expect((await world.ticket(id)).review).toMatchObject({ id: review.id });
  });

  it('is never approved by time: when overdue it stays, and staff are told once', async () => {
    const world = await World.start({ settings: { tickets: { reviewOverdueAfter: '1ms' } } });
    const { thread, id } = await world.waitingRefund();
    await world.handOffs(thread);
    await world.handOffs((await world.waitingRefund()).thread);
    expect(world.received('handoff', thread)).toMatchObject([{ reason: 'review_overdue' }]);
    expect(await world.ticket(id)).toMatchObject({ status: 'awaiting_review', review: { overdue: true } });
    expect(world.booked).toEqual([]);
  });
});

describe('a colleague', () => {
  it('who replies in public has the ticket until it is given back', async () => {
    const world = await World.start();
    const { thread, review, id, order } = await world.waitingRefund();
    await world.write(thread, 'I will see to this.', { author: 'agent' });
    expect((await world.decide(review).expect(409)).body.detail).toContain('A colleague has replied');
    expect(await world.ask(thread, whereIs(order))).toMatchObject({ status: 'handed_off', reason: 'taken_over' });
    expect(world.helpdesk.events.size).toBe(0);

    await world.post(`/v1/tickets/${id}/resume`).expect(200);
    expect((await world.settled(id)).review).toMatchObject({ rules: ['where'], actions: [] });
    await world.post(`/v1/tickets/${id}/resume`).expect(409);
  });

  it.each([
    ['its id', true],
    ['its text', false],
  ])('is not our own echo, known by %s, even before the send returns', async (_, withId) => {
    const world = await World.start();
    const thread = world.thread();
    world.onHelpdesk = async ({ body }, answer) => {
      const { text, replyId } = JSON.parse(body.toString()).data;
      await world.write(thread, withId ? 'Reformatted.' : text.replaceAll('\n', '\r\n'), {
        author: 'agent',
        ...(withId && { replyId }),
      });
      return answer();
    };
    const review = await world.review(thread, WARRANTY);
    expect(await world.approve(review)).toMatchObject({ status: 'replied' });
    expect(await world.ask(thread, 'One more thing from me.', { author: 'agent' })).toMatchObject({
      reason: 'taken_over',
    });
  });

  it('who replies calls off a hand-off and its acknowledgement that have not gone out', async () => {
    const world = await World.start({ settings: { tickets: { acknowledgement: { en: 'Noted.' } } } });
    await world.service.app.get(Pauses).pause('replies', 'test');
    const thread = world.thread();
    await world.ask(thread, 'I want to speak to a human.');
    expect((await world.ask(thread, 'Here I am.', { author: 'agent' })).ledger).toMatchObject([
      { status: 'withdrawn' },
      { status: 'withdrawn' },
    ]);
  });

  it('can stop a run in the middle of a call, and give the ticket back', async () => {
    const world = await World.start();
    const order = world.order();
    const gate = new Gate();
    world.onShop = (_, answer) => gate.passed().then(answer);
    const id = await world.write(world.thread(order), broken(order));
    await gate.reached();
    expect((await world.post(`/v1/tickets/${id}/stop`).expect(200)).body).toMatchObject({
      status: 'handed_off',
      reason: 'stopped',
    });
    await until(() => world.logLines.some((line) => line.includes('"error":"cancelled"')));

    world.onShop = asUsual;
    await world.post(`/v1/tickets/${id}/resume`).expect(200);
    expect((await world.settled(id)).review!.actions).toHaveLength(1);
  });
});

describe('a machine', () => {
  it('gets no reply', async () => {
    const world = await World.start();
    const bounce = world.thread(undefined, { email: 'Mailer-Daemon@example.com' });
    expect(await world.ask(bounce, 'Refund undeliverable.')).toMatchObject({
      status: 'ignored',
      reason: 'machine_mail',
    });
    expect(await world.ask(world.thread(), 'Note.', { author: 'agent', private: true })).toMatchObject({
      status: 'ignored',
      reason: 'only_notes',
    });
  });

  it('that does not say so is stopped by the cap on a ticket, or on a sender', async () => {
    const world = await World.start({
      settings: { tickets: { repliesPerHour: { ticket: 2, sender: 3 }, acknowledgement: { en: 'Noted.' } } },
    });
    const thread = world.thread();
    const again = () => world.thread(undefined, thread.requester);
    for (const each of [thread, thread]) await world.approve(await world.review(each, WARRANTY));
    expect(await world.ask(thread, WARRANTY)).toMatchObject({ status: 'handed_off', reason: 'mail_loop' });
    await world.approve(await world.review(again(), WARRANTY));
    const last = await world.ask(again(), WARRANTY);
    expect(last).toMatchObject({ reason: 'mail_loop', ledger: [{ tool: 'hand_off' }] });
  });
});
