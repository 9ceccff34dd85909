import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DONE } from '../connectors/helpdesks/api-helpdesk.js';
import type { ApiHelpdesk, Written } from '../connectors/helpdesks/helpdesk.js';
import { Database } from '../platform/database/database.js';
import { TicketStore } from '../tickets/ticket-store.js';
import type { TicketKey } from '../tickets/ticket-store.js';
import type { TicketMemory } from '../tickets/ticket.js';
import { ThreadReader } from './thread-reader.js';

export const HELPDESK_STATUSES = ['solved', 'pending', 'open'] as const;

/** Sets a ticket's status in its helpdesk, and keeps what `Reopening` needs to tell our close from a colleague's. */
@Injectable()
export class StatusWriter {
  constructor(
    private readonly database: Database,
    private readonly tickets: TicketStore,
    private readonly threads: ThreadReader,
  ) {}

  set(helpdesk: ApiHelpdesk, key: TicketKey, status: (typeof HELPDESK_STATUSES)[number], signal: AbortSignal): Written {
    if (status === 'pending') return helpdesk.setStatus(key.externalId, status, signal);
    return status === 'solved' ? this.solve(helpdesk, key, signal) : this.reopen(helpdesk, key, signal);
  }

  /** The request is noted before it leaves. With no answer it stays noted, since it may land at any time. */
  private async solve(helpdesk: ApiHelpdesk, key: TicketKey, signal: AbortSignal): Written {
    const request = randomUUID();
    await this.remember(key, (memory) => (memory.solving = [...(memory.solving ?? []), request]));
    const answer = await helpdesk.setStatus(key.externalId, 'solved', signal);
    // A message that came just before is found while the request is still noted.
    if (answer.outcome === 'done') await this.threads.refresh(key, signal);
    await this.remember(key, (memory) => (memory.solving = memory.solving?.filter((id) => id !== request)));
    return answer;
  }

  /** The read before the write may have shown that it is open, or that the customer has had an answer. */
  private async reopen(helpdesk: ApiHelpdesk, key: TicketKey, signal: AbortSignal): Written {
    if (!(await this.tickets.findBy(this.database, key))?.memory.seen?.reopening) return DONE;
    const answer = await helpdesk.handOver(key.externalId, undefined, signal);
    if (answer.outcome === 'done')
      await this.remember(key, (memory) => (memory.seen = { ...memory.seen, closed: false, reopening: false }));
    return answer;
  }

  private remember(key: TicketKey, edit: (memory: TicketMemory) => unknown): Promise<unknown> {
    return this.database.transaction(async (tx) => {
      const { id } = (await this.tickets.findBy(tx, key))!;
      return this.tickets.change(tx, id, ({ memory }) => Promise.resolve(edit(memory)));
    });
  }
}
