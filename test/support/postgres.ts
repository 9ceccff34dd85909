import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';

export const TEMPLATE = 'migrated';
/** The same without the queue's own tables. */
export const WITHOUT_QUEUE = 'migrated_without_queue';

export const urlOf = (server: string, database: string) => server.replace(/[^/]+$/, database);

/** A temporary folder that PostgreSQL's user can enter when the tests run as root. */
export function reachableDir(): string {
  const dir = fs.mkdtempSync(path.join(tmpdir(), 'deskhand-test-'));
  fs.chmodSync(dir, 0o755);
  return dir;
}

const pools = new Map<string, pg.Pool>();

/** A connection is kept just long enough for a poll to use it again. */
export async function query<Row extends object = Record<string, unknown>>(
  url: string,
  text: string,
  values?: unknown[],
) {
  let pool = pools.get(url);
  if (!pool) {
    pool = new pg.Pool({ connectionString: url, idleTimeoutMillis: 100 }).on('error', () => {});
    pools.set(url, pool);
  }
  return (await pool.query<Row>(text, values)).rows;
}
