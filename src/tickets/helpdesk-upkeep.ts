import { Inject, Injectable } from '@nestjs/common';
import { HELPDESKS } from '../connectors/helpdesks/helpdesk.js';
import type { Helpdesks } from '../connectors/helpdesks/helpdesk.js';
import { describeAction } from '../orders/order-action.js';
import type { Transaction } from '../platform/database/database.js';
import { PUBLIC_URL } from '../platform/public-url.js';
import type { Action } from './action.js';
import { POST_NOTE, SET_STATUS, UPKEEP_RULE } from './helpdesk-writes.js';
import { Lifecycle } from './lifecycle.js';
import type { Ticket } from './ticket.js';

/** Keeps a helpdesk with an API abreast of a ticket. The generic helpdesk gets the status with the reply. */
@Injectable()
export class HelpdeskUpkeep {
  constructor(
    @Inject(HELPDESKS) private readonly helpdesks: Helpdesks,
    @Inject(PUBLIC_URL) private readonly publicUrl: string | null,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** The link holds no secret. It opens the ticket's page, where a person signs in and decides. */
  async showDraft(
    tx: Transaction,
    ticket: Ticket,
    { draft, actions }: { draft: string; actions: Action[] },
  ): Promise<void> {
    const helpdesk = this.helpdesks.get(ticket.helpdesk);
    if (helpdesk?.style !== 'api' || !helpdesk.settings.draftNotes) return;
    const text = [
      `Deskhand's draft waits for review: ${this.publicUrl}/queue/${ticket.id}`,
      ...actions.map((action) => `Proposed, not yet done: ${describeAction(action)}`),
      `\n${draft}`,
    ].join('\n');
    await this.write(tx, ticket, POST_NOTE, { text });
  }

  /** After a reply. `open` is left to the hand-off that follows. */
  async setStatus(tx: Transaction, ticket: Ticket, status: unknown): Promise<void> {
    if (this.helpdesks.get(ticket.helpdesk)?.style === 'api' && status !== 'open')
      await this.write(tx, ticket, SET_STATUS, { status });
  }

  private write(tx: Transaction, ticket: Ticket, tool: string, more: object): Promise<void> {
    const args = { helpdesk: ticket.helpdesk, ticketId: ticket.externalId, ...more };
    return this.lifecycle.writeByRule(tx, ticket, { tool, args }, UPKEEP_RULE);
  }
}
