import { Injectable } from '@nestjs/common';
import type { CloseEvent, MessageEvent } from '../../connectors/helpdesks/helpdesk.js';
import { Ledger } from '../../harness/ledger/ledger.js';
import { Settler } from '../../harness/ledger/settler.js';
import { Database, type Transaction } from '../../platform/database/database.js';
import { digest } from '../../platform/json.js';
import { Metrics } from '../../platform/telemetry/metrics.js';
import { clip } from '../../platform/text.js';
import { senderOf } from '../conversation.js';
import { SEND_REPLY } from '../deliver/helpdesk-tools.js';
import { Lifecycle, notify } from '../lifecycle.js';
import { closeFailuresOf } from '../store/failures.js';
import { addMessage, closeMessages, echoedReplies, type MessageKind } from '../store/messages.js';
import { TicketStore } from '../store/ticket-store.js';
import type { Ticket } from '../store/ticket.js';
import { isMachineMail } from './machine-mail.js';
import { plainText } from './mail-text.js';

const LONGEST_SUBJECT = 500;
const LONGEST_PREVIEW = 160;

const NEW_MESSAGE = { code: 'new_message', note: 'The customer has written again.' };
const TAKEN_OVER = { code: 'taken_over', note: 'A colleague has replied to the customer.' };
const CLOSED = { code: 'closed', note: 'The ticket was closed in the helpdesk.' };

/** Takes in what a helpdesk reports. When a method returns, the event and all that follows from it are stored. */
@Injectable()
export class Inbox {
  private readonly received;

  constructor(
    private readonly database: Database,
    private readonly tickets: TicketStore,
    private readonly lifecycle: Lifecycle,
    private readonly ledger: Ledger,
    private readonly settler: Settler,
    metrics: Metrics,
  ) {
    this.received = metrics.counter('tickets_messages_total', 'Messages stored.', ['kind']);
  }

  /** Returns the ticket's id. A message that is already stored changes nothing. */
  message(helpdesk: string, event: MessageEvent): Promise<string> {
    const { message, requester, orderNumbers } = event;
    const text = plainText(message);
    return this.database.transaction(async (tx) => {
      const { id, isNew } = await this.tickets.open(tx, { helpdesk, externalId: event.ticketId });
      const echoed = await this.tickets.change(tx, id, async (ticket) => {
        const replyId = await this.echoOf(tx, ticket, event, text);
        const kind = replyId ? 'echo' : kindOf(event, isNew);
        const stored = {
          ...message,
          ticketId: id,
          externalId: message.id,
          kind,
          text,
          replyId,
          requester,
          orderNumbers,
        };
        if (!(await addMessage(tx, stored))) return undefined;
        tx.afterCommit(() => this.received.inc({ kind }));
        ticket.subject = clip(event.subject ?? ticket.subject, LONGEST_SUBJECT);
        if (kind === 'customer' || isNew) {
          ticket.sender = senderOf(requester);
          const shown = kind === 'note' ? '' : clip(text.trimStart(), LONGEST_PREVIEW).replace(/\s+/g, ' ');
          Object.assign(ticket.glance, { requester, preview: shown || ticket.subject });
        }
        await this.react(tx, ticket, kind);
        return replyId;
      });
      if (echoed) await this.settler.settleDoubt(tx, echoed, 'succeeded', 'helpdesk:echo');
      return id;
    });
  }

  /** Returns the ticket's id, if it is known. A repeat changes nothing, or it would swallow what was written since. */
  closed(helpdesk: string, { ticketId: externalId, eventId }: CloseEvent): Promise<string | undefined> {
    return this.database.transaction(async (tx) => {
      const id = await this.tickets.idOf(tx, { helpdesk, externalId });
      if (id === undefined) return undefined;
      await this.tickets.change(tx, id, async (ticket) => {
        if (!(await addMessage(tx, { ticketId: id, kind: 'close', externalId: `close:${digest(eventId)}`, text: '' })))
          return;
        await this.lifecycle.yieldTo(tx, ticket, CLOSED);
        await closeMessages(tx, id, CLOSED.code);
        await closeFailuresOf(tx, id);
        forgetRequest(ticket);
        await this.lifecycle.rest(tx, ticket, CLOSED.code);
      });
      return id;
    });
  }

  private async react(tx: Transaction, ticket: Ticket, kind: MessageKind): Promise<void> {
    if (kind === 'customer') {
      delete ticket.memory.corrections;
      if (ticket.status === 'awaiting_review') notify(ticket, NEW_MESSAGE.note);
      if (ticket.status !== 'handed_off') await this.lifecycle.restart(tx, ticket, NEW_MESSAGE);
    } else if (kind === 'colleague') {
      await this.lifecycle.yieldTo(tx, ticket, TAKEN_OVER);
      await closeMessages(tx, ticket.id, TAKEN_OVER.code);
      forgetRequest(ticket);
      if (ticket.status !== 'handed_off') {
        Object.assign(ticket, { status: 'handed_off', reason: TAKEN_OVER.code, summary: TAKEN_OVER.note });
      }
      await this.lifecycle.reportUntold(tx, ticket);
    } else if (ticket.status === 'ignored') {
      ticket.reason ??= kind === 'machine' ? 'machine_mail' : 'only_notes';
    }
  }

  /** The id of our reply, if this is its echo. That can arrive before the call that sent the reply has returned. */
  private async echoOf(tx: Transaction, ticket: Ticket, { message }: MessageEvent, text: string) {
    if (message.private || (message.author === 'customer' && !message.replyId)) return undefined;
    const entries = await this.ledger.entriesOf(ticket.id, tx);
    const sent = entries.filter(({ tool, firstSentAt }) => tool === SEND_REPLY && firstSentAt !== null);
    if (message.replyId) return sent.find(({ id }) => id === message.replyId)?.id;
    // A reply has one echo. The same words once more are a person's.
    const echoed = await echoedReplies(tx, ticket);
    return sent.find(({ id, args }) => !echoed.includes(id) && squeezed(String(args.text)) === squeezed(text))?.id;
  }
}

const squeezed = (text: string) => text.normalize('NFKC').replace(/\s+/g, '');

function kindOf(event: MessageEvent, opensTicket: boolean): MessageKind {
  const { author } = event.message;
  if (event.message.private) return 'note';
  // The requester and the subject describe the customer, so only its own headers can mark an agent's message.
  if (author === 'agent')
    return isMachineMail({ ...event, requester: { verified: false } }, false) ? 'machine' : 'colleague';
  return author === 'system' || isMachineMail(event, opensTicket) ? 'machine' : 'customer';
}

/** A person has dealt with what was asked, so nothing of it carries over to the next message. */
function forgetRequest({ memory }: Ticket): void {
  if (memory.earlier) Object.assign(memory.earlier, { openMessages: [], timesAsked: 0 });
  delete memory.owed;
  delete memory.instruction;
  delete memory.corrections;
  delete memory.notices;
}
