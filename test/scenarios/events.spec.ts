import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Accounts } from '../../src/accounts/accounts.js';
import { Sessions } from '../../src/accounts/sessions.js';
import { newTraceId } from '../../src/platform/call-context.js';
import { CHANGES_CHANNEL, type Changes } from '../../src/platform/journal/changes.js';
import { Journal } from '../../src/platform/journal/journal.js';
import { Deskhand, isReady } from '../support/command.js';
import { until } from '../support/fixtures.js';
import { query } from '../support/postgres.js';
import { TOKEN, World } from '../support/world.js';

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
const LISTENERS = `from pg_stat_activity where datname = current_database() and query like 'listen ${CHANGES_CHANNEL}'`;

/** A reader of the stream, once it is ready. */
async function follow(url: string, headers: Record<string, string> = bearer(TOKEN)) {
  const leave = new AbortController();
  onTestFinished(() => leave.abort());
  const response = await fetch(`${url}/v1/events`, { headers, signal: leave.signal });
  const stream = {
    response,
    text: '',
    ended: false,
    changes: () =>
      [...stream.text.matchAll(/event: changed\ndata: (.*)\n\n/g)].map(([, data]) => JSON.parse(data!) as Changes),
    heard: (topic: string, traceId: string) =>
      until(() => stream.changes().some((each) => each[topic]?.includes(traceId))),
  };
  void response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (stream.text += text) }))
    .catch(() => {})
    .finally(() => (stream.ended = true));
  await until(() => stream.text.includes('event: ready'));
  return stream;
}

function announce(world: World, name: string, traceId = newTraceId()): string {
  world.service.app
    .get(Journal)
    .batch({ traceId, runId: null })
    .record({ layer: 'graph', name, data: {}, passing: true });
  return traceId;
}

describe('the event stream', () => {
  it("names the traces of another process's work, with no text, over one connection for all readers", async () => {
    const world = await World.prepare();
    await world.open('worker');
    await world.open('api');
    const [stream] = await Promise.all([follow(world.url), follow(world.url)]);
    expect(Object.fromEntries(stream.response.headers)).toMatchObject({
      'content-type': 'text/event-stream',
      'x-accel-buffering': 'no',
    });
    const { traceId } = await world.ticket((await world.waitingRefund()).id);
    for (const topic of ['ticket', 'node', 'approval']) await stream.heard(topic, traceId);
    for (const each of stream.changes().flatMap(Object.values).flat()) expect(each).toMatch(/^[\da-f]{32}$/);
    expect(await query(world.environment.DATABASE_URL!, `select ${LISTENERS}`)).toHaveLength(1);
  });

  it('tells of a take-over, a note and a close on a ticket that has no run', async () => {
    const world = await World.start();
    const heard = new Set<string>();
    world.service.app.get(Journal).listen(({ name }) => heard.add(name));
    const thread = world.thread();
    const { traceId } = await world.ask(thread, 'Do you have a showroom in Oslo?');
    await world.handOffs(thread);
    // The audit is the run's last event, and comes up to a second after its end.
    await until(() => heard.has('run.audited') && world.isIdle());
    const stream = await follow(world.url);
    for (const act of [
      () => world.write(thread, 'I will answer this.', { author: 'agent' }),
      () => world.write(thread, 'Ask Ida.', { author: 'agent', private: true }),
      () => world.close(thread),
    ]) {
      // Whatever was announced before has come when this has.
      await stream.heard('mark', announce(world, 'mark.set'));
      stream.text = '';
      await act();
      await stream.heard('ticket', traceId);
      expect(stream.text).not.toContain('"run"');
    }
  });

  it('puts a burst into one notification, in which only the busy topics lose their lists', async () => {
    const world = await World.start();
    const stream = await follow(world.url);
    for (let count = 0; count < 20_000; count++) announce(world, 'flood.rose');
    for (let count = 0; count < 240; count++) announce(world, 'wave.rose');
    const drop = announce(world, 'drop.fell');
    await stream.heard('drop', drop);
    expect(stream.changes().filter((each) => 'flood' in each)).toMatchObject([
      { flood: null, wave: null, drop: [drop] },
    ]);
  });

  it('hears the last change of a process that ends, and passes over what is not a change', async () => {
    const world = await World.start();
    const stream = await follow(world.url);
    await query(world.environment.DATABASE_URL!, `notify ${CHANGES_CHANNEL}, 'hello'`);
    await world.open('worker');
    const last = announce(world, 'last.said');
    await world.service.close();
    await stream.heard('last', last);
    expect(stream.text).not.toContain('hello');
  });

  it('ends when the database drops its connections, and works again for a reader who comes back', async () => {
    const world = await World.start();
    const before = await follow(world.url);
    await query(world.environment.DATABASE_URL!, `select pg_terminate_backend(pid) ${LISTENERS}`);
    await until(() => before.ended);
    const after = await follow(world.url);
    await after.heard('mark', announce(world, 'mark.set'));
    expect(after.ended).toBe(false);
  });

  it('needs a sign-in, and ends with a revoked token or a closed session, but not for the others', async () => {
    const world = await World.start();
    await world.http.get('/v1/events').expect(401);
    const { token } = (await world.post('/v1/tokens', { name: 'wall', role: 'viewer' }).expect(201)).body;
    await world.service.app.get(Accounts).add('noor', 'viewer', 'test');
    const sessions = world.service.app.get(Sessions);
    const secret = await sessions.open('noor');
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const staying = await follow(world.url);
    const byToken = await follow(world.url, bearer(token));
    const bySession = await follow(world.url, { cookie: `deskhand_session=${secret}` });

    await world.http.delete('/v1/tokens/wall').set(bearer(TOKEN)).expect(204);
    await until(() => byToken.ended);
    expect(bySession.ended).toBe(false);
    await sessions.close(secret);
    vi.advanceTimersByTime(10_000);
    await until(() => bySession.ended && staying.text.includes('event: heartbeat'));
    expect(staying.ended).toBe(false);
  });

  it('does not hold up SIGTERM', async () => {
    const world = await World.prepare();
    const server = await Deskhand.serve(world.environment);
    onTestFinished(() => void server.end('SIGKILL'));
    await until(() => isReady(server.url));
    const stream = await follow(server.url);
    expect(await server.end()).toBe(0);
    await until(() => stream.ended);
  });
});

it("finds a trace's ticket", async () => {
  const world = await World.start();
  const { id, traceId, externalId } = await world.ticket((await world.waitingRefund()).id);
  expect((await world.get(`/v1/traces/${traceId}/ticket`).expect(200)).body).toEqual({ id, externalId });
  for (const other of [newTraceId(), '%00']) await world.get(`/v1/traces/${other}/ticket`).expect(404);
});
