import { randomUUID } from 'node:crypto';
import { convert } from 'html-to-text';
import type { Answer, Call } from '../../src/demo/json-server.js';
import type { Comment, Ticket, ZendeskAccount } from './fake-zendesk-account.js';

export interface Update extends Partial<Pick<Ticket, 'status' | 'assignee_id' | 'group_id'>> {
  readonly comment?: { body?: string; html_body?: string; public?: boolean };
  readonly safe_update?: boolean;
  readonly updated_stamp?: string;
}

export const updateIn = ({ body }: Call) => (JSON.parse(body.toString()) as { ticket: Update }).ticket;
export const asRead = (html: string) => convert(html, { wordwrap: false });

const NOT_FOUND: Answer = [404, { error: 'RecordNotFound', description: 'Not found' }];
const invalid = (field: string, description: string): Answer => [
  422,
  { error: 'RecordInvalid', details: { [field]: [{ description }] } },
];
const shown = ({ comments: _, ...ticket }: Ticket) => ticket;

/** Zendesk's REST API over an account that does not assign a ticket to whoever solves it. */
export class FakeZendeskApi {
  readonly client = { clientId: 'deskhand', clientSecret: 'f3a9c1d7e5b2-client-secret' };
  readonly issued: string[] = [];
  /** The tokens that are still good. */
  readonly tokens = new Set<string>();
  throttle?: number;

  constructor(private readonly account: ZendeskAccount) {}

  handle(call: Call): Answer {
    const { method, url, headers } = call;
    if (method === 'POST' && url.pathname === '/oauth/tokens') return this.grant(call);
    if (!this.tokens.has(headers.authorization?.replace('Bearer ', '') ?? '')) return [401, { error: 'invalid_token' }];
    const seconds = this.throttle;
    this.throttle = undefined;
    if (seconds !== undefined) return [429, { error: 'APIRateLimitExceeded' }, { 'retry-after': `${seconds}` }];

    const [, id, comments] = /^\/api\/v2\/tickets\/(\d+)(\/comments)?$/.exec(url.pathname) ?? [];
    if (!id) return method === 'GET' ? this.list(url) : NOT_FOUND;
    const ticket = this.account.tickets.get(id);
    if (ticket && method === 'PUT' && !comments) return this.update(ticket, updateIn(call));
    if (!ticket || method !== 'GET') return NOT_FOUND;
    if (!comments) return [200, { ticket: shown(ticket), ...this.sideLoads(url, [ticket], []) }];
    const ordered = url.searchParams.get('sort') === '-created_at' ? ticket.comments.toReversed() : ticket.comments;
    const { items, ...paging } = pageOf(url, ordered);
    return [200, { comments: items, ...paging, ...this.sideLoads(url, [], items) }];
  }

  /** The answer does not say how long the token lasts. */
  private grant({ body }: Call): Answer {
    const asked = JSON.parse(body.toString()) as Record<string, unknown>;
    if (asked.grant_type !== 'client_credentials' || !asked.scope) return [400, { error: 'invalid_request' }];
    if (asked.client_id !== this.client.clientId || asked.client_secret !== this.client.clientSecret)
      return [401, { error: 'invalid_client' }];
    const token = randomUUID();
    this.issued.push(token);
    this.tokens.add(token);
    return [200, { access_token: token, token_type: 'bearer', scope: asked.scope }];
  }

  private list(url: URL): Answer {
    const { deskhand, users, groups, fields, tickets, organization } = this.account;
    const paged = (name: string, all: readonly object[]): Answer => {
      const { items, ...paging } = pageOf(url, all);
      return [200, { [name]: items, ...paging }];
    };
    switch (url.pathname) {
      case '/api/v2/users/me':
        return [200, { user: deskhand }];
      case '/api/v2/users/show_many':
        return [200, { users: users.filter(({ id }) => url.searchParams.get('ids')?.split(',').includes(`${id}`)) }];
      case `/api/v2/organizations/${organization.id}`:
        return [200, { organization }];
      case `/api/v2/organizations/${organization.id}/users`:
        return paged(
          'users',
          users.filter((user) => user.organization_id === organization.id),
        );
      case '/api/v2/groups':
        return paged('groups', groups);
      case '/api/v2/ticket_fields':
        return paged('ticket_fields', fields);
      case '/api/v2/tickets': {
        const all = [...tickets.values()];
        if (url.searchParams.get('sort') === '-updated_at')
          all.sort((a, b) => b.updated_at.localeCompare(a.updated_at) || b.id - a.id);
        const { items, ...paging } = pageOf(url, all);
        return [200, { tickets: items.map(shown), ...paging, ...this.sideLoads(url, items, []) }];
      }
      default:
        return NOT_FOUND;
    }
  }

  /** CCs who have not written are not among the users. */
  private sideLoads(url: URL, tickets: readonly Ticket[], comments: readonly Comment[]) {
    const asked = url.searchParams.get('include')?.split(',') ?? [];
    const people = [
      ...tickets.flatMap((ticket) => [ticket.requester_id, ticket.assignee_id]),
      ...comments.map((comment) => comment.author_id),
    ];
    const groups = this.account.groups.filter(({ id }) => tickets.some((ticket) => ticket.group_id === id));
    return {
      ...(asked.includes('users') && { users: this.account.users.filter(({ id }) => people.includes(id)) }),
      ...(asked.includes('groups') && { groups }),
    };
  }

  private update(ticket: Ticket, { comment, safe_update: safe, updated_stamp: seen, ...changes }: Update): Answer {
    const { deskhand, fields } = this.account;
    if (safe !== undefined && seen !== ticket.updated_at) return [409, { error: 'UpdateConflict' }];
    if (ticket.status === 'closed') return invalid('status', 'closed prevents ticket update');
    const next = { ...ticket, ...changes };
    const lacking = fields.find((field) => field.required && (field.removable || !next.assignee_id));
    if (changes.status === 'solved' && lacking) return invalid('base', `${lacking.title}: is required when solving`);

    const events: object[] = [];
    if (comment) {
      const written = comment.html_body ?? comment.body?.replace(/<[^>]*>/g, '').replace(/\n+/g, '<br>') ?? '';
      const html = Buffer.from(this.expanded(written, ticket)).subarray(0, 65_535).toString();
      const isPublic = deskhand.role_type !== 1 && (comment.public ?? ticket.comments[0]!.public);
      const sketch = { author: deskhand.id, channel: 'api', text: asRead(html), html, public: isPublic };
      events.push({ id: this.account.addComment(ticket, sketch).id, type: 'Comment', public: isPublic });
    }
    this.account.change(ticket, changes);
    return [200, { ticket: shown(ticket), audit: { events } }];
  }

  /** Outside `<code>`, known placeholders are filled in, and other Liquid is removed. */
  private expanded(html: string, ticket: Ticket): string {
    return html.replace(/<code>.*?<\/code>|\{\{(.*?)\}\}|\{%.*?%\}/gs, (found, name?: string) => {
      if (found.startsWith('<code>')) return found;
      return name?.trim() === 'ticket.id' ? `${ticket.id}` : '';
    });
  }
}

/** The cursor is given on the last page too, and the link names the account's own host, whatever was called. */
function pageOf<T>(url: URL, all: readonly T[]) {
  const size = Math.min(Number(url.searchParams.get('page[size]') ?? 100), 100);
  const start = Number(atob(url.searchParams.get('page[after]') ?? ''));
  const cursor = btoa(`${start + size}`);
  const next = `https://account.zendesk.invalid${url.pathname}?page[after]=${encodeURIComponent(cursor)}`;
  const meta = { has_more: start + size < all.length, after_cursor: cursor };
  return {
    items: all.slice(start, start + size),
    ...(url.searchParams.has('page[size]') && { meta, links: { next } }),
  };
}
