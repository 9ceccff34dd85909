import { Inject, Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { TICKET_SETTINGS } from '../tickets/ticket-settings.js';
import type { TicketSettings } from '../tickets/ticket-settings.js';

const FRESH_FOR_MS = 1000;

/** Whether more work waits than intake should add to. It is counted once a second at most, and only up to the limit. */
@Injectable()
export class Backlog {
  private last = { at: 0, isFull: Promise.resolve(false) };

  constructor(
    private readonly database: Database,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  isFull(): Promise<boolean> {
    if (Date.now() - this.last.at > FRESH_FOR_MS) this.last = { at: Date.now(), isFull: this.count() };
    return this.last.isFull;
  }

  private async count(): Promise<boolean> {
    const last = await this.database.query(
      `select from runs where due_at is not null union all select from thread_reads where due_at is not null
       offset $1 limit 1`,
      [this.settings.maxBacklog - 1],
    );
    return last.length > 0;
  }
}
