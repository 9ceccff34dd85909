import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DataSource } from 'typeorm';
import { describe, expect, it, onTestFinished } from 'vitest';
import { migrations } from '../../migrations/index.js';
import { databaseSection } from '../../src/features/doctor/database.js';
import { connect } from '../../src/platform/database/connect.js';
import { EmbeddedPostgres } from '../../src/platform/database/embedded-postgres.js';
import { Log } from '../../src/platform/telemetry/log.js';
import { freshDatabase, tempDir, until } from '../support/fixtures.js';
import { query } from '../support/postgres.js';
import { World } from '../support/world.js';

const log = new Log('silent');

/** A process of an earlier release, as the database sees it. */
async function olderOn(url: string): Promise<DataSource> {
  const options = { url, migrations: migrations.slice(0, -1), applicationName: 'deskhand', extra: { min: 1 } };
  const older = await new DataSource({ type: 'postgres', ...options }).initialize();
  await older.runMigrations();
  return older;
}

async function ownServer(dataDir: string): Promise<EmbeddedPostgres> {
  const server = await EmbeddedPostgres.open(dataDir);
  onTestFinished(() => server.close());
  return server;
}

describe('a newer process', () => {
  it('refuses to migrate under an older one whose URL names its connections', async () => {
    const url = `${await freshDatabase('template0')}?application_name=support`;
    const older = await olderOn(url);
    await expect(connect(url, log).finally(() => older.destroy())).rejects.toThrow('An older Deskhand is running');
    expect(await query(url, 'select from migrations')).toHaveLength(migrations.length - 1);
  });

  it('takes neither its own server nor others that start with it for an older one', async () => {
    const { url } = await ownServer(tempDir());
    await (await olderOn(url)).destroy();
    const sources = await Promise.all([1, 2, 3].map(() => connect(url, log)));
    const names = await Promise.all(sources.map((source) => source.query('show application_name')));
    await Promise.all(sources.map((source) => source.destroy()));
    expect(names.flat()).toEqual(sources.map(() => ({ application_name: 'deskhand' })));
    expect(await query(url, 'select from migrations')).toHaveLength(migrations.length);
  });
});

describe('readiness', () => {
  const ready = (world: World, status: number) =>
    until(async () => {
      const answer = await world.http.get('/health/ready');
      return answer.status === status && answer.text;
    });

  it('fails while the database is read-only, and recovers', async () => {
    const { url } = await ownServer(tempDir());
    const world = await World.prepare({ databaseUrl: url });
    await world.open('api');
    await ready(world, 200);
    for (const [value, status, words] of [
      ['on', 503, 'read-only'],
      ['off', 200, 'up'],
    ] as const) {
      await query(url, `alter system set default_transaction_read_only = ${value}`);
      await query(url, 'select pg_reload_conf()');
      expect(await ready(world, status)).toContain(words);
    }
  });

  it('fails while the disk is full, as does the doctor, and recovers', async ({ skip }) => {
    const disk = tempDir();
    skip(spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=100m,mode=755', 'tmpfs', disk]).status !== 0, 'cannot mount');
    onTestFinished(() => void spawnSync('umount', ['--lazy', disk]));
    const { url } = await ownServer(disk);
    const world = await World.prepare({ databaseUrl: url });
    await world.open('api');
    const failures = async (environment: Record<string, string>) =>
      (await databaseSection(environment)).checks
        .filter(({ status }) => status === 'failure')
        .map(({ finding }) => finding);
    await ready(world, 200);
    expect(await failures({ DESKHAND_DATA_DIR: disk })).toEqual([]);

    const filler = path.join(disk, 'filler');
    expect(() => fs.writeFileSync(filler, Buffer.alloc(100 * 1024 * 1024))).toThrow('ENOSPC');
    expect(await ready(world, 503)).toContain('disk is full');
    expect(await failures({ DATABASE_URL: url })).toEqual([expect.stringContaining('disk is full')]);
    expect(await failures({ DESKHAND_DATA_DIR: disk })).toContainEqual(expect.stringContaining('under 16 MiB free'));

    fs.rmSync(filler);
    await ready(world, 200);
    await world.write(world.thread(), 'Hello');
  });
});
