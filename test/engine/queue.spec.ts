import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { Database, prepared } from '../../src/platform/database/database.js';
import { QueueWorker } from '../../src/platform/queue/queue-worker.js';
import { WorkQueue } from '../../src/platform/queue/work-queue.js';
import type { WorkRow } from '../../src/platform/queue/work.js';
import { createEngine } from '../support/engine.js';
import { Gate, until } from '../support/fixtures.js';

/** Beds to be watered, by a worker with 20 places. */
async function garden({ worker = true } = {}) {
  const { app } = await createEngine({ worker });
  const [database, queue, tap] = [app.get(Database), app.get(WorkQueue), new Gate()];
  await database.query(`create table beds (id uuid primary key, scope jsonb default '{}', epoch int default 0,
    due_at timestamptz, leased boolean default false, lost_leases int default 0)`);
  const seen = { begun: [] as string[], atOnce: 0, most: 0 };
  queue.handle('beds', async ({ id }) => {
    seen.begun.push(id);
    seen.most = Math.max(seen.most, ++seen.atOnce);
    await tap.passed();
    await database.query('update beds set due_at = null, leased = false where id = $1', [id]);
    seen.atOnce--;
  });
  await app.init();
  return {
    queue,
    tap,
    seen,
    dig: (count: number, dueSince = '0s') =>
      database.query<WorkRow>(
        'insert into beds (id, due_at) select unnest($1::uuid[]), now() - $2::interval returning *',
        [Array.from({ length: count }, () => randomUUID()), dueSince],
      ),
    jobs: async () => (await database.query('select from bullmq.job')).length,
    cutOffQueue: () => app.get(QueueWorker).worker.pause(true),
  };
}

describe('a wake-up', () => {
  it('needs no queue where the process has a free place, and has one holder though it comes twice', async () => {
    const { queue, tap, seen, dig, cutOffQueue } = await garden();
    await cutOffQueue();
    const beds = await dig(3);
    queue.wake('beds', [...beds, ...beds]);
    await until(() => seen.begun.length >= 3);
    tap.open();
    await until(() => seen.atOnce === 0);
    expect(seen.begun.toSorted()).toEqual(beds.map(({ id }) => id).toSorted());
  });

  it('waits for a place, whether it comes from this process or from the queue', async () => {
    const { queue, tap, seen, dig, jobs } = await garden();
    queue.wake('beds', await dig(50));
    await until(async () => seen.begun.length >= 20 && (await jobs()) >= 30);
    tap.open();
    await until(() => seen.begun.length === 50 && seen.atOnce === 0);
    expect(seen.most).toBe(20);
  });

  it('does not overtake work that has been kept waiting', async () => {
    const { queue, tap, seen, dig, jobs, cutOffQueue } = await garden();
    tap.open();
    await cutOffQueue();
    // The worker was waiting for a job when it was cut off, and may still get that one.
    await dig(2, '1 minute');
    await until(async () => seen.begun.length + (await jobs()) >= 2);
    const [fresh] = await dig(1);
    expect(queue.takeHere!('beds', fresh!.id)).toBe(false);
  });

  it('reaches the queue in a rush too, with no worker to sweep for it', async () => {
    const { queue, dig, jobs } = await garden({ worker: false });
    for (const bed of await dig(45)) queue.wake('beds', [bed]);
    await expect.poll(jobs, { timeout: 20_000 }).toBe(45);
  });
});

it('plans a prepared statement anew as its table grows', async () => {
  const database = (await createEngine()).app.get(Database);
  const scans = await database.transaction(async (tx) => {
    const look = async (times: number) => {
      const counting = `select seq_scan::int from pg_stat_xact_user_tables where relname = 'seeds'`;
      const [before] = await tx.query<{ seqScan: number }>(counting);
      for (let n = 0; n < times; n++) await tx.query(prepared('select from seeds where id = $1'), [n]);
      return (await tx.query<{ seqScan: number }>(counting))[0]!.seqScan - before!.seqScan;
    };
    await tx.query('create table seeds (id int primary key)');
    await tx.query('insert into seeds values (0)');
    await tx.query('analyze seeds');
    const whileSmall = await look(10);
    await tx.query('insert into seeds select generate_series(1, 5000)');
    await look(60);
    return [whileSmall, await look(10)];
  });
  expect(scans).toEqual([10, 0]);
});
