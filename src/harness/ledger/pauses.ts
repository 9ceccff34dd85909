import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database.js';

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
  constructor(private readonly database: Database) {}

  async pause(channel: string, by: string): Promise<void> {
    await this.database.query('insert into pauses values ($1, $2) on conflict do nothing', [channel, by]);
  }

  async unpause(channel: string): Promise<void> {
    await this.database.query('delete from pauses where channel = $1', [channel]);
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
}
