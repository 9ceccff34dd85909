import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { Reviews } from '../../src/workflow/review/reviews.js';
import { broken } from '../support/outside.js';
import { TOKEN, World } from '../support/world.js';

const NO_ID = '00000000-0000-4000-8000-000000000000';

describe('the webhook', () => {
  it('verifies the raw bytes, and refuses what is unsigned, altered or old', async () => {
    const world = await World.start();
    const body = JSON.stringify(world.event(world.thread(), 'Hi 🙂 a/b'), null, 3).replace('a/b', 'a\\/b');
    const post = (headers: Record<string, string>, sent = body) =>
      world.http.post('/v1/webhooks/main').set(headers).send(sent);
    const past = new Date(Date.now() - 360_000);
    const old = {
      'webhook-id': 'm',
      'webhook-timestamp': String(Math.floor(+past / 1000)),
      'webhook-signature': new Webhook(world.helpdesk.secret).sign('m', past, body),
    };
    await post({})
      .expect(401)
      .expect('content-type', /application\/problem\+json/);
    await post(world.signed(body), `${body} `).expect(401);
    expect((await post(old).expect(401)).body.detail).toMatch(/too old/);
    await post({ ...world.signed(body), 'content-type': 'text/plain' }).expect(202);
    await world.http.post('/v1/webhooks/constructor').send(body).expect(404);
  });

  it('names what is wrong with a body', async () => {
    const world = await World.start();
    const detail = async (event: object | string, status = 400) =>
      (await world.webhook(event).expect(status)).body.detail;
    const thread = world.thread();
    expect(await detail('{"type":')).toBe('the body is not valid JSON');
    expect(await detail('')).toBe('the body is not valid JSON');
    expect(await detail('[]')).toContain('expected object');
    expect(await detail(world.event(thread, 'Hi', { author: 'robot' }))).toContain('data.message.author');
    expect(await detail(world.event(thread, undefined))).toContain('needs text, html or attachments');
    expect(await detail(world.event(thread, 'Hi', { createdAt: 'yesterday' }))).toContain('data.message.createdAt');
    expect(await detail(world.event({ ...thread, id: 'x'.repeat(5000) }, 'Hi'))).toContain('data.ticket.id');
    expect(await detail(world.event({ ...thread, requester: {} as never }, 'Hi'))).toBe(
      'data.ticket.requester.verified: is required',
    );
    expect(await detail(world.event(thread, 'x'.repeat(1024 * 1024)), 413)).toContain('1 MiB');
  });

  it('ignores an unknown event, and the closing of an unknown ticket', async () => {
    const world = await World.start();
    expect((await world.webhook({ type: 'ticket.rated' }).expect(202)).body).toEqual({});
    expect((await world.close(world.thread())).body).toEqual({});
  });

  it('takes NUL, half a character, emoji, nulls, numbers for ids and empty text as ordinary', async () => {
    const world = await World.start();
    const order = world.order();
    const odd = '\0 \ud83d 😡';
    const thread = { ...world.thread(order, { name: odd }), subject: odd, id: `T${odd}` };
    const message = { id: 7, html: null, headers: { [odd]: odd }, attachments: [{ name: odd }], extra: 1 };
    const review = await world.review(thread, `${broken(order)} ${odd}`, message);
    expect(await world.approve(review, { text: `Done ${odd}` })).toMatchObject({ status: 'replied' });
    expect((await world.review(world.thread(), '')).rules).toEqual(['greeting']);
    expect(await world.ask(world.thread(), 'word '.repeat(150_000))).toMatchObject({
      status: 'handed_off',
      reason: 'too_long',
    });
  });

  it('makes one run of a message that comes five times at once, and again later', async () => {
    const world = await World.start();
    const order = world.order();
    const thread = world.thread(order);
    const post = () => world.write(thread, broken(order), { id: 'm-1' });
    const [id, ...others] = await Promise.all([post(), post(), post(), post(), post()]);
    expect(new Set([id, ...others]).size).toBe(1);
    await world.approve((await world.settled(id)).review!);
    await post();
    expect((await world.ticket(id)).status).toBe('replied');
    expect((await world.get('/v1/reviews')).body.items).toHaveLength(1);
  });
});

describe('the review API', () => {
  it('needs a token on every route but the webhook, the health checks and signing in', async () => {
    const world = await World.start();
    const { paths } = (await world.http.get('/openapi.json').expect(200)).body as { paths: Record<string, object> };
    const open = [];
    for (const [route, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods) as ('get' | 'post' | 'put' | 'patch' | 'delete')[]) {
        const { status } = await world.http[method](route.replace('{id}', NO_ID)).auth(`${TOKEN}x`, { type: 'bearer' });
        if (status !== 401) open.push(route);
      }
    }
    expect(open.toSorted()).toEqual([
      '/health/live',
      '/health/ready',
      '/v1/session',
      '/v1/session/ending',
      '/v1/session/link',
      '/v1/session/redeem',
      '/v1/webhooks/{helpdesk}',
    ]);
  });

  it('takes no token at all when none is set', async () => {
    const world = await World.prepare();
    world.environment.DESKHAND_ADMIN_TOKEN = '';
    await world.open();
    for (const header of ['Bearer ', 'Bearer null', `Bearer ${TOKEN}`]) {
      expect((await world.http.get('/v1/reviews').set('authorization', header)).status).toBe(401);
    }
  });

  it('is described by a document whose references all resolve', async () => {
    const world = await World.start();
    const { body, text } = await world.http.get('/openapi.json');
    const referenced = new Set([...text.matchAll(/#\/components\/schemas\/(\w+)/g)].map((match) => match[1]));
    expect([...referenced].toSorted((a, b) => a!.localeCompare(b!))).toEqual(
      Object.keys(body.components.schemas).toSorted((a, b) => a.localeCompare(b)),
    );
    await world.http.get('/docs').expect(200).expect('content-type', /html/);
  });

  it('pages through reviews, oldest first', async () => {
    const world = await World.start();
    const ids = [];
    for (let n = 0; n < 5; n++) ids.push((await world.waitingRefund()).review.id);
    const seen = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: { items: { id: string }[]; next: string | null } = (
        await world.get(`/v1/reviews?status=pending&limit=2${cursor && `&cursor=${cursor}`}`)
      ).body;
      seen.push(...page.items.map(({ id }) => id));
      cursor = page.next;
    }
    expect(seen).toEqual(ids);
  });

  it('refuses a bad decision by name, and leaves the review pending', async () => {
    const world = await World.start();
    const { review, id } = await world.waitingRefund();
    const detail = async (request: ReturnType<World['get']>, status = 400) =>
      (await request.expect(status)).body.detail;
    expect(await detail(world.decide(review, 'approve', { txt: 'Hi' }))).toContain('txt');
    expect(await detail(world.decide(review, 'approve', { text: ' ' }))).toContain('text must not be blank');
    expect(await detail(world.decide(review, 'approve', { text: 5 }))).toContain('text must be a string');
    expect(await detail(world.decide(review, 'approve', [{ text: 'Hi' }]))).toContain('a JSON object');
    expect(await detail(world.decide(review).type('json').send('{"text":'))).toContain('JSON');
    expect(await detail(world.decide(review).set('content-encoding', 'zip').send({}), 415)).toContain('encoding');
    expect(await detail(world.decide(review, 'reject'))).toContain('reason');
    expect(await detail(world.decide(review, 'redraft', {}))).toContain('instruction');
    expect(await detail(world.get('/v1/reviews?status=open'))).toContain('status');
    expect(await detail(world.get('/v1/reviews?cursor=x'))).toContain('cursor');
    await world.post(`/v1/reviews/${NO_ID}/approve`).expect(404);
    await world.get('/v1/tickets/17').expect(404);
    expect((await world.ticket(id)).review).toMatchObject({ id: review.id });
  });

  it('sends the edited text even when the request does not call it JSON', async () => {
    const world = await World.start();
    const { review, thread, id } = await world.waitingRefund();
    await world.decide(review).type('form').send('{"text": "Edited."}').expect(200);
    await world.settled(id);
    expect(world.received('reply', thread)).toMatchObject([{ text: 'Edited.' }]);
  });

  it('keeps a large amount for a lead', async () => {
    const world = await World.start();
    const order = world.order({ status: 'pending', lines: [{ name: 'Sofa', paid: 50_000 }] });
    const { id } = await world.review(world.thread(order), `Please cancel order ${order.number}.`);
    const approve = (...roles: string[]) => world.service.app.get(Reviews).approve(id, { id: 'someone', roles });
    expect(await approve('reviewer')).toMatchObject({ refused: 'forbidden' });
    expect(await approve('reviewer', 'lead')).toMatchObject({ status: 'approved', decidedBy: 'someone' });
  });
});

it("gives each layer's trace, metrics and log lines one trace id, and none of the customer's words", async () => {
  const world = await World.start();
  const { review, id } = await world.waitingRefund();
  const { traceId } = await world.approve(review);
  const trace = await world.get(`/v1/tickets/${id}/trace`).expect(200);
  const metrics = await world.get('/metrics').expect(200);
  const lines = world.logLines.map((line) => JSON.parse(line));

  expect(trace.body.traceId).toBe(traceId);
  for (const layer of ['graph', 'loop', 'harness']) {
    expect(trace.body.events).toContainEqual(expect.objectContaining({ layer, at: expect.any(String) }));
    expect(metrics.text).toMatch(new RegExp(`^deskhand_${layer}_\\S+ [1-9]`, 'm'));
    expect(lines).toContainEqual(expect.objectContaining({ layer, traceId }));
  }
  expect(trace.body.events).toContainEqual(
    expect.objectContaining({ target: 'refund', status: 'succeeded', by: 'admin-token' }),
  );
  expect(metrics.text).toContain('deskhand_tickets_status_total{status="replied",reason=""} 1');
  expect(world.logLines.every((line) => line.indexOf('\n') === line.length - 1)).toBe(true);
  expect(trace.text + metrics.text + world.logLines.join()).not.toMatch(/teapot|Wren|buyer5001/i);
});
