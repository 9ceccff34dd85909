import { setTimeout as sleep } from 'node:timers/promises';
import { MigrationExecutor, type DataSource, type QueryRunner } from 'typeorm';
import { SetupError } from '../setup-error.js';

/** Every release has kept a connection of this name open while it runs, unless its URL gave another. */
export const APPLICATION_NAME = 'deskhand';

const MIGRATION_LOCK = 0x6465736b;
/** The connections of a process that has just ended take a moment to leave the server's list. */
const LEAVE_WITHIN_MS = 3000;

const OLDER_IN_USE =
  'An older Deskhand is running on this database, which this version would migrate. Stop it first, or use that version.';

/** Brings the schema up to date, but never under an older process. `source` must have made only its first connection. */
export async function migrate(source: DataSource): Promise<void> {
  const runner = source.createQueryRunner();
  try {
    const [{ name }] = await runner.query(`select current_setting('application_name') as name`);
    // Processes that start together must not take each other for older ones.
    await runner.query(`set application_name = 'deskhand starting'`);
    await runner.query('select pg_advisory_lock($1)', [MIGRATION_LOCK]);
    const executor = Object.assign(new MigrationExecutor(source, runner), { transaction: 'each' });
    const pending = (await executor.getPendingMigrations()).length;
    if (pending > 0 && pending < source.migrations.length) await assertAlone(runner, [APPLICATION_NAME, name]);
    await executor.executePendingMigrations();
    await runner.query('reset application_name');
    await runner.query('select pg_advisory_unlock($1)', [MIGRATION_LOCK]);
  } finally {
    await runner.release();
  }
}

async function assertAlone(runner: QueryRunner, names: string[]): Promise<void> {
  for (const giveUpAt = Date.now() + LEAVE_WITHIN_MS; Date.now() < giveUpAt; await sleep(100)) {
    const others: unknown[] = await runner.query(
      'select from pg_stat_activity where datname = current_database() and application_name = any($1)',
      [names],
    );
    if (others.length === 0) return;
  }
  throw new SetupError(OLDER_IN_USE);
}
