import { Injectable } from '@nestjs/common';
import { newTraceId } from '../../platform/call-context.js';
import { Database, type Sql, type Transaction } from '../../platform/database/database.js';
import { Journal } from '../../platform/journal/journal.js';

export interface Pause {
  readonly channel: string;
  readonly pausedBy: string;
  readonly pausedAt: Date;
}

/** The `code` of an entry that waits for its channel. */
export const PAUSED = 'paused';

/** Switches that hold a channel's writes on every worker. Held entries wait, however long, and lose nothing. */
@Injectable()
export class Pauses {
  constructor(
    private readonly database: Database,
    private readonly journal: Journal,
  ) {}

  pause(channel: string, by: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const added = await tx.query('insert into pauses values ($1, $2) on conflict do nothing returning 1', [
        channel,
        by,
      ]);
      if (added.length > 0) await this.record(tx, { channel, status: 'paused', by });
    });
  }

  async unpause(channel: string, by: string): Promise<void> {
    await this.database.transaction(async (tx) => {
      const removed = await tx.query('delete from pauses where channel = $1 returning 1', [channel]);
      if (removed.length > 0) await this.record(tx, { channel, status: 'running', by });
    });
    await this.database.query(
      'update ledger set due_at = now(), epoch = epoch + 1 where due_at is not null and code = $1 and not leased',
      [PAUSED],
    );
  }

  list(): Promise<Pause[]> {
    return this.database.query('select * from pauses order by channel');
  }

  async isPaused(channel: string, sql: Sql = this.database): Promise<boolean> {
    return (await sql.query('select from pauses where channel = $1', [channel])).length > 0;
  }

  private record(tx: Transaction, data: { channel: string; status: string; by: string }): Promise<void> {
    return this.journal.append(
      tx,
      { traceId: newTraceId(), runId: null },
      { layer: 'harness', name: 'pause.changed', data },
    );
  }
}
