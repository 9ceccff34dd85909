import { Injectable } from '@nestjs/common';
import type { ChangeEvent, CloseEvent, MessageEvent } from '../connectors/helpdesks/helpdesk.js';
import { Settler } from '../harness/ledger/settler.js';
import { Database } from '../platform/database/database.js';
import type { Transaction } from '../platform/database/database.js';
import type { Receipt } from '../tickets/receipt.js';
import { TicketStore } from '../tickets/ticket-store.js';
import type { TicketKey } from '../tickets/ticket-store.js';
import { hasMessages } from '../tickets/ticket.js';
import { move } from '../tickets/transitions.js';
import { Arrivals } from './arrivals.js';
import { Backlog } from './backlog.js';
import { settleEchoed } from './echo.js';
import { ThreadQueue } from './thread-queue.js';

/** Takes in a helpdesk's webhooks. When a method returns, the event and all that follows from it are stored. */
@Injectable()
export class Inbox {
  constructor(
    private readonly database: Database,
    private readonly tickets: TicketStore,
    private readonly arrivals: Arrivals,
    private readonly threads: ThreadQueue,
    private readonly settler: Settler,
    private readonly backlog: Backlog,
  ) {}

  /** Only a new ticket is ever turned away. What happens on a known one may have to stop an approval. */
  async hasRoomFor(key: TicketKey, isCongested: boolean): Promise<boolean> {
    return (
      !(isCongested || (await this.backlog.isFull())) || (await this.tickets.findBy(this.database, key)) !== undefined
    );
  }

  /** Returns the ticket's id. */
  message(helpdesk: string, event: MessageEvent, receipt: Receipt): Promise<string> {
    return this.database.transaction((tx) => this.store(tx, helpdesk, event, receipt));
  }

  /** Returns the ticket's id, if it is known. */
  closed(helpdesk: string, { ticketId: externalId, eventId }: CloseEvent): Promise<string | undefined> {
    return this.database.transaction(async (tx) => {
      const id = (await this.tickets.findBy(tx, { helpdesk, externalId }))?.id;
      if (id) await this.tickets.change(tx, id, (ticket) => this.arrivals.close(tx, ticket, eventId));
      return id;
    });
  }

  /**
   * Stores the message where the event holds one, and has the thread read. Events come late and out of turn, so only
   * that read says who has the ticket and whether it is closed. Returns the ticket's id, if it has one yet.
   */
  changed(
    helpdesk: string,
    { ticketId, wanted, fromCustomer, event }: ChangeEvent,
    receipt: Receipt,
  ): Promise<string | undefined> {
    const key = { helpdesk, externalId: ticketId };
    return this.database.transaction(async (tx) => {
      const known = await this.tickets.findBy(tx, key);
      const ours = known !== undefined && hasMessages(known);
      if (!ours && wanted === false) return undefined;
      let id = known?.id;
      if (event && (ours || wanted)) id = await this.store(tx, helpdesk, event, receipt);
      else if (!ours && fromCustomer) id = await this.expect(tx, key, receipt);
      await this.threads.ask(tx, helpdesk, [{ ticketId }]);
      return id;
    });
  }

  private async store(tx: Transaction, helpdesk: string, event: MessageEvent, receipt: Receipt): Promise<string> {
    const ticket = await this.tickets.open(tx, { helpdesk, externalId: event.ticketId }, receipt.parent?.traceId);
    const echoes = await this.tickets.changeLocked(tx, ticket, () =>
      this.arrivals.messages(tx, ticket, [event], receipt),
    );
    await settleEchoed(tx, this.settler, echoes);
    return ticket.id;
  }

  /** Shows a ticket as `working` while its thread is being fetched. */
  private async expect(tx: Transaction, key: TicketKey, { parent }: Receipt): Promise<string> {
    const ticket = await this.tickets.open(tx, key, parent?.traceId);
    await this.tickets.changeLocked(tx, ticket, () => {
      if (!hasMessages(ticket)) move(ticket, 'started');
      return Promise.resolve();
    });
    return ticket.id;
  }
}
