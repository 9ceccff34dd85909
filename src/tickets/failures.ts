import { randomUUID } from 'node:crypto';
import { Entity, IsNull } from 'typeorm';
import { Field, Key } from '../platform/database/columns.js';
import type { Sql } from '../platform/database/database.js';
import { paged, pageOf } from '../platform/database/page.js';
import type { Page, PageRequest } from '../platform/database/page.js';
import { NOW } from '../platform/database/tables.js';

export const FAILURE_KINDS = ['run', 'action', 'reply', 'note'] as const;

/** Work that was given up. A `note` is a write under a rule: a hand-off or its acknowledgement. */
@Entity('failures')
export class Failure {
  @Key('uuid') readonly id!: string;
  @Field('bigint') readonly seq!: string;
  @Field('uuid') readonly ticketId!: string;
  @Field('text') readonly kind!: (typeof FAILURE_KINDS)[number];
  @Field('text | null') readonly entryId!: string | null;
  /** Whether it may have happened all the same. */
  @Field('boolean') readonly inDoubt!: boolean;
  @Field('text') readonly code!: string;
  @Field('text') readonly detail!: string;
  @Field('timestamptz') readonly createdAt!: Date;
  @Field('timestamptz | null') readonly closedAt!: Date | null;
}

export async function addFailure(sql: Sql, failure: Omit<Failure, 'id' | 'seq' | 'createdAt' | 'closedAt'>) {
  await sql.table(Failure).insert({ ...failure, id: randomUUID() });
}

export async function findFailure(sql: Sql, id: string): Promise<Failure | undefined> {
  return (await sql.table(Failure).findOneBy({ id })) ?? undefined;
}

export async function openFailures(sql: Sql, page: PageRequest): Promise<Page<Failure>> {
  return pageOf(await sql.table(Failure).find(paged({ closedAt: IsNull() }, page)), page);
}

export function openFailuresOf(sql: Sql, ticketId: string): Promise<Failure[]> {
  return sql.table(Failure).find({ where: { ticketId, closedAt: IsNull() }, order: { seq: 'ASC' } });
}

export async function closeFailure(sql: Sql, id: string): Promise<void> {
  await sql.table(Failure).update({ id }, { closedAt: NOW });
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
  await sql.table(Failure).update({ entryId }, { inDoubt: false, detail, ...(close && { closedAt: NOW }) });
}
