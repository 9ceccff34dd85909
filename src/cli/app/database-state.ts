import pg from 'pg';
import { migrations } from '../../../migrations/index.js';
import { defaultDataDir, EmbeddedPostgres } from '../../platform/database/embedded-postgres.js';
import type { Environment } from '../../platform/settings/settings-file.js';

/** `foreign` has no table of Deskhand's, or does not exist. */
export type DatabaseState = 'foreign' | 'usable';

/** PostgreSQL's codes for an unknown table and an unknown column. */
const NO_MIGRATIONS = new Set(['42P01', '42703']);

/**
 * Looks without changing anything, since opening the application creates and migrates the database. One that cannot
 * be looked at counts as usable: opening it waits for it, and names the cause.
 */
export async function databaseState({ DATABASE_URL, DESKHAND_DATA_DIR }: Environment): Promise<DatabaseState> {
  try {
    const found = DATABASE_URL ? { url: DATABASE_URL } : EmbeddedPostgres.peek(DESKHAND_DATA_DIR || defaultDataDir());
    if (!found) return 'foreign';
    return found.url ? await inspect(found.url) : 'usable';
  } catch (error) {
    return error instanceof pg.DatabaseError && NO_MIGRATIONS.has(error.code ?? '') ? 'foreign' : 'usable';
  }
}

async function inspect(connectionString: string): Promise<DatabaseState> {
  const client = new pg.Client({ connectionString, application_name: 'deskhand look', connectionTimeoutMillis: 5000 });
  client.on('error', () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ name: string }>('select name from migrations');
    return migrations.some(({ name }) => rows.some((applied) => applied.name === name)) ? 'usable' : 'foreign';
  } finally {
    await client.end();
  }
}
