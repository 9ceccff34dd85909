import { DatabaseError } from 'pg';
import type { Sql } from '../../platform/database/database.js';
import { jsonb } from '../../platform/json.js';
import { LeaseLost } from '../../platform/queue/work.js';
import { LedgerEntry, type Settlement } from './ledger-entry.js';

const UNIQUE_VIOLATION = '23505';

export interface Postponement {
  readonly status: 'queued' | 'sent' | 'accepted';
  readonly code: string | null;
  readonly detail: string | null;
  readonly delay: number;
  /** Whether the wait counts towards giving up. */
  readonly failing: boolean;
}

/** The changes that a worker may make to the entry it has leased. Each is fenced by the epoch. */
export class LeasedEntry {
  constructor(public row: LedgerEntry) {}

  /** Takes the resource's one hold, and returns nothing; or returns the status of the entry that has it. */
  async takeHold(sql: Sql): Promise<string | undefined> {
    if (this.row.resource === null || this.row.holding) return undefined;
    try {
      await this.update(sql, 'holding = true');
      return undefined;
    } catch (error) {
      if (!(error instanceof DatabaseError && error.code === UNIQUE_VIOLATION)) throw error;
      const holder = await sql.table(LedgerEntry).findOneBy({ resource: this.row.resource, holding: true });
      return holder?.status ?? 'queued';
    }
  }

  /** Locks the row, and sees whether it was revoked since it was leased. */
  lock(sql: Sql): Promise<void> {
    return this.update(sql, 'revoked = revoked');
  }

  markSent(sql: Sql): Promise<void> {
    return this.update(
      sql,
      `status = 'sent', code = null, detail = null, first_sent_at = coalesce(first_sent_at, now()), last_sent_at = now()`,
    );
  }

  /** A queued entry has had no effect, so it lets go of its resource while it waits. */
  postpone(sql: Sql, { status, code, detail, delay, failing }: Postponement): Promise<void> {
    return this.update(
      sql,
      `status = $3, code = $4, detail = $5, leased = false, due_at = now() + $6 * interval '1 ms',
       attempts = attempts + 1, failing_since = case when $7 then coalesce(failing_since, now()) end,
       holding = holding and $3 = 'sent', first_sent_at = case when $3 <> 'queued' then first_sent_at end`,
      [status, code, detail, delay, failing],
    );
  }

  /** `followIn` is when to look again at an accepted entry. */
  settle(sql: Sql, { status, code, detail, result }: Settlement, followIn: number): Promise<void> {
    return this.update(
      sql,
      `status = $3, code = $4, detail = $5, result = coalesce(result, $6), leased = false, epoch = epoch + 1,
       holding = holding and $3 = 'in_doubt', attempts = 0, lost_leases = 0, failing_since = null,
       due_at = case when $3 = 'accepted' then now() + $7 * interval '1 ms' end`,
      [status, code, detail, result === undefined ? null : jsonb(result), followIn],
    );
  }

  private async update(sql: Sql, assignments: string, parameters: unknown[] = []): Promise<void> {
    const [row] = await sql.query<LedgerEntry>(
      `update ledger set ${assignments} where id = $1 and epoch = $2 returning *`,
      [this.row.id, this.row.epoch, ...parameters],
    );
    if (!row) throw new LeaseLost();
    this.row = row;
  }
}
