import { isDeepStrictEqual } from 'node:util';
import { Inject, Injectable } from '@nestjs/common';
import { HELPDESKS } from '../connectors/helpdesks/helpdesk.js';
import type { ApiHelpdesk, Helpdesks, MessageEvent, Thread } from '../connectors/helpdesks/helpdesk.js';
import { Governor } from '../harness/governor.js';
import { HARNESS_SETTINGS } from '../harness/harness-settings.js';
import type { HarnessSettings } from '../harness/harness-settings.js';
import { Settler } from '../harness/ledger/settler.js';
import { data } from '../harness/result.js';
import type { CodedError, Data } from '../harness/result.js';
import { senderOf } from '../orders/requester.js';
import type { CallContext } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import type { Sql, Transaction } from '../platform/database/database.js';
import { inEnglish } from '../sentences/sentences.js';
import type { Cause } from '../tickets/lifecycle.js';
import { storedMessages } from '../tickets/messages.js';
import type { StoredMessage } from '../tickets/messages.js';
import { TICKET_SETTINGS } from '../tickets/ticket-settings.js';
import type { TicketSettings } from '../tickets/ticket-settings.js';
import { TicketStore } from '../tickets/ticket-store.js';
import type { TicketKey } from '../tickets/ticket-store.js';
import { hasMessages } from '../tickets/ticket.js';
import type { Ticket } from '../tickets/ticket.js';
import { move } from '../tickets/transitions.js';
import { Arrivals, CLOSED } from './arrivals.js';
import { settleEchoed } from './echo.js';
import { hasBusiness, isInOurQueue, isRequest, Reopening } from './reopening.js';

const ASSIGNED = { code: 'taken_over', note: inEnglish('assigned') };
const FILTERED = { code: 'filtered', note: inEnglish('filtered') };
const HIDDEN = {
  code: FILTERED.code,
  note: inEnglish('not_readable'),
};
const GONE = { code: 'not_in_helpdesk', note: inEnglish('not_in_helpdesk') };

/** Reads a ticket from a helpdesk's API, and takes in what is new: after a webhook or a poll, and before a write. */
@Injectable()
export class ThreadReader {
  constructor(
    @Inject(HELPDESKS) private readonly helpdesks: Helpdesks,
    @Inject(HARNESS_SETTINGS) private readonly settings: HarnessSettings,
    @Inject(TICKET_SETTINGS) private readonly ticketSettings: TicketSettings,
    private readonly database: Database,
    private readonly governor: Governor,
    private readonly tickets: TicketStore,
    private readonly arrivals: Arrivals,
    private readonly settler: Settler,
    private readonly reopening: Reopening,
  ) {}

  /** `refresh` as a governed call. The thread stays out of its result, and so out of the journal's payloads. */
  async read(key: TicketKey, context: CallContext, askedAt?: Date): Promise<Data<null> | CodedError> {
    if (this.helpdesks.get(key.helpdesk)?.style !== 'api') return data(null);
    const { helpdesk, externalId } = key;
    const { toolTimeout: timeout, retries } = this.settings;
    const policy = { service: `the helpdesk ${helpdesk}`, timeout, retries };
    const call = { kind: 'tool', name: 'read_thread', input: { helpdesk, externalId } } as const;
    return this.governor.govern(call, context, (attempt) =>
      attempt(policy, (signal) => this.refresh(key, signal, askedAt).then(() => data(null))),
    );
  }

  /**
   * For use inside a governed call. It does nothing for a helpdesk with no API. A read is made again if it has been
   * overtaken, since what was taken in while it was under way may be newer than what it shows.
   */
  async refresh(key: TicketKey, signal: AbortSignal, askedAt = new Date()): Promise<void> {
    const helpdesk = this.helpdesks.get(key.helpdesk);
    if (helpdesk?.style !== 'api') return;
    for (let overtaken = true; overtaken;) {
      const before = await takenIn(this.database, await this.tickets.findBy(this.database, key));
      const thread = await readSteadily(helpdesk, key, before.messageIds, signal);
      overtaken = await this.database.transaction(async (tx) => {
        const known = await this.tickets.findBy(tx, key);
        if (!known && !(await isNews(tx, key.helpdesk, thread))) return false;
        const ticket = await (known ? this.tickets.lock(tx, known.id) : this.tickets.open(tx, key));
        if (!isDeepStrictEqual(before, await takenIn(tx, ticket))) return true;
        const echoes = await this.tickets.changeLocked(tx, ticket, () =>
          this.merge(tx, ticket, helpdesk, thread, askedAt),
        );
        await settleEchoed(tx, this.settler, echoes);
        return false;
      });
    }
  }

  private async merge(
    tx: Transaction,
    ticket: Ticket,
    helpdesk: ApiHelpdesk,
    thread: Thread | undefined,
    askedAt: Date,
  ): Promise<string[]> {
    if (!hasMessages(ticket) && thread) {
      const reason = thread.closed ? CLOSED.code : thread.wanted ? null : FILTERED.code;
      move(ticket, 'ignored', { reason });
      if (reason === FILTERED.code) await this.reopening.consider(tx, ticket, thread, { letGo: false });
      if (reason || thread.messages.length === 0) return [];
    }
    const stored = await storedMessages(tx, ticket.id);
    const storedIds = new Set(stored.map(({ externalId }) => externalId));
    const events = thread?.messages.filter(({ message }) => !storedIds.has(message.id)) ?? [];

    const holder = thread?.closed
      ? undefined
      : holderOf(thread, helpdesk.settings.answerAssigned || this.ticketSettings.shadow);
    // Only a change of hands counts, so that a ticket can be given back without being unassigned.
    const letGo = holder !== undefined && holder.id !== ticket.memory.seen?.holder;
    if (letGo) await this.arrivals.takeOver(tx, ticket, holder.cause);
    await this.arrivals.requesterChanged(tx, ticket, thread ? noLongerTrusted(thread, stored) : []);
    const echoes = await this.arrivals.messages(tx, ticket, events, { at: askedAt.toISOString() });
    const failed = await this.arrivals.undelivered(tx, ticket, thread?.messages ?? []);
    ticket.memory.seen = { ...ticket.memory.seen, holder: holder?.id, version: thread?.version };
    // The hand-off for a reply that has failed opens the ticket.
    if (failed) ticket.memory.seen.reopening = true;
    const reopening = thread && (await this.reopening.consider(tx, ticket, thread, { letGo }));

    if (thread?.closed && !reopening && hasBusiness(ticket)) {
      await this.arrivals.close(tx, ticket, `revision ${ticket.revision}`);
    }
    return echoes;
  }
}

/** What webhooks and other reads have left of a thread. */
async function takenIn(sql: Sql, ticket?: Ticket) {
  const stored = ticket ? await storedMessages(sql, ticket.id) : [];
  return { messageIds: new Set(stored.map(({ externalId }) => externalId)), seen: ticket?.memory.seen };
}

/**
 * A thread takes several requests, so it may show as closed together with the message that has just opened it again.
 * It counts as closed only if each of the customer's messages was there before the read began.
 */
async function readSteadily(helpdesk: ApiHelpdesk, key: TicketKey, known: ReadonlySet<string>, signal: AbortSignal) {
  for (let earlier = known; ;) {
    const thread = await helpdesk.readThread(key.externalId, signal);
    // Nothing is stored of a closed ticket that is new to us, so its messages are still there for the next read.
    if (!thread?.closed || known.size === 0) return thread;
    const ids = thread.messages.filter(isRequest).map(({ message }) => message.id);
    if (ids.every((id) => earlier.has(id))) return thread;
    earlier = new Set(ids);
  }
}

/** A ticket that no webhook has brought is taken up only for a message since the first start. Times may be whole seconds. */
async function isNews(sql: Sql, helpdesk: string, thread?: Thread): Promise<boolean> {
  if (!thread || thread.closed) return false;
  // One that is outside the filters would wait for our bot for ever.
  if (!thread.wanted) return isInOurQueue(thread, helpdesk);
  const last = thread.messages.findLast(isRequest);
  const since = `select from polls where helpdesk = $1 and date_trunc('second', first_start) <= $2`;
  return (await sql.query(since, [helpdesk, last?.message.createdAt])).length > 0;
}

/** Who or what keeps Deskhand off an open ticket. */
function holderOf(thread: Thread | undefined, answerAssigned: boolean): { id: string; cause: Cause } | undefined {
  if (!thread) return { id: GONE.code, cause: GONE };
  if (thread.owner && !answerAssigned) return { id: `owner ${thread.owner}`, cause: ASSIGNED };
  return thread.wanted ? undefined : { id: FILTERED.code, cause: thread.hidden ? HIDDEN : FILTERED };
}

/** The open requests whose answer would now reach someone else: a new requester, or a person put in copy. */
function noLongerTrusted({ messages }: Thread, stored: readonly StoredMessage[]): MessageEvent[] {
  const askers = new Map(stored.map(({ externalId, asker }) => [externalId, asker]));
  return messages.filter(({ message, requester }) => {
    const was = askers.get(message.id);
    return was && ((was.verified && !requester.verified) || senderOf(was) !== senderOf(requester));
  });
}
