import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { SAMPLE_ARTICLES } from '../../src/demo/sample-articles.js';
import { daysAgo } from '../../src/demo/sample-shop.js';
import { AutoSender } from '../../src/features/auto-send/auto-sender.js';
import type { AutomationView } from '../../src/features/auto-send/automation-report.js';
import { TrackRecords } from '../../src/features/auto-send/track-records.js';
import { Retention } from '../../src/features/privacy/retention.js';
import { FakeChatwoot } from '../fakes/fake-chatwoot.js';
import { Deskhand } from '../support/command.js';
import { Gate, listen, tempDir, until } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { broken, WARRANTY, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { vendorWorld } from '../support/vendor-world.js';
import { TOKEN, World } from '../support/world.js';

/** At the highest accepted rate, a kind earns the right in about twenty reviews. */
const RATE = 0.2;

async function start(wait = '0') {
  // The draw for a sample review goes the same way each time.
  const draw = vi.spyOn(AutoSender.prototype, 'draw').mockReturnValue(0.5);
  onTestFinished(() => draw.mockRestore());
  const settings = { tickets: { autoSend: { wait, trustedTokens: ['admin-token'] } } };
  const world = await World.start({ settings });
  const view = async (): Promise<AutomationView> => (await world.get('/v1/automation').expect(200)).body;
  const turnOn = (token = TOKEN) =>
    world.http.put('/v1/auto-send').auth(token, { type: 'bearer' }).send({ errorRate: RATE });
  const turnOff = () => world.http.delete('/v1/auto-send').auth(TOKEN, { type: 'bearer' }).expect(200);
  const asks = async (text = whereIs, order = world.order(), requester = {}) => {
    const thread = world.thread(order, requester);
    return { order, thread, ...(await world.ask(thread, text(order))) };
  };
  const rows = (sql: string) => query(world.environment.DATABASE_URL!, sql);
  /** One real review, and then a record as long as it takes. */
  const earn = async (...sample: Parameters<typeof asks>) => {
    await world.approve((await asks(...sample)).review!);
    await rows('update track_records set reviews = 100');
    await turnOn().expect(200);
  };
  return { world, draw, settings, view, turnOn, turnOff, asks, earn, rows };
}

describe('auto-send', () => {
  it('is earned review by review, then sends unattended, and is lost when the sample turns bad', async () => {
    const { world, draw, view, turnOn, asks } = await start();
    const { token } = (await world.post('/v1/tokens', { name: 'lead', role: 'lead' })).body;
    await turnOn(token).expect(403);
    const needed = (await turnOn().expect(200)).body.cleanFromNothing;
    const reviews = await Promise.all(Array.from({ length: needed - 1 }, () => asks()));
    await Promise.all(reviews.map(({ review }) => world.approve(review!)));
    expect((await view()).kinds).toMatchObject([{ name: 'where', language: 'en', reviews: needed - 1, cleanToGo: 1 }]);
    await world.approve((await asks()).review!);

    const [sent, followed, thanked] = [await asks(), await asks(), await asks()];
    expect(sent).toMatchObject({ status: 'replied' });
    expect(world.received('reply', sent.thread)).toMatchObject([
      { approvedBy: 'rule:auto-send', ticketStatus: 'solved' },
    ]);
    expect(await asks((order) => `订单${order.number}到哪里了？`)).toMatchObject({ status: 'awaiting_review' });
    expect(await world.ask(followed.thread, whereIs(followed.order))).toMatchObject({ status: 'awaiting_review' });
    await world.ask(thanked.thread, 'Thank you!');
    expect(await view()).toMatchObject({
      automated: { all: { count: 2, of: needed + 4 } },
      wroteAgain: { automatic: { count: 1, of: 3 }, reviewed: { count: 0, of: needed } },
    });
    expect((await world.get('/v1/insights')).body.decisions).toMatchObject([{ unchanged: needed }]);

    draw.mockReturnValue(0.05);
    const samples = [await asks(), await asks(), await asks()];
    await world.approve(samples[0]!.review!, { text: 'It has been delivered.' });
    await world.decide(samples[1]!.review!, 'reject', { reason: 'Wrong' }).expect(200);
    await world.post(`/v1/tickets/${samples[2]!.id}/stop`).expect(200);
    draw.mockReturnValue(0.5);
    expect(await asks()).toMatchObject({ status: 'awaiting_review' });
    expect((await view()).kinds).toMatchObject([{ reviews: 0, withdrawnAt: expect.any(String) }]);
    expect((await world.get('/v1/audit.csv')).text).toMatch(/"on"[^]*"earned"[^]*"withdrawn","sequential test"/);
  });

  it('is off by default, and never takes an action, a hand-off, a stranger or a topic on the list', async () => {
    const { world, asks, earn, rows } = await start();
    await world.approve((await asks()).review!);
    await rows('update track_records set reviews = 1000');
    expect(await asks()).toMatchObject({ status: 'awaiting_review' });
    await earn();
    const late = () => world.order({ status: 'pending', placedAt: daysAgo(9) });
    const barred = [
      await asks(broken),
      await asks(whereIs, late()),
      await asks((order) => `Order ${order.number} never arrived.`),
      await asks(whereIs, world.order(), { verified: false }),
      await asks((order) => `${whereIs(order)} My medication is in it.`),
    ];
    for (const { status, review } of barred) {
      expect(status).toBe('awaiting_review');
      await world.approve(review!);
    }
    expect(await rows('select name from track_records')).toEqual([{ name: 'where' }]);
  });

  it('is not earned by the approvals of a token that is not listed, though its faults count', async () => {
    const { world, view, asks } = await start();
    const { token } = (await world.post('/v1/tokens', { name: 'script', role: 'reviewer' })).body;
    for (const body of [{}, { text: 'It has been delivered.' }]) {
      const { review } = await asks();
      await world.http.post(`/v1/reviews/${review!.id}/approve`).auth(token, { type: 'bearer' }).send(body).expect(200);
    }
    expect((await view()).kinds).toMatchObject([{ reviews: 1, faults: 1 }]);
  });

  it('is turned on, and its progress shown, from the command line', async () => {
    const { world, asks } = await start();
    await world.approve((await asks()).review!);
    expect(await Deskhand.run(['auto-send', 'on', '5%'], world.environment)).toMatchObject({ code: 0 });
    expect((await Deskhand.run(['auto-send'], world.environment)).output).toMatch(
      /is on\. .* 5%\.\nwhere \(en\): 0 of 1 edited or rejected; 80 clean reviews to go/,
    );
  });

  it('waits out a burst, and answers it once', async () => {
    const { world, earn, rows } = await start('1h');
    await earn();
    const order = world.order();
    const thread = world.thread(order);
    const waits = async (id: string, other?: string) =>
      until(async () => (await world.ticket(id)).review?.id !== other && (await world.ticket(id)).review);
    const id = await world.write(thread, whereIs(order));
    const first = await waits(id);
    await world.write(thread, `Where is it? Order ${order.number}`);
    await waits(id, first.id);
    expect(await world.ticket(id)).toMatchObject({ status: 'working', queued: false });
    await rows('update auto_replies set due_at = now()');
    expect(await world.settled(id)).toMatchObject({ status: 'replied' });
    expect(world.received('reply', thread)).toHaveLength(1);
  });

  it('says when a reply will go, and lets a hold win up to its approval and learn of it after', async () => {
    const { world, earn, rows } = await start('1h');
    await earn();
    const waiting = async (order = world.order()) => {
      const thread = world.thread(order);
      const id = await world.write(thread, whereIs(order));
      return { id, order, thread, review: await until(async () => (await world.ticket(id)).review) };
    };
    const [held, gone] = [await waiting(), await waiting()];
    const { autoSendAt } = held.review;
    expect(Date.parse(autoSendAt!) - Date.parse(held.review.createdAt)).toBe(3_600_000);
    for (const list of ['/v1/tickets?list=all', '/v1/reviews?status=pending'])
      expect((await world.get(list)).body.items).toContainEqual(expect.objectContaining({ autoSendAt }));

    // The sender has found both due, and is about to approve the first.
    const gate = new Gate();
    const records = world.service.app.get(TrackRecords);
    vi.spyOn(records, 'mayAutoSend').mockImplementationOnce(() => gate.passed().then(() => true));
    await rows(`update auto_replies set due_at = due_at - interval '2 hours'`);
    await gate.reached();
    await world.decide(held.review, 'hold').expect(200);
    await world.decide(held.review, 'hold').expect(200);
    gate.open();
    expect(await world.settled(gone.id)).toMatchObject({ status: 'replied' });
    expect((await world.decide(gone.review, 'hold').expect(409)).body.detail).toContain('auto-send has already');
    expect(await world.ticket(held.id)).toMatchObject({ queued: true, review: { autoSendAt: null }, ledger: [] });
    expect((await world.get('/v1/audit.csv')).text.match(/"held"/g)).toHaveLength(1);
    expect(await world.review(held.thread, whereIs(held.order))).toMatchObject({ autoSendAt: null });
  });

  it('is stopped by one switch, for a reply that waits and for one that is approved but not yet sent', async () => {
    const { world, earn, rows } = await start('1h');
    await earn();
    await world.http.put('/v1/pauses/replies').auth(TOKEN, { type: 'bearer' }).expect(200);
    const write = (order = world.order()) => world.write(world.thread(order), whereIs(order));
    const approved = await write();
    await until(async () => (await rows('update auto_replies set due_at = now() returning 1')).length);
    await until(async () => (await world.ticket(approved)).ledger.length);
    const waiting = await write();
    await until(async () => (await world.ticket(waiting)).review);

    expect(await Deskhand.run(['auto-send', 'off'], world.environment)).toMatchObject({ code: 0 });
    await world.http.delete('/v1/pauses/replies').auth(TOKEN, { type: 'bearer' }).expect(200);
    for (const id of [waiting, approved]) expect(await world.settled(id)).toMatchObject({ status: 'awaiting_review' });
    expect(world.helpdesk.events.size).toBe(1);
  });

  it('leaves with people a ticket that they have had, and a sender who keeps writing', async () => {
    const { world, draw, asks, earn } = await start();
    await earn();
    draw.mockReturnValueOnce(0);
    const rejected = await asks();
    await world.decide(rejected.review!, 'reject', { reason: 'Wrong' }).expect(200);
    await world.settled(rejected.id);
    await world.post(`/v1/tickets/${rejected.id}/resume`).expect(200);
    expect.soft((await world.settled(rejected.id)).status, 'given back').toBe('awaiting_review');

    const order = world.order();
    for (const status of ['replied', 'replied', 'replied', 'awaiting_review'])
      expect((await asks(whereIs, order)).status, 'one sender').toBe(status);
  });

  it('does not go on trust when reviews are passed over, left undecided or answered in the helpdesk', async () => {
    const { world, draw, view, turnOn, asks, rows } = await start();
    const needed = (await turnOn().expect(200)).body.cleanFromNothing;
    const [doubtful, easy] = [await asks(), await asks()];
    await world.approve(easy.review!);
    await rows(`update track_records set reviews = ${needed}`);
    expect.soft((await view()).kinds[0]!.cleanToGo, 'passed over').toBeGreaterThan(0);
    expect.soft((await asks()).status, 'passed over').toBe('awaiting_review');
    await world.approve(doubtful.review!);
    expect((await asks()).status).toBe('replied');

    draw.mockReturnValueOnce(0);
    const sample = await asks();
    await rows(`update approvals set created_at = now() - interval '25 hours' where id = '${sample.review!.id}'`);
    expect.soft((await asks()).status, 'undecided').toBe('awaiting_review');
    expect.soft((await view()).kinds).toMatchObject([{ stalled: true }]);
    await world.write(sample.thread, 'That is not right: it comes tomorrow.', { author: 'agent' });
    expect((await view()).kinds, 'answered by staff').toMatchObject([{ faults: 1, stalled: false }]);
  });

  it('counts as automated no question of its own, and among all tickets those it did not understand', async () => {
    const { view, asks, earn } = await start();
    const unknown = () => 'Where is order K-9999?';
    await earn(unknown);
    expect((await asks(unknown)).status).toBe('replied');
    expect((await asks(() => 'Zxqv blorp fnord.')).status).toBe('handed_off');
    expect((await view()).automated).toEqual({ all: { count: 0, of: 3 }, simple: { count: 0, of: 2 } });
  });

  it('starts from nothing with another model, or a release that changes its kind, and with no other', async () => {
    const { world, settings, asks, earn, view } = await start();
    await earn();
    const models = { draft: { model: 'large', baseUrl: await listen(obligingModel), apiKey: 'unused' } };
    for (const [options, status] of [
      [{ settings }, 'replied'],
      [{ settings: { ...settings, models } }, 'awaiting_review'],
      [{ settings: { tickets: { ...settings.tickets, modelDrafts: 0 } } }, 'awaiting_review'],
      [{ settings, config: { 'templates/en.yaml': 'greeting: Ahoy,' } }, 'awaiting_review'],
      [{ settings, config: { 'policy.yaml': 'limits: { returnDays: 14 }' } }, 'replied'],
    ] as const) {
      await world.service.close();
      world.configure(options);
      await world.open();
      expect((await asks()).status).toBe(status);
      const [kinds, restarted] = status === 'replied' ? [[{ cleanToGo: 0 }], []] : [[], [{ changed: 'release' }]];
      expect(await view()).toMatchObject({ kinds, restarted });
    }
  });

  it('no longer says of a kind that it has earned the right once its article has changed', async () => {
    const { world, settings, asks, earn, view } = await start();
    await earn(() => WARRANTY);
    expect((await asks(() => WARRANTY)).status).toBe('replied');
    expect((await view()).kinds).toMatchObject([{ cleanToGo: 0, quotes: [expect.stringMatching(/^Warranty/)] }]);

    await world.service.close();
    const warranty = SAMPLE_ARTICLES['warranty.md'].replace(/\b(year|month)/g, 'calendar $1');
    const dir = tempDir({ ...SAMPLE_ARTICLES, 'warranty.md': warranty });
    world.configure({ settings: { ...settings, knowledge: { dir } } });
    await world.open();
    expect(await view()).toMatchObject({ kinds: [], restarted: [{ changed: 'article', reviews: 100 }] });
    await world.approve((await asks(() => WARRANTY)).review!);
    expect(await view()).toMatchObject({ kinds: [{ reviews: 1 }], restarted: [] });
  });

  it('opens a record of 0.3.0, which proves nothing of today', async () => {
    const { asks, view, rows, turnOn } = await start();
    await rows(`insert into track_records values (md5('system'), 'where', 'en', md5('content'), 200, 0, 0.05)`);
    await turnOn().expect(200);
    expect(await view()).toMatchObject({ kinds: [], restarted: [{ name: 'where', changed: 'release', reviews: 200 }] });
    expect((await asks()).status).toBe('awaiting_review');
  });

  it('lists what went out unattended, in pages that add up to its count', async () => {
    const { world, asks, earn, view } = await start();
    await earn();
    const [first, second] = [await asks(), await asks()];
    await world.ask(first.thread, whereIs(first.order));
    const page = (await world.get('/v1/auto-send/replies?limit=1').expect(200)).body;
    const { text } = world.received('reply', second.thread)[0]!;
    expect(page.items).toMatchObject([{ ticketId: second.id, text, asks: false, wroteAgain: false }]);
    expect((await world.get(`/v1/auto-send/replies?cursor=${page.next}`).expect(200)).body).toMatchObject({
      items: [{ ticketId: first.id, wroteAgain: true }],
      next: null,
    });
    expect((await view()).unattended).toBe(2);
    await world.get('/v1/auto-send/replies?days=0').expect(400);
  });
});

describe('shadow mode', () => {
  it('sends nothing at all, and sets each draft beside what staff wrote', async () => {
    const tickets = { shadow: true, acknowledgement: { en: 'Thanks.' } };
    const { world, fake, wire, deliver, settled } = await vendorWorld(new FakeChatwoot(), {
      desk: { draftNotes: true },
      settings: { tickets, publicUrl: 'https://deskhand.example' },
    });
    const order = world.order();
    const email = order.customer.email!;
    const refund = fake.open({ email, text: 'Hello' });
    fake.colleagueTakes(refund);
    await deliver().then(() => settled(refund));
    fake.customerWrites(refund, broken(order));
    await deliver();
    expect(await settled(refund)).toMatchObject({ status: 'ignored', reason: 'shadow', review: null, queued: false });
    const threat = fake.open({ email, text: 'My lawyer will sue you.' });
    await deliver().then(() => settled(threat));
    fake.colleagueReplies(refund, 'Sorry! I have refunded it.');
    await deliver();

    expect((await world.get('/v1/shadow').expect(200)).body.items).toMatchObject([
      { draft: '', handoff: 'legal_threat', staffReply: null },
      {
        asked: `Hello\n\n${broken(order)}`,
        draft: expect.stringContaining('$32.00'),
        actions: [expect.stringContaining('refund of $32.00')],
        staffReply: 'Sorry! I have refunded it.',
      },
    ]);
    expect(wire.calls.filter(({ method }) => method !== 'GET')).toEqual([]);
    expect([world.booked, await world.dump(['ledger', 'approvals'])]).toEqual([[], '[]']);
  });

  it('keeps the draft of a ticket that a person takes, and lets retention erase one that nobody closes', async () => {
    const world = await World.start({ settings: { tickets: { shadow: true } } });
    const asks = (order = world.order()) => world.ask(world.thread(order), whereIs(order));
    const [taken, left] = [await asks(), await asks()];
    await world.post(`/v1/tickets/${taken.id}/stop`).expect(200);
    expect.soft((await world.get('/v1/shadow')).body.items).toMatchObject([{ handoff: null }, { handoff: null }]);
    await world.service.app.get(Retention).sweep(1, new AbortController().signal);
    expect(await world.ticket(left.id)).toMatchObject({ erasedAt: expect.any(String) });
    expect(await world.dump()).not.toContain('Halloway');
  });

  it('lets no review from before it be approved', async () => {
    const world = await World.start();
    const { review } = await world.waitingRefund();
    await world.service.close();
    world.configure({ settings: { tickets: { shadow: true } } });
    await world.open();
    expect((await world.decide(review).expect(409)).body.detail).toContain('shadow mode');
  });
});
