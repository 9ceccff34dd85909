import supertest from 'supertest';
import { describe, expect, it } from 'vitest';
import { Links } from '../../src/accounts/links.js';
import type { Role } from '../../src/accounts/roles.js';
import { Deskhand } from '../support/command.js';
import { until } from '../support/fixtures.js';
import { serve } from '../support/processes.js';
import { TOKEN, World } from '../support/world.js';

const PASSWORD = 'three quiet herons';
const secretIn = (link: string) => link.trim().split('#')[1]!;

async function person(world: World, name: string, role: Role) {
  const { path } = (await world.post('/v1/accounts', { name, role }).expect(201)).body;
  const browser = supertest.agent(world.url);
  const { headers } = await browser
    .post('/v1/session/redeem')
    .send({ secret: secretIn(path), password: PASSWORD })
    .expect(204);
  const { csrfToken } = (await browser.get('/v1/session').expect(200)).body;
  const post = (route: string, body?: object) => browser.post(route).set('x-csrf-token', csrfToken).send(body);
  return { browser, post, csrfToken, cookie: headers['set-cookie']![0]! };
}

const signIn = (world: World, name: string, password: string) =>
  world.http.post('/v1/session').send({ name, password });

describe('a session', () => {
  it('changes nothing without its CSRF token, records who decided, and ends on the server', async () => {
    const world = await World.start();
    const { review } = await world.waitingRefund();
    const { browser, post, csrfToken, cookie } = await person(world, 'Noor', 'reviewer');
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
    await browser.post(`/v1/reviews/${review.id}/approve`).expect(403);
    await browser.post(`/v1/reviews/${review.id}/approve`).set('x-csrf-token', 'guess').expect(403);
    expect((await post(`/v1/reviews/${review.id}/approve`).expect(200)).body.decidedBy).toBe('noor');
    expect(await world.dump(['accounts', 'sessions', 'links'])).not.toMatch(
      new RegExp(`herons|${/=([^;]+)/.exec(cookie)![1]}`),
    );

    await browser.delete('/v1/session').set('x-csrf-token', csrfToken).expect(204);
    await world.http.get('/v1/session').set('cookie', cookie).expect(401);
  });

  it('cannot be opened by a form on another site, and is HTTPS only behind HTTPS', async () => {
    const world = await World.start();
    await person(world, 'noor', 'viewer');
    await world.http
      .post('/v1/session')
      .type('text')
      .send(JSON.stringify({ name: 'noor', password: PASSWORD }))
      .expect(415);
    const { headers } = await signIn(world, 'NOOR ', PASSWORD).set('origin', 'https://desk.example').expect(204);
    expect(headers['set-cookie']![0]).toContain('Secure');
  });

  it('follows a change of role at once, and ends with a disabling or a reset', async () => {
    const world = await World.start();
    const [noor, teo] = [await person(world, 'noor', 'admin'), await person(world, 'teo', 'admin')];
    const change = (name: string, to: object) =>
      noor.browser.patch(`/v1/accounts/${name}`).set('x-csrf-token', noor.csrfToken).send(to);
    await change('noor', { role: 'viewer' }).expect(409);
    await change('teo', { role: 'lead' }).expect(200);
    await teo.browser.get('/v1/accounts').expect(403);
    await change('teo', { disabled: true }).expect(200);
    await signIn(world, 'teo', PASSWORD).expect(401);
    await change('teo', { disabled: false }).expect(200);
    await teo.browser.get('/v1/session').expect(401);

    await world.post('/v1/accounts/noor/reset').expect(200);
    expect([(await noor.browser.get('/v1/session')).status, (await signIn(world, 'noor', PASSWORD)).status]).toEqual([
      401, 401,
    ]);
  });
});

describe('a password', () => {
  const NEW = 'four louder egrets';
  const endingOf = async (world: World, cookie: string) =>
    (await world.http.get('/v1/session/ending').set('cookie', cookie).expect(200)).body.reason;

  it('is changed by its owner, who gives the old one and stays signed in, there only', async () => {
    const world = await World.start();
    const { browser, post, cookie } = await person(world, 'noor', 'viewer');
    const elsewhere = (await signIn(world, 'noor', PASSWORD).expect(204)).headers['set-cookie']![0]!;
    await post('/v1/session/password', { password: NEW }).expect(403);
    await post('/v1/session/password', { current: 'a guess', password: NEW }).expect(403);
    await post('/v1/session/password', { current: PASSWORD, password: 'short' }).expect(400);
    await world.post('/v1/session/password', { password: NEW }).expect(403);
    await post('/v1/session/password', { current: PASSWORD, password: NEW }).expect(204);

    await browser.get('/v1/session').expect(200);
    await world.http.get('/v1/session').set('cookie', elsewhere).expect(401);
    await signIn(world, 'noor', PASSWORD).expect(401);
    await signIn(world, 'noor', NEW).expect(204);
    expect([await endingOf(world, cookie), await endingOf(world, elsewhere)]).toEqual([null, 'password_changed']);
    expect((await world.get('/v1/audit.csv')).text).toContain('password_changed');
  });

  it("outlasts an admin's reset of their own until the link is used, and another's reset says why", async () => {
    const world = await World.start({ settings: { publicUrl: 'https://desk.example/' } });
    const [ida, teo] = [await person(world, 'ida', 'admin'), await person(world, 'teo', 'viewer')];
    const { path, url } = (await ida.post('/v1/accounts/ida/reset').expect(200)).body;
    expect(url).toBe(`https://desk.example${path}`);
    await signIn(world, 'ida', PASSWORD).expect(204);
    await ida.post('/v1/accounts/teo/reset').expect(200);
    expect(await endingOf(world, teo.cookie)).toBe('reset');

    await world.http
      .post('/v1/session/redeem')
      .send({ secret: secretIn(path), password: NEW })
      .expect(204);
    await ida.browser.get('/v1/session').expect(401);
    await signIn(world, 'ida', PASSWORD).expect(401);
  });
});

it('a token stops while its maker is disabled, as does one that was made with it', async () => {
  const world = await World.start();
  const ida = await person(world, 'ida', 'admin');
  const bearer = { type: 'bearer' } as const;
  const first = (await ida.post('/v1/tokens', { name: 'first', role: 'admin' }).expect(201)).body.token;
  const second = (await world.http.post('/v1/tokens').auth(first, bearer).send({ name: 'second', role: 'viewer' })).body
    .token;
  const other = (await world.post('/v1/tokens', { name: 'other', role: 'viewer' })).body.token;
  const statusesWith = async (disabled: boolean) => {
    await world.http.patch('/v1/accounts/ida').auth(TOKEN, bearer).send({ disabled }).expect(200);
    const asked = [first, second, other].map((token) => world.http.get('/v1/session').auth(token, bearer));
    return (await Promise.all(asked)).map(({ status }) => status);
  };
  expect(await statusesWith(true)).toEqual([401, 401, 200]);
  expect((await world.get('/v1/tokens')).body.items).toMatchObject([
    { name: 'first', createdBy: 'ida', stopped: true },
    { name: 'other', stopped: false },
    { name: 'second', createdBy: 'token:first', stopped: true },
  ]);
  expect(await statusesWith(false)).toEqual([200, 200, 200]);
});

it('takes a name in any script, and none with an unseen character', async () => {
  const world = await World.start();
  const add = (name: string) => world.post('/v1/accounts', { name, role: 'viewer' });
  for (const name of ['สมศักดิ์', 'முருகன்', 'علی\u200cرضا', 'İpek', '阿依·古丽', "o'neill", 'דָּוִד'])
    await add(name).expect(201);
  for (const name of ['no\u200cor', 'noor\ufe0f', 'noor\u3164', 'no\u202eor', '\u0301noor'])
    await add(name).expect(400);
  await person(world, 'प्रिया', 'viewer');
  expect((await signIn(world, 'प्रिया', PASSWORD)).status).toBe(204);
});

it("gives a browser a page at any address but the service's own", async () => {
  const world = await World.start();
  const open = (route: string) => world.http.get(route).accept('text/html');
  for (const route of ['/login', '/queue/']) await world.http.get(route).expect(200).expect('content-type', /html/);
  await open('/sign-in/here').expect(200).expect('content-type', /html/);
  for (const route of ['/v1/nothing', '/health/nothing', '/assets/gone.js']) await open(route).expect(404);
  await open('/health/ready').expect('content-type', /json/);
  expect((await world.http.get('/healthz')).status).toBe(404);
});

it('signing in is throttled, also when the tries come at once, and an unknown name looks the same', async () => {
  const world = await World.start();
  await person(world, 'noor', 'viewer');
  const answers = await Promise.all(Array.from({ length: 8 }, () => signIn(world, 'noor', 'a guess')));
  expect(answers.filter(({ status }) => status === 401)).toHaveLength(5);
  await signIn(world, 'noor', PASSWORD).expect(429);
  expect((await signIn(world, 'nobody', 'a guess')).body).toEqual(answers.find(({ status }) => status === 401)!.body);
});

it("behind a proxy, one person's wrong tries lock out no other, and a reset lets them in again", async () => {
  const world = await World.start({ settings: { proxies: 1 } });
  await person(world, 'noor', 'viewer');
  const from = (address: string, password: string) => signIn(world, 'noor', password).set('x-forwarded-for', address);
  await Promise.all(Array.from({ length: 5 }, () => from('192.0.2.1', 'a guess')));
  await from('192.0.2.1', PASSWORD).expect(429);
  await from('192.0.2.2', PASSWORD).expect(204);

  const { path } = (await world.post('/v1/accounts/noor/reset').expect(200)).body;
  await world.http
    .post('/v1/session/redeem')
    .send({ secret: secretIn(path), password: PASSWORD })
    .expect(204);
  expect((await from('192.0.2.1', PASSWORD)).status).toBe(204);
});

it('each role may do what those below it may, and no more', async () => {
  const world = await World.start();
  const { id } = await world.waitingRefund();
  const routes = [
    ['get', '/v1/tickets'],
    ['post', `/v1/tickets/${id}/stop`],
    ['put', '/v1/pauses/actions'],
    ['get', '/v1/audit.csv'],
    ['get', '/v1/tokens'],
  ] as const;
  const allowed: Record<string, number> = {};
  for (const role of ['viewer', 'reviewer', 'lead', 'admin']) {
    const { token } = (await world.post('/v1/tokens', { name: role, role }).expect(201)).body;
    const answers = await Promise.all(
      routes.map(([method, route]) => world.http[method](route).auth(token, { type: 'bearer' })),
    );
    allowed[role] = answers.filter(({ status }) => status !== 403).length;
    expect(await world.dump(['api_tokens'])).not.toContain(token);
  }
  expect(allowed).toEqual({ viewer: 1, reviewer: 2, lead: 4, admin: 5 });
});

it('a link works once, a refusal does not use it up, and the set-up link only while there is no account', async () => {
  const world = await World.start();
  const links = world.service.app.get(Links);
  const [first, second] = [secretIn((await links.forSetup())!), secretIn((await links.forSetup())!)];
  const redeem = (secret: string, name: string, password = PASSWORD) =>
    world.http.post('/v1/session/redeem').send({ secret, name, password });
  expect((await redeem(first, 'ida', 'short').expect(400)).body.detail).toContain('12 characters');
  await redeem(first, 'admin-token').expect(400);
  await redeem(first, 'token:ida').expect(400);
  const answers = await Promise.all([redeem(first, 'ida'), redeem(second, 'teo')]);
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([204, 404]);
  expect(await links.forSetup()).toBeUndefined();
});

it('the first start prints the set-up link, and `deskhand users` manages people and tokens', async () => {
  const world = await World.prepare();
  const service = await serve(world.environment);
  world.url = service.url;
  await until(() => service.output.includes(`creates the first admin: ${service.url}/welcome#`));
  const users = (...args: string[]) => Deskhand.run(['users', ...args], world.environment);

  const { output } = await users('add', 'noor', '--role', 'reviewer');
  await world.http
    .post('/v1/session/redeem')
    .send({ secret: secretIn(output), password: PASSWORD })
    .expect(204);
  const token = (await users('add-token', 'grafana', '--role', 'viewer')).output.trim();
  await world.http.get('/metrics').auth(token, { type: 'bearer' }).expect(200);
  await Promise.all([users('revoke-token', 'grafana'), users('role', 'noor', 'lead')]);
  await world.http.get('/metrics').auth(token, { type: 'bearer' }).expect(401);
  expect((await users()).output).toMatch(/noor +lead\ntoken:grafana +viewer +revoked/);
  expect(await users('disable', 'nobody')).toMatchObject({ code: 1, errors: 'There is no such account.\n' });
});

it('serves the dashboard under a policy that allows nothing inline and no other host', async () => {
  const world = await World.start();
  const { headers } = await world.http.get('/queue').expect(200).expect('content-type', /html/);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none';script-src 'self';.*frame-ancestors 'none'/);
  expect(headers['content-security-policy']).not.toMatch(/unsafe|https?:/);
  await world.http
    .get('/v1/nothing')
    .expect(404)
    .expect('content-type', /problem/);
});
