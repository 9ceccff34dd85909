import { execFileSync } from 'node:child_process';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { EmbeddedPostgres } from '../../src/platform/database/embedded-postgres.js';
import { listen, tempDir } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { broken, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { serve } from '../support/processes.js';
import { World } from '../support/world.js';

const LONG = { timeout: 3_600_000 };
const megabytesOf = (pid: number) => Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024);

/** A world whose shop searches through an index, so that it stays quick however many orders it has. */
async function prepare(options: Parameters<typeof World.prepare>[0] = {}) {
  const world = await World.prepare(options);
  const agent = new Agent({ keepAlive: true });
  const pool = new pg.Pool({ connectionString: world.environment.DATABASE_URL, max: 1 }).on('error', () => {});
  onTestFinished(() => pool.end());
  const byEmail = new Map<string, object>();
  world.onShop = ({ url }, answer) => {
    const found = url.pathname === '/orders' && byEmail.get(url.searchParams.get('email') ?? '');
    return url.pathname === '/orders' ? [200, { orders: found ? [found] : [] }] : answer();
  };

  /** Two refunds, two parcels and a question in every five. Resolves to the status. */
  const send = (n: number) => {
    const order = world.order({ status: n % 5 < 2 ? 'delivered' : 'shipped' });
    byEmail.set(order.customer.email!, order);
    const text = n % 5 < 2 ? broken(order) : n % 5 < 4 ? whereIs(order) : 'How long is the warranty on kettles?';
    const body = JSON.stringify(world.event(world.thread(order), text));
    return new Promise<number>((resolve, reject) => {
      const sending = request(`${world.url}/v1/webhooks/main`, { method: 'POST', agent, headers: world.signed(body) });
      sending
        .on('response', (answer) => resolve(answer.resume().statusCode!))
        .on('error', reject)
        .end(body);
    });
  };
  const count = async (rows: string) => Number((await pool.query(`select count(*) from ${rows}`)).rows[0].count);
  const drained = async () => {
    while ((await count('runs where due_at is not null')) > 0) await sleep(250);
  };
  return { world, send, count, drained };
}

it.for([
  ['one process', [[]]],
  [
    'an API and a worker',
    [
      ['--role', 'api'],
      ['--role', 'worker'],
    ],
  ],
] as const)('takes 200 tickets a second for a minute, and loses none: %s', LONG, async ([, roles]) => {
  const { world, send, count, drained } = await prepare();
  const [api] = await Promise.all(roles.map((role) => serve(world.environment, ...role)));
  world.url = api!.url;
  const startedAt = performance.now();
  const answers: Promise<[number, number]>[] = [];
  for (let n = 0; n < 12_000; n++) {
    const dueAt = startedAt + n * 5;
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    answers.push(send(n).then((status) => [status, performance.now() - dueAt]));
  }
  const results = await Promise.all(answers);
  const acknowledgedIn = Math.round(performance.now() - startedAt);
  await drained();
  const times = results.map(([, ms]) => Math.round(ms)).toSorted((a, b) => a - b);
  const doneIn = Math.round(performance.now() - startedAt);
  const [taken, turnedAway] = [202, 429].map((wanted) => results.filter(([status]) => status === wanted).length);
  console.log({ taken, turnedAway, acknowledgedIn, medianMs: times[6000], p95Ms: times[11_400], doneIn });
  expect(await count(`tickets where status = 'awaiting_review'`)).toBe(taken);
  expect(taken! + turnedAway!).toBe(12_000);
  expect(turnedAway).toBe(0);
});

it('holds 1,000 tickets in flight on a 4.7 s model in one worker', LONG, async () => {
  const model = { inFlight: 0, most: 0 };
  const baseUrl = await listen(async (call) => {
    model.most = Math.max(model.most, ++model.inFlight);
    await sleep(4700);
    model.inFlight--;
    return obligingModel(call);
  });
  const models = { draft: { model: 'large', baseUrl, apiKey: 'unused' } };
  const { world, send, count } = await prepare({ settings: { models, worker: { concurrency: 1000 } } });
  world.url = (await serve(world.environment, '--role', 'api')).url;
  for (let n = 0; n < 2000; n += 20) await Promise.all(Array.from({ length: 20 }, (_, more) => send(n + more)));

  const worker = await serve(world.environment, '--role', 'worker');
  const most = { leased: 0, megabytes: 0 };
  while ((await count('runs where due_at is not null')) > 0) {
    most.leased = Math.max(most.leased, await count('runs where due_at is not null and leased'));
    most.megabytes = Math.max(most.megabytes, megabytesOf(worker.pid));
    await sleep(250);
  }
  console.log({ ...most, modelCallsAtOnce: model.most });
  expect(await count(`approvals where evidence->'warnings' = '[]'`)).toBe(2000);
  expect([most.leased, most.megabytes < 512]).toEqual([1000, true]);
});

it('stays flat over 50,000 tickets, in memory and in the work of each query', LONG, async () => {
  const total = Number(process.env.TICKETS ?? 50_000);
  const dir = tempDir();
  let database = await EmbeddedPostgres.open(dir);
  await query(database.url, `alter system set shared_preload_libraries = 'pg_stat_statements'`);
  await database.close();
  database = await EmbeddedPostgres.open(dir);
  onTestFinished(() => database.close());
  await query(database.url, 'create extension pg_stat_statements');
  const { world, send, drained } = await prepare({ databaseUrl: database.url });
  const service = await serve(world.environment);
  world.url = service.url;

  /** Pages of the database that each statement touches a call. Unlike time, that does not depend on the machine's load. */
  const pages: Map<string, number>[] = [];
  const megabytes: number[] = [];
  const step = total / 100;
  for (let sent = step; sent <= total; sent += step) {
    const measured = sent === total / 10 || sent === total;
    if (measured)
      await query(database.url, 'vacuum analyze').then(() => query(database.url, 'select pg_stat_statements_reset()'));
    for (let n = 0; n < step; n += 20) await Promise.all(Array.from({ length: 20 }, (_, more) => send(n + more)));
    await drained();
    service.output = '';
    if (sent % (total / 10) === 0) megabytes.push(megabytesOf(service.pid));
    if (!measured) continue;
    const { items } = (await world.get('/v1/reviews?status=pending').expect(200)).body;
    for (const review of items) await world.approve(review);
    await world.get('/v1/tickets?list=queue').expect(200);
    const rows = await query<{ query: string; pages: number }>(
      database.url,
      'select query, (sum(shared_blks_hit + shared_blks_read) / sum(calls))::float as pages from pg_stat_statements group by 1',
    );
    pages.push(new Map(rows.map((row) => [row.query.replace(/\s+/g, ' '), row.pages])));
  }

  const [early, late] = pages as [Map<string, number>, Map<string, number>];
  const growth = [...late]
    .filter(([text]) => early.has(text))
    .map(([text, after]) => ({
      before: Math.round(early.get(text)!),
      after: Math.round(after),
      query: text.slice(0, 110),
    }))
    .toSorted((a, b) => (b.after + 10) / (b.before + 10) - (a.after + 10) / (a.before + 10));
  console.log({ megabytes, statements: growth.length });
  console.table(growth.slice(0, 6));
  expect(Math.max(...megabytes.slice(5))).toBeLessThan(Math.max(...megabytes.slice(0, 5)) * 1.15);
  // An index gains a level as it grows. A scan would grow tenfold.
  expect(growth.filter(({ before, after }) => after > 2 * before + 10)).toEqual([]);
});
