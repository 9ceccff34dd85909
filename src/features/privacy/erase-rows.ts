import type { Approval } from '../../harness/approvals/approval.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { scopeOf } from '../../orders/requester.js';
import type { Transaction } from '../../platform/database/database.js';
import { jsonb } from '../../platform/json.js';
import { closeMessages } from '../../tickets/messages.js';
import { ERASED, ERASURE } from '../../tickets/ticket.js';
import type { Ticket } from '../../tickets/ticket.js';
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
  const nobody = jsonb(scopeOf(traceId, { verified: false }));
  await eraseMessages(tx, id);
  await eraseRuns(tx, id, nobody);
  await eraseApprovals(tx, id, nobody);
  await eraseLedger(tx, id, nobody);
  await tx.query('update failures set detail = $2, closed_at = coalesce(closed_at, now()) where ticket_id = $1', [
    id,
    ERASED,
  ]);
  await tx.query('delete from customer_facts where source = $1', [id]);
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
async function eraseRuns(tx: Transaction, id: string, scope: string): Promise<void> {
  await tx.query(
    `with erased as (
       update runs set scope = $2, state = '{}', state_version = version, audited_version = version, progress = '{}',
         resumed_with = null, priority = null
       where subject = $1 returning id)
     delete from checkpoints where run_id in (select id from erased)`,
    [id, scope],
  );
}

async function eraseApprovals(tx: Transaction, id: string, scope: string): Promise<void> {
  const approvals = await tx.query<Approval>('select * from approvals where subject = $1 and erased_at is null', [id]);
  for (const approval of approvals) {
    const { calls, approvedCalls, evidence } = remainsOfApproval(approval);
    await tx.query(
      `update approvals set scope = $2, calls = $3, approved_calls = $4, evidence = $5, note = $6, erased_at = now()
       where id = $1`,
      [
        approval.id,
        scope,
        jsonb(calls),
        approvedCalls && jsonb(approvedCalls),
        jsonb(evidence),
        approval.note && ERASED,
      ],
    );
  }
}

async function eraseLedger(tx: Transaction, id: string, scope: string): Promise<void> {
  for (const entry of await tx.query<LedgerEntry>('select * from ledger where subject = $1', [id])) {
    const result = remainsOfResult(entry);
    await tx.query('update ledger set scope = $2, args = $3, result = $4, detail = $5 where id = $1', [
      entry.id,
      scope,
      jsonb(remainsOfArguments(entry)),
      result && jsonb(result),
      entry.detail && ERASED,
    ]);
  }
}
