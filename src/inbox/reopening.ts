import { Injectable } from '@nestjs/common';
import type { MessageEvent, Thread } from '../connectors/helpdesks/helpdesk.js';
import { Ledger } from '../harness/ledger/ledger.js';
import type { Transaction } from '../platform/database/database.js';
import { HAND_OFF, REOPEN_RULE, SET_STATUS } from '../tickets/helpdesk-writes.js';
import { Lifecycle } from '../tickets/lifecycle.js';
import { storedMessages } from '../tickets/messages.js';
import { awaitsTask } from '../tickets/tasks.js';
import { hasMessages } from '../tickets/ticket.js';
import type { Ticket } from '../tickets/ticket.js';

/** Opens a ticket in the helpdesk where a customer waits on it, and it is out of staff's view by Deskhand's doing. */
@Injectable()
export class Reopening {
  constructor(
    private readonly ledger: Ledger,
    private readonly lifecycle: Lifecycle,
  ) {}

  /**
   * Call it once a thread is taken in. It acts on a change since the last read, so that what a colleague does afterwards
   * stands. `letGo`: this read has taken the ticket from Deskhand. True while the ticket is still to be opened.
   */
  async consider(tx: Transaction, ticket: Ticket, thread: Thread, { letGo }: { letGo: boolean }): Promise<boolean> {
    const { seen } = ticket.memory;
    const request = thread.messages.findLast(isRequest)?.message.id;
    const hasWritten = request !== seen?.request;

    // No helpdesk says whose request closed a ticket, so each of ours that may still land answers for one close.
    const isOurClose = thread.closed && (hasWritten || !seen?.closed) && ticket.memory.solving?.pop() !== undefined;
    const isParked = isInOurQueue(thread, ticket.helpdesk) && isLeftToStaff(ticket);
    const isDue = isOurClose
      ? await this.waits(tx, ticket)
      : isParked && (letGo || (hasWritten && isUnanswered(thread))) && !(await this.isHandingOff(tx, ticket));
    if (isDue) {
      const args = { helpdesk: ticket.helpdesk, ticketId: ticket.externalId, status: 'open' };
      await this.lifecycle.writeByRule(tx, ticket, { tool: SET_STATUS, args }, REOPEN_RULE);
    }
    const reopening = isDue || (Boolean(seen?.reopening) && (thread.closed ? hasBusiness(ticket) : isParked));
    ticket.memory.seen = { ...seen, request, closed: thread.closed, reopening };
    return reopening;
  }

  /** Whether a request is not yet dealt with: it is handed off, we have asked about it, or no one has answered it. */
  private async waits(tx: Transaction, { id, status, reason, memory }: Ticket): Promise<boolean> {
    if ((status === 'handed_off' && reason !== 'taken_over') || memory.earlier?.openMessages.length) return true;
    return (await storedMessages(tx, id)).some(({ asker }) => asker);
  }

  /** A hand-off opens the ticket itself, after its note. */
  private async isHandingOff(tx: Transaction, { id }: Ticket): Promise<boolean> {
    const entries = await this.ledger.entriesOf(id, tx);
    return entries.some(({ tool, status, revoked }) => tool === HAND_OFF && !revoked && /^(queued|sent)$/.test(status));
  }
}

export const isRequest = ({ message }: MessageEvent): boolean => message.author === 'customer' && !message.private;

export const hasBusiness = ({ status, memory }: Ticket): boolean =>
  (status !== 'replied' && status !== 'ignored') || Boolean(memory.earlier?.openMessages.length);

export const isInOurQueue = ({ botQueue }: Thread, helpdesk: string): boolean =>
  botQueue !== undefined && (botQueue.helpdesk ?? helpdesk) === helpdesk;

/** Handed off, or never taken up. */
const isLeftToStaff = (ticket: Ticket) => (ticket.status === 'handed_off' ? !awaitsTask(ticket) : !hasMessages(ticket));

const isUnanswered = ({ messages }: Thread) =>
  messages.findLast(({ message }) => message.author !== 'system' && !message.private)?.message.author === 'customer';
