import pg from 'pg';
import { migrations } from '../../../migrations/index.js';
import type { BareSql } from '../../platform/database/database.js';
import { defaultDataDir, EmbeddedPostgres } from '../../platform/database/embedded-postgres.js';
import { lookAt } from '../../platform/database/look.js';
import type { Environment } from '../../platform/settings/settings-file.js';

/** PostgreSQL's codes for an unknown table and an unknown column. */
const NO_MIGRATIONS = new Set(['42P01', '42703']);

/**
 * Whether the database has no table of Deskhand's, or does not exist. Opening the application would create and migrate
 * it. One that cannot be looked at is not foreign: opening it waits for it, and names the cause.
 */
export async function isForeign({ DATABASE_URL, DESKHAND_DATA_DIR }: Environment): Promise<boolean> {
  try {
    const found = DATABASE_URL ? { url: DATABASE_URL } : EmbeddedPostgres.peek(DESKHAND_DATA_DIR || defaultDataDir());
    if (!found?.url) return !found;
    const read = (sql: BareSql) => sql.query<{ name: string }>('select name from migrations');
    const applied = await lookAt(found.url, AbortSignal.timeout(5000), read);
    return !migrations.some(({ name }) => applied.some((migration) => migration.name === name));
  } catch (error) {
    return error instanceof pg.DatabaseError && NO_MIGRATIONS.has(error.code ?? '');
  }
}
