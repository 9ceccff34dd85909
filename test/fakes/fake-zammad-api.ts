import type { Answer, Call } from '../../src/demo/json-server.js';
import { DESKHAND, type Article, type Ticket, type ZammadStore } from './fake-zammad-store.js';

const FORBIDDEN: Answer = [403, { error: 'Not authorized' }];
const MISSING: Answer = [404, { error: "Couldn't find the record" }];
const invalid = (error: string): Answer => [422, { error }];

type Update = Partial<Ticket> & { readonly state?: string; readonly group?: string };

interface Search {
  readonly query?: string;
  readonly condition?: Record<string, { operator: string; value: string }>;
  readonly sort_by?: ('updated_at' | 'id')[];
  readonly order_by?: string[];
}

/** The REST API of a Zammad that has no Elasticsearch, as Deskhand's user meets it. */
export class ZammadRest {
  constructor(private readonly store: ZammadStore) {}

  answer({ method, url, body }: Call): Answer {
    const { store } = this;
    const query = url.searchParams;
    const expand = query.get('expand') === 'true';
    const json: unknown = body.length > 0 ? JSON.parse(body.toString()) : {};
    const id = /\d+$/.exec(url.pathname)?.[0];
    switch (`${method} ${url.pathname.replace(/\d+$/, ':id')}`) {
      case 'GET /api/v1/ticket_recent':
        return store.rights.agent ? [200, { assets: {}, ticket_ids_recent_viewed: [] }] : FORBIDDEN;
      case 'GET /api/v1/users/me':
        return [200, { ...store.user(DESKHAND), group_ids: store.rights.groups }];
      case 'GET /api/v1/users/:id':
        return store.user(id) ? [200, store.user(id)] : MISSING;
      case 'GET /api/v1/groups':
        return store.rights.listsGroups
          ? [200, store.groups.filter((group) => store.rights.groups[group.id])]
          : FORBIDDEN;
      case 'GET /api/v1/organizations/:id': {
        const organization = store.organizations.find((known) => known.id === Number(id));
        return organization ? [200, organization] : MISSING;
      }
      case 'GET /api/v1/ticket_article_plain/:id': {
        const mail = store.originals.get(Number(id));
        return mail ? [200, Buffer.from(mail), { 'content-type': 'message/rfc822' }] : [204];
      }
      case 'GET /api/v1/ticket_states':
        return [200, store.states.map((state) => ({ ...state, state_type: expand ? state.state_type : undefined }))];
      case 'GET /api/v1/tags':
        return [200, { tags: (query.get('object') === 'Ticket' && store.ticket(query.get('o_id'))?.tags) || [] }];
      case 'GET /api/v1/tickets/:id':
        return this.on(id, 'read', (ticket) => [200, this.shown(ticket, expand)]);
      case 'PUT /api/v1/tickets/:id':
        return this.on(id, 'change', (ticket) => this.update(ticket, json as Update));
      case 'GET /api/v1/ticket_articles/by_ticket/:id':
        return this.on(id, 'read', (ticket) => [200, store.articlesOf(ticket)]);
      case 'POST /api/v1/ticket_articles':
        return this.on((json as Article).ticket_id, 'change', (ticket) => this.create(ticket, json as Article));
      case 'POST /api/v1/tickets/search':
        return [200, this.search(json as Search, query).map((ticket) => this.shown(ticket, expand))];
      default:
        return MISSING;
    }
  }

  private may(right: string, { group_id: group }: Ticket): boolean {
    return this.store.rights.groups[group]?.some((each) => each === 'full' || each === right) ?? false;
  }

  private on(id: unknown, right: string, act: (ticket: Ticket) => Answer): Answer {
    const ticket = this.store.ticket(id);
    if (!ticket) return MISSING;
    return this.may(right, ticket) ? act(ticket) : FORBIDDEN;
  }

  private shown(ticket: Ticket, expand: boolean): object {
    const { store } = this;
    const customer = store.user(ticket.customer_id)?.email;
    const names = expand && { group: store.groupOf(ticket).name, state: store.stateOf(ticket).name, customer };
    return { ...ticket, ...names, tags: undefined };
  }

  private update(ticket: Ticket, { state, group, ...fields }: Update): Answer {
    if (state) fields.state_id = this.store.states.find(({ name }) => name === state)?.id;
    if (group) fields.group_id = this.store.groups.find(({ name }) => name === group)?.id;
    const next = { ...ticket, ...fields };
    if (!this.store.groupOf(next) || !this.store.stateOf(next)) return invalid('Invalid value');
    const pending = this.store.stateOf(next).state_type.startsWith('pending');
    if (pending && !next.pending_time) return invalid("Missing required value for field 'pending_time'!");
    this.store.change(ticket, { ...fields, pending_time: pending ? next.pending_time : null });
    return [200, this.shown(ticket, false)];
  }

  private create(ticket: Ticket, fields: Partial<Article>): Answer {
    if (fields.body === undefined) return invalid("Need at least an 'article body' field.");
    const demoted = !this.store.rights.agent && { sender: 'Customer', type: 'note', internal: false };
    const article = { sender: 'Agent', ...fields, ...demoted, body: fields.body, created_by_id: DESKHAND };
    if (article.type === 'email') {
      if (!article.to?.includes('@')) return invalid('Sending an email without a valid recipient is not possible.');
      if (!this.store.groupOf(ticket).email_address_id) return [500, { error: 'No email address found for group' }];
    }
    return [201, this.store.add(ticket, article)];
  }

  /** The database takes a `query` for a piece of text, whatever search syntax it holds. */
  private search({ query, condition = {}, sort_by = ['updated_at'], order_by = [] }: Search, paging: URLSearchParams) {
    const after = condition['ticket.updated_at'];
    const from = new Date(after?.operator === 'after (absolute)' ? after.value : 0);
    const compare = (a: Ticket, b: Ticket) =>
      sort_by.map((key, n) => (Number(a[key]) - Number(b[key])) * (order_by[n] === 'asc' ? 1 : -1)).find(Boolean) ?? 0;
    const size = Math.min(Number(paging.get('per_page') ?? 50), 200);
    const start = (Number(paging.get('page') ?? 1) - 1) * size;
    return this.store.tickets
      .filter((ticket) => this.may('read', ticket) && ticket.updated_at >= from && ticket.title.includes(query ?? ''))
      .sort(compare)
      .slice(start, start + size);
  }
}
