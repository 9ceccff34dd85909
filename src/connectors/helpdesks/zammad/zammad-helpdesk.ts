import type { IncomingHttpHeaders } from 'node:http';
import { HIDDEN, MOST_HISTORY, type ApiHelpdesk, type MessageEvent, type Thread } from '../helpdesk.js';
import { ZammadApi } from './zammad-api.js';
import { changedTickets } from './zammad-changes.js';
import { checkZammad } from './zammad-check.js';
import { messageOf } from './zammad-messages.js';
import { Originals } from './zammad-originals.js';
import { NOBODY } from './zammad-records.js';
import { isWanted, type ZammadSettings } from './zammad-settings.js';
import { isClosed, statesOf, stateTypeOf } from './zammad-states.js';
import { receiveWebhook } from './zammad-webhook.js';
import { ZammadWrite } from './zammad-writes.js';

export { zammadSettings } from './zammad-settings.js';

export class ZammadHelpdesk implements ApiHelpdesk {
  readonly style = 'api';
  private readonly api: ZammadApi;
  private readonly originals: Originals;

  constructor(readonly settings: ZammadSettings) {
    this.api = new ZammadApi(settings);
    this.originals = new Originals(this.api);
  }

  receive(body: Buffer, headers: IncomingHttpHeaders) {
    return receiveWebhook(this.settings, body, headers);
  }

  async readThread(ticketId: string, signal: AbortSignal): Promise<Thread | undefined> {
    const { api, settings } = this;
    const ticket = await api.ticket(ticketId, signal);
    if (ticket === 'deleted') return undefined;
    if (ticket === 'hidden') return HIDDEN;
    const [{ articles, customer }, states, tags, ownId, shared] = await Promise.all([
      api.correspondence(ticket, signal),
      api.states(signal),
      settings.labels && api.tags(ticket, signal),
      api.accountId(signal),
      api.isShared(ticket, signal),
    ]);
    const messages: MessageEvent[] = [];
    // One at a time, since each comes with its attachments.
    for (const article of articles.slice(-MOST_HISTORY)) {
      const original = await this.originals.headersOf(article, signal);
      const context = { ticket, customer, shared, original, opensTicket: article === articles[0] };
      messages.push(messageOf(article, context, settings));
    }
    return {
      wanted: isWanted(settings, ticket, tags) === true,
      closed: isClosed(stateTypeOf(ticket, statesOf(states, settings))),
      owner: [NOBODY, ownId].includes(ticket.owner_id) ? undefined : ticket.owner_id,
      messages,
    };
  }

  changedSince(since: Date, cursor: string | undefined, signal: AbortSignal) {
    return changedTickets(this.api, this.settings, { since, cursor }, signal);
  }

  reply({ ticketId, text, key }: { ticketId: string; text: string; key: string }, signal: AbortSignal) {
    return new ZammadWrite(this.api, this.settings, ticketId, signal).reply(text, key);
  }

  note(ticketId: string, text: string, signal: AbortSignal) {
    return new ZammadWrite(this.api, this.settings, ticketId, signal).note(text);
  }

  setStatus(ticketId: string, status: 'solved' | 'pending', signal: AbortSignal) {
    return new ZammadWrite(this.api, this.settings, ticketId, signal).setStatus(status);
  }

  handOver(ticketId: string, team: string | undefined, signal: AbortSignal) {
    return new ZammadWrite(this.api, this.settings, ticketId, signal).handOver(team);
  }

  check(signal: AbortSignal) {
    return checkZammad(this.api, this.settings, signal);
  }
}
