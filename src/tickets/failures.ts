import { randomUUID } from 'node:crypto';
import type { Sql } from '../platform/database/database.js';
import { pageOf } from '../platform/database/page.js';
import type { Page, PageRequest } from '../platform/database/page.js';

export const FAILURE_KINDS = ['run', 'action', 'reply', 'note'] as const;

/** Work that was given up. A `note` is a write under a rule: a hand-off or its acknowledgement. */
export interface Failure {
  readonly id: string;
  readonly seq: string;
  readonly ticketId: string;
  readonly kind: (typeof FAILURE_KINDS)[number];
  readonly entryId: string | null;
  /** Whether it may have happened all the same. */
  readonly inDoubt: boolean;
  readonly code: string;
  readonly detail: string;
  readonly createdAt: Date;
  readonly closedAt: Date | null;
}

export async function addFailure(sql: Sql, failure: Omit<Failure, 'id' | 'seq' | 'createdAt' | 'closedAt'>) {
  const { ticketId, kind, entryId, inDoubt, code, detail } = failure;
  await sql.query(
    'insert into failures (id, ticket_id, kind, entry_id, in_doubt, code, detail) values ($1, $2, $3, $4, $5, $6, $7)',
    [randomUUID(), ticketId, kind, entryId, inDoubt, code, detail],
  );
}

export async function findFailure(sql: Sql, id: string): Promise<Failure | undefined> {
  return (await sql.query<Failure>('select * from failures where id = $1', [id]))[0];
}

export async function openFailures(sql: Sql, page: PageRequest): Promise<Page<Failure>> {
  const rows = await sql.query<Failure>(
    'select * from failures where closed_at is null and seq > $1 order by seq limit $2',
    [page.cursor ?? 0, page.limit + 1],
  );
  return pageOf(rows, page);
}

export function openFailuresOf(sql: Sql, ticketId: string): Promise<Failure[]> {
  return sql.query('select * from failures where ticket_id = $1 and closed_at is null order by seq', [ticketId]);
}

export async function closeFailure(sql: Sql, id: string): Promise<void> {
  await sql.query('update failures set closed_at = now() where id = $1', [id]);
}

/** Closes what a fresh start makes moot. An action in doubt never is, nor a note that the helpdesk still lacks. */
export async function closeFailuresOf(sql: Sql, ticketId: string): Promise<void> {
  await sql.query(
    `update failures set closed_at = now()
     where ticket_id = $1 and closed_at is null and kind <> 'note' and not (kind = 'action' and in_doubt)`,
    [ticketId],
  );
}

export async function clearDoubt(sql: Sql, entryId: string, detail: string, close: boolean): Promise<void> {
  await sql.query(
    'update failures set in_doubt = false, detail = $2, closed_at = case when $3 then now() else closed_at end where entry_id = $1',
    [entryId, detail, close],
  );
}
