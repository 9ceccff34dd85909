import { expect, it } from 'vitest';
import { freshDatabase, until } from '../support/fixtures.js';
import { serve } from '../support/processes.js';
import { World } from '../support/world.js';

it('lets two APIs and two workers start at once on an empty database', async () => {
  const world = await World.prepare({ databaseUrl: await freshDatabase('template0') });
  const all = await Promise.all(
    ['api', 'worker', 'api', 'worker'].map((role) => serve(world.environment, '--role', role)),
  );
  for (const api of [all[0]!, all[2]!]) {
    world.url = api.url;
    const { review } = await world.waitingRefund();
    expect(await world.approve(review)).toMatchObject({ status: 'replied' });
  }
  expect(all.map(({ output }) => output).join()).not.toContain('"level":"error"');
}, 180_000);

it('refuses a REDIS_URL of another kind without showing it', async () => {
  const world = await World.prepare();
  world.environment.REDIS_URL = 'hunter2@localhost:6379';
  await expect(world.open()).rejects.toThrow(/^REDIS_URL must be a redis:\/\/ or rediss:\/\/ URL\.$/);
});

it('answers a new ticket with 429 past the backlog, but still hears of the tickets that it has', async () => {
  const world = await World.prepare({ settings: { tickets: { maxBacklog: 3 } } });
  await world.open('api');
  const known = world.thread();
  await world.write(known, 'Hello');
  const fresh = () => world.webhook(world.event(world.thread(), 'Hello'));
  const refused = await until(async () => {
    const answer = await fresh();
    return answer.status !== 202 && answer;
  });
  expect([refused.status, refused.headers['retry-after'], refused.body.detail]).toEqual([
    429,
    '30',
    expect.stringContaining('backlog'),
  ]);
  await world.write(known, 'Never mind.');
  await world.close(known);

  await world.open('all');
  await until(async () => (await fresh()).status === 202);
});
