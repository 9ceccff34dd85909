import { IsNull } from 'typeorm';
import { Approval } from '../../harness/approvals/approval.js';
import { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { RecollectionRow } from '../../knowledge/customer-memory.js';
import { scopeOf } from '../../orders/requester.js';
import type { Scope } from '../../platform/call-context.js';
import type { Transaction } from '../../platform/database/database.js';
import { NOW, written } from '../../platform/database/tables.js';
import { jsonb } from '../../platform/json.js';
import { Failure } from '../../tickets/failures.js';
import { closeMessages } from '../../tickets/messages.js';
import { ERASED, ERASURE, type Ticket } from '../../tickets/ticket.js';
import { remainsOfApproval, remainsOfArguments, remainsOfResult } from './remains.js';

/** By these a message that comes again is known. Every other column is cleared, whenever it was added. */
const KEPT_OF_A_MESSAGE = [
  'id',
  'ticket_id',
  'external_id',
  'kind',
  'reply_id',
  'outcome',
  'created_at',
  'received_at',
];

/** Erases what the other tables hold of a ticket that is locked, and that has no live run and no unsettled write. */
export async function eraseRows(tx: Transaction, { id, traceId }: Ticket): Promise<void> {
  const nobody = scopeOf(traceId, { verified: false });
  await eraseMessages(tx, id);
  await eraseRuns(tx, id, nobody);
  await eraseApprovals(tx, id, nobody);
  await eraseLedger(tx, id, nobody);
  await tx.table(Failure).update({ ticketId: id }, { detail: ERASED, closedAt: () => 'coalesce(closed_at, now())' });
  await tx.table(RecollectionRow).delete({ source: id });
  // Its lock comes last, as it does for a worker that stores a payload.
  await tx.query('select erase_payloads($1)', [traceId]);
}

async function eraseMessages(tx: Transaction, id: string): Promise<void> {
  const others = await tx.query<{ name: string }>(
    `select quote_ident(attname) as name from pg_attribute
     where attrelid = 'messages'::regclass and attnum > 0 and not attisdropped and attname <> all($1)`,
    [[...KEPT_OF_A_MESSAGE, 'text']],
  );
  const cleared = others.map(({ name }) => `${name} = default`).join(', ');
  await tx.query(`update messages set text = $2, ${cleared} where ticket_id = $1`, [id, ERASED]);
  await closeMessages(tx, id, ERASURE);
}

/** With no checkpoints there is nothing to audit, so the runs are marked as audited. */
async function eraseRuns(tx: Transaction, id: string, scope: Scope): Promise<void> {
  await tx.query(
    `with erased as (
       update runs set scope = $2, state = '{}', state_version = version, audited_version = version, progress = '{}',
         resumed_with = null, priority = null
       where subject = $1 returning id)
     delete from checkpoints where run_id in (select id from erased)`,
    [id, jsonb(scope)],
  );
}

async function eraseApprovals(tx: Transaction, id: string, scope: Scope): Promise<void> {
  const approvals = tx.table(Approval);
  for (const approval of await approvals.findBy({ subject: id, erasedAt: IsNull() })) {
    const { calls, approvedCalls, evidence } = remainsOfApproval(approval);
    const note = approval.note && ERASED;
    await approvals.update(
      approval.id,
      written<Approval>({ scope, calls, approvedCalls, evidence, note, erasedAt: NOW }),
    );
  }
}

async function eraseLedger(tx: Transaction, id: string, scope: Scope): Promise<void> {
  const ledger = tx.table(LedgerEntry);
  for (const entry of await ledger.findBy({ subject: id })) {
    const [args, result] = [remainsOfArguments(entry), remainsOfResult(entry) ?? null];
    await ledger.update(entry.id, written<LedgerEntry>({ scope, args, result, detail: entry.detail && ERASED }));
  }
}
