import { z } from 'zod';
import { ApiClient, type ApiRequest } from '../../api-client.js';
import { ClientCredentials } from '../../client-credentials.js';
import { bodyOf, unlessAbsent, type HttpAnswer } from '../../http.js';
import { MOST_HISTORY } from '../helpdesk.js';
import { comment, group, ticket, ticketField, user } from './zendesk-records.js';
import type { Comment, Group, TicketField, User } from './zendesk-records.js';
import type { ZendeskSettings } from './zendesk-settings.js';

const SERVICE = 'Zendesk';
const TOKEN_SECONDS = 1800;
/** The most that Zendesk gives in one answer. */
const PAGE_SIZE = 100;
const MOST_MEMBER_PAGES = 5;

/** A deleted CC is side-loaded as a bare name or address, which must not make the thread unreadable. */
const users = z
  .array(z.unknown())
  .default([])
  .transform((all) => all.flatMap((record) => user.safeParse(record).data ?? []));
const groups = z.array(group).default([]);
const page = z.object({ meta: z.object({ has_more: z.boolean(), after_cursor: z.string().optional() }).optional() });
type Page = z.output<typeof page>;

const shownUser = z.object({ user });
const shownOrganization = z.object({ organization: z.object({ shared_tickets: z.boolean().optional() }) });
const shownTicket = z.object({ ticket, users, groups });
const ticketPage = page.extend({ tickets: z.array(ticket), groups });
const commentPage = page.extend({ comments: z.array(comment), users });
const userPage = page.extend({ users });
const groupPage = page.extend({ groups });
const fieldPage = page.extend({ ticket_fields: z.array(ticketField) });

/** The cursor is sent to our own address. `links.next` is not followed, since it could name another host. */
const pageAfter = (cursor: string | undefined) => ({ 'page[size]': PAGE_SIZE, 'page[after]': cursor });
export const nextCursor = ({ meta }: Page): string | undefined => (meta?.has_more ? meta.after_cursor : undefined);

const pathOf = (ticketId: string) => `/tickets/${encodeURIComponent(ticketId)}`;

/** The calls that Deskhand makes to Zendesk. Related records are side-loaded, which costs no request. */
export class ZendeskApi extends ApiClient {
  private self?: User;

  constructor({ url, clientId, clientSecret }: ZendeskSettings) {
    const origin = new URL(url).origin;
    const credentials = new ClientCredentials({
      service: SERVICE,
      url: `${origin}/oauth/tokens`,
      fields: { client_id: clientId, client_secret: clientSecret, scope: 'read write', expires_in: TOKEN_SECONDS },
      lifetime: TOKEN_SECONDS,
      headersFor: (token) => ({ authorization: `Bearer ${token}` }),
    });
    super(SERVICE, `${origin}/api/v2`, credentials);
  }

  /** The user as whom Deskhand writes. It is read once. */
  async me(signal: AbortSignal): Promise<User> {
    return (this.self ??= (await this.get('/users/me', shownUser, { signal })).user);
  }

  /** `hidden`: it is in a group that this user may not read. That is routine, and no fault of the token. */
  async ticket(ticketId: string, signal: AbortSignal) {
    const answer = await this.send('GET', pathOf(ticketId), { signal, query: { include: 'users,groups' } });
    if (answer.status === 404) return 'deleted';
    if (answer.status !== 403) return bodyOf(answer, shownTicket);
    await this.get('/users/me', shownUser, { signal });
    return 'hidden';
  }

  /**
   * One page of tickets, the last changed first. Search lags by minutes. The incremental export needs an admin, leaves
   * out the last minute, and allows the whole account ten requests a minute.
   */
  latestTickets(cursor: string | undefined, signal: AbortSignal) {
    const query = { sort: '-updated_at', include: 'groups', ...pageAfter(cursor) };
    return this.get('/tickets', ticketPage, { signal, query });
  }

  /** The newest `MOST_HISTORY`, oldest first, and the users that came with them. */
  async comments(ticketId: string, signal: AbortSignal): Promise<{ comments: Comment[]; users: User[] }> {
    const query = { sort: '-created_at', include: 'users', include_inline_images: true };
    const path = `${pathOf(ticketId)}/comments`;
    const pages = await this.pages(path, commentPage, { signal, query }, Math.ceil(MOST_HISTORY / PAGE_SIZE));
    // Times are whole seconds, so the ids settle ties.
    const comments = pages
      .flatMap((listed) => listed.comments)
      .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || Number(a.id) - Number(b.id));
    return { comments: comments.slice(-MOST_HISTORY), users: pages.flatMap((listed) => listed.users) };
  }

  async users(ids: readonly string[], signal: AbortSignal): Promise<User[]> {
    const found: User[] = [];
    for (let start = 0; start < ids.length; start += PAGE_SIZE) {
      const some = ids.slice(start, start + PAGE_SIZE);
      const many = await this.find('/users/show_many', z.object({ users }), { signal, query: { ids: some.join() } });
      found.push(...(many?.users ?? []));
      for (const id of many ? [] : some) {
        const one = await this.find(`/users/${encodeURIComponent(id)}`, shownUser, { signal });
        if (one) found.push(one.user);
      }
    }
    return found;
  }

  /** Nothing, if it is gone or this user may not see it. */
  async organization(id: string, signal: AbortSignal) {
    const answer = await this.send('GET', `/organizations/${encodeURIComponent(id)}`, { signal });
    return answer.status === 403 || answer.status === 404 ? undefined : bodyOf(answer, shownOrganization).organization;
  }

  /** The end users of an organization. Nothing, if there are too many to read or this user may not list them. */
  async members(id: string, signal: AbortSignal): Promise<User[] | undefined> {
    const found: User[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_MEMBER_PAGES; pages++) {
      const query = { role: 'end-user', ...pageAfter(cursor) };
      const answer = await this.send('GET', `/organizations/${encodeURIComponent(id)}/users`, { signal, query });
      if (answer.status === 403) return undefined;
      if (answer.status === 404) return found;
      const next = bodyOf(answer, userPage);
      found.push(...next.users);
      cursor = nextCursor(next);
      if (cursor === undefined) return found;
    }
    return undefined;
  }

  /** Nothing, where they are not listed. */
  async groups(signal: AbortSignal): Promise<Group[] | undefined> {
    const pages = await unlessAbsent(this.pages('/groups', groupPage, { signal, query: { exclude_deleted: true } }));
    return pages?.flatMap((listed) => listed.groups);
  }

  async ticketFields(signal: AbortSignal): Promise<TicketField[]> {
    const pages = await unlessAbsent(this.pages('/ticket_fields', fieldPage, { signal }));
    return pages?.flatMap((listed) => listed.ticket_fields) ?? [];
  }

  /** With a `version`, which is an `updated_at`, Zendesk answers 409 if the ticket has changed since. */
  update(ticketId: string, changes: object, version: string | undefined, signal: AbortSignal): Promise<HttpAnswer> {
    // `safe_update: false` has the effect of true, so without a version it is left out.
    const guard = version !== undefined && { safe_update: true, updated_stamp: version };
    return this.send('PUT', pathOf(ticketId), { signal, body: { ticket: { ...changes, ...guard } } });
  }

  private async pages<T extends Page>(path: string, schema: z.ZodType<T>, options: ApiRequest, most = Infinity) {
    const read: T[] = [];
    let cursor: string | undefined;
    do {
      const next = await this.get(path, schema, { ...options, query: { ...options.query, ...pageAfter(cursor) } });
      read.push(next);
      cursor = nextCursor(next);
    } while (cursor !== undefined && read.length < most);
    return read;
  }

  /** When the account's allowance for this minute is used up, the next request waits for the next minute's. */
  override async send(method: string, path: string, options: ApiRequest): Promise<HttpAnswer> {
    const answer = await super.send(method, path, options);
    const resetSeconds = Number(answer.headers.get('ratelimit-reset'));
    if (answer.headers.get('ratelimit-remaining') === '0' && resetSeconds > 0) this.hold(resetSeconds * 1000);
    return answer;
  }
}
