import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';

export const TEMPLATE = 'migrated';

export const urlOf = (server: string, database: string) => server.replace(/[^/]+$/, database);

/** A temporary folder that PostgreSQL's user can enter when the tests run as root. */
export function reachableDir(): string {
  const dir = fs.mkdtempSync(path.join(tmpdir(), 'deskhand-test-'));
  fs.chmodSync(dir, 0o755);
  return dir;
}

export async function query<Row extends object = Record<string, unknown>>(
  url: string,
  text: string,
  values?: unknown[],
) {
  const client = new pg.Client(url);
  client.on('error', () => {});
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}
