import { DatabaseError, type ClientBase, type QueryArrayResult } from 'pg';
import { digest } from '../json.js';
import { oncePer } from '../once-per.js';

export interface Prepared {
  readonly name: string;
  readonly text: string;
}

/** What PostgreSQL answers to a prepared `select *` once its table has other columns. */
const RESULT_CHANGED = '0A000';

const named = new Map<string, Prepared>();

/**
 * A statement that each connection parses and plans once. It is for those that every ticket runs, and that find their
 * rows by a key: a search or a list needs a plan that is made for its values.
 */
export function prepared(text: string): Prepared {
  if (!named.has(text)) named.set(text, { name: digest(text), text });
  return named.get(text)!;
}

const sessionOf = oncePer((_: ClientBase): { uses: number; keepsStatements?: boolean } => ({ uses: 0 }));

export async function runPrepared(
  client: ClientBase,
  { name, text }: Prepared,
  values?: unknown[],
): Promise<QueryArrayResult<unknown[]>> {
  const session = sessionOf(client);
  session.keepsStatements ??= await isDirect(client);
  if (!session.keepsStatements) return client.query({ text, values, rowMode: 'array' });

  // A plan that was made for a nearly empty table reads all of it, and stands until the table is next analysed, which
  // is too late for a burst. So a connection plans anew each time that its work has doubled.
  if (++session.uses >= 64 && Number.isInteger(Math.log2(session.uses))) await client.query('discard plans');
  try {
    return await client.query({ name, text, values, rowMode: 'array' });
  } catch (error) {
    if (error instanceof DatabaseError && error.code === RESULT_CHANGED) session.keepsStatements = false;
    throw error;
  }
}

/** A pooler may give each transaction another session. It greets a client with a process id that it has made up. */
async function isDirect(client: ClientBase & { processID?: number }): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>('select pg_backend_pid() as pid');
  return rows[0]!.pid === client.processID;
}
