import type { IncomingHttpHeaders } from 'node:http';
import type { Check } from '../../check.js';
import { notDoneIfUnsent } from '../../http.js';
import { holdsNames, passes, startsInTime } from '../api-helpdesk.js';
import { HIDDEN, type ApiHelpdesk, type Changes, type Thread, type Webhook } from '../helpdesk.js';
import { nextCursor, ZendeskApi } from './zendesk-api.js';
import { checkZendesk } from './zendesk-check.js';
import { messageOf, SYSTEM_USER } from './zendesk-messages.js';
import { copiedOn, type Group, type Ticket } from './zendesk-records.js';
import type { ZendeskSettings } from './zendesk-settings.js';
import { isShared } from './zendesk-sharing.js';
import { receiveWebhook } from './zendesk-webhook.js';
import { addComment, handOver, setStatus } from './zendesk-writes.js';

export { zendeskSettings } from './zendesk-settings.js';

/** Zendesk Support. Labels are its tags, and teams are its groups. */
export class ZendeskHelpdesk implements ApiHelpdesk {
  readonly style = 'api';
  readonly checksVersion = true;
  private readonly api: ZendeskApi;

  constructor(readonly settings: ZendeskSettings) {
    this.api = new ZendeskApi(settings);
  }

  receive(body: Buffer, headers: IncomingHttpHeaders): Webhook {
    return receiveWebhook(this.settings, body, headers);
  }

  async readThread(ticketId: string, signal: AbortSignal): Promise<Thread | undefined> {
    const me = await this.api.me(signal);
    // The ticket comes first, so that its version never covers a comment that was not read.
    const shown = await this.api.ticket(ticketId, signal);
    if (shown === 'deleted') return undefined;
    if (shown === 'hidden') return HIDDEN;
    const { ticket } = shown;
    const { comments, users: authors } = await this.api.comments(ticketId, signal);

    const users = new Map([me, ...authors, ...shown.users].map((user) => [user.id, user]));
    const concerned = new Set([...comments.map((comment) => comment.author_id), ...copiedOn(ticket)]);
    const missing = [...concerned].filter((id) => id !== SYSTEM_USER && !users.has(id));
    for (const user of await this.api.users(missing, signal)) users.set(user.id, user);

    const shared = await isShared(this.api, ticket, signal);
    const context = { ticket, users, shared, first: comments[0], trustEmail: this.settings.trustEmail };
    return {
      wanted: this.wants(ticket, await this.groupsOf([ticket], shown.groups, signal)),
      closed: ticket.status === 'solved' || ticket.status === 'closed',
      owner: ticket.assignee_id === me.id ? undefined : ticket.assignee_id,
      version: ticket.updated_at,
      messages: comments.map((comment) => messageOf(comment, context)),
    };
  }

  /** The last changed come first, so a ticket that changes between two pages is left for the next poll. */
  async changedSince(since: Date, cursor: string | undefined, signal: AbortSignal): Promise<Changes> {
    const page = await this.api.latestTickets(cursor, signal);
    // Zendesk's times are whole seconds, and a change later in the second of `since` counts.
    const start = since.getTime() - since.getUTCMilliseconds();
    const changed = page.tickets.filter((ticket) => Date.parse(ticket.updated_at) >= start);
    const groups = await this.groupsOf(changed, page.groups, signal);
    return {
      tickets: changed.map((ticket) => ({
        ticketId: ticket.id,
        changedAt: new Date(ticket.updated_at),
        wanted: this.wants(ticket, groups),
      })),
      cursor: changed.length === page.tickets.length ? nextCursor(page) : undefined,
    };
  }

  reply({ ticketId, text, version }: Parameters<ApiHelpdesk['reply']>[0], signal: AbortSignal) {
    return addComment(this.api, { ticketId, text, version, public: true }, signal).catch(notDoneIfUnsent);
  }

  note(ticketId: string, text: string, signal: AbortSignal) {
    return addComment(this.api, { ticketId, text, public: false }, signal).catch(notDoneIfUnsent);
  }

  setStatus(ticketId: string, status: 'solved' | 'pending', signal: AbortSignal) {
    return setStatus(this.api, ticketId, status, signal).catch(notDoneIfUnsent);
  }

  handOver(ticketId: string, team: string | undefined, signal: AbortSignal) {
    return handOver(this.api, ticketId, team, signal).catch(notDoneIfUnsent);
  }

  check(signal: AbortSignal): Promise<Check[]> {
    return checkZendesk(this.api, this.settings, signal);
  }

  /** The side-loaded groups, unless the filter needs the name of one that is not among them. */
  private async groupsOf(tickets: readonly Ticket[], loaded: Group[], signal: AbortSignal): Promise<Group[]> {
    const lacking = tickets.some(({ group_id: id }) => id && !loaded.some((group) => group.id === id));
    return (lacking && holdsNames(this.settings.groups) && (await this.api.groups(signal))) || loaded;
  }

  private wants(ticket: Ticket, groups: readonly Group[]): boolean {
    const groupName = groups.find(({ id }) => id === ticket.group_id)?.name;
    return (
      startsInTime(this.settings, new Date(ticket.created_at)) &&
      passes(this.settings.labels, ticket.tags) &&
      passes(this.settings.groups, [ticket.group_id, groupName])
    );
  }
}
