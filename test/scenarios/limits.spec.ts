import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { World } from '../support/world.js';

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

it('refuses a body that is wide, deep, malformed or never ends, and does not quote it', async () => {
  const world = await World.start();
  const wide = (keys: number) =>
    JSON.stringify(Object.fromEntries(Array.from({ length: keys }, (_, n) => [`k${n}`, 0])));
  const refusals = [
    [wide(80_000), /^The body has over 5,000 values\.$/],
    [wide(4000), /^property k0 should not exist.{0,1000}$/],
    [`{"name":${nested(3000)}}`, /^The body has over 64 levels\.$/],
    ['{"name":"ana","password":hunter2-hunter2}', /^The body is not valid JSON\.$/],
    ['name=ana&password=hunter2', /^The body is not valid JSON\.$/],
    ['"hunter2"', /^The body must be a JSON object\.$/],
  ] as const;
  for (const route of ['/v1/session', '/v1/tokens'])
    for (const [body, detail] of refusals)
      expect((await world.post(route).type('json').send(body).expect(400)).body.detail).toMatch(detail);
  const event = JSON.stringify(world.event(world.thread(), 'Hi', { extra: 'here' }));
  for (const extra of [nested(100), wide(60_000)]) await world.webhook(event.replace('"here"', extra)).expect(400);

  const server = world.service.app.getHttpServer();
  expect(server).toMatchObject({ headersTimeout: 30_000, requestTimeout: 30_000 });
  server.headersTimeout = server.requestTimeout = 100;
  const upload = connect(Number(new URL(world.url).port), '127.0.0.1');
  upload.write('POST /v1/session HTTP/1.1\r\nhost: deskhand\r\ncontent-length: 100\r\n\r\n{');
  expect(await text(upload)).toMatch(/^HTTP\/1.1 408/);
});

it('stores, logs and shows no secret that the shop repeats', async () => {
  const world = await World.start();
  const { token } = world.shop;
  const { review, id } = await world.waitingRefund();
  const encoded = Buffer.from(token).toString('base64');
  // The reason is cut at 500 characters, within the second token.
  const message = `${`No: ${encoded}`.padEnd(490)}${token}`;
  world.onShop = ({ method }, answer) => (method === 'POST' ? [422, { message }] : answer());
  expect((await world.approve(review)).summary).toContain('No: [secret]');

  const routes = ['/v1/failures', `/v1/tickets/${id}`, `/v1/tickets/${id}/trace`, '/v1/audit.csv'];
  const shown = await Promise.all(routes.map(async (route) => (await world.get(route).expect(200)).text));
  const all = [...shown, await world.dump(), ...world.logLines].join();
  for (const form of [token, encoded]) expect(all).not.toContain(form.slice(0, 10));
});

it("gives an action up at once, unsent, when the shop's order has grown too long to read", async () => {
  const world = await World.start();
  const { review } = await world.waitingRefund();
  world.onShop = () => [200, 'x'.repeat(17 * 1024 * 1024)];
  expect(await world.approve(review)).toMatchObject({
    reason: 'action_failed',
    summary: expect.stringContaining('the shop answered with over 16 MiB'),
  });
});

it('refuses screenshots to a viewer', async () => {
  const world = await World.start();
  const evidence = `/v1/traces/${'a'.repeat(32)}/evidence`;
  for (const [role, status] of [
    ['viewer', 403],
    ['reviewer', 404],
  ] as const) {
    const { token } = (await world.post('/v1/tokens', { name: role, role }).expect(201)).body;
    await world.http.get(evidence).auth(token, { type: 'bearer' }).expect(200);
    const image = await world.http.get(`${evidence}/${randomUUID()}/image`).auth(token, { type: 'bearer' });
    expect(image.status).toBe(status);
  }
});
