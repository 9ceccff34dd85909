import pg from 'pg';
import type { BareSql } from './database.js';

/**
 * Works on a connection of its own, which creates and migrates nothing, and is cut when `signal` aborts. Its name is not
 * the service's, so an embedded server does not stay up for its sake. Columns keep their own names.
 */
export async function lookAt<T>(url: string, signal: AbortSignal, read: (sql: BareSql) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: url, application_name: 'deskhand look' });
  client.on('error', () => {});
  signal.addEventListener('abort', () => client.connection.stream.destroy());
  try {
    await client.connect();
    const query: BareSql['query'] = async (statement, values) =>
      (await client.query(typeof statement === 'string' ? statement : statement.text, values)).rows;
    return await read({ query });
  } finally {
    await client.end();
  }
}
