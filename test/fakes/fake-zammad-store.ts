export const NOBODY = 1;
export const DESKHAND = 3;
export const COLLEAGUE = 4;

export interface User {
  readonly id: number;
  email: string;
  readonly firstname: string;
  readonly lastname: string;
}

export interface Ticket {
  readonly id: number;
  readonly title: string;
  readonly tags: readonly string[];
  readonly preferences: object;
  readonly created_at: Date;
  updated_at: Date;
  group_id: number;
  state_id: number;
  owner_id: number;
  customer_id: number;
  organization_id?: number;
  pending_time: string | null;
}

export interface Article {
  readonly id: number;
  ticket_id: number;
  readonly sender: string;
  readonly type: string;
  readonly internal: boolean;
  readonly body: string;
  readonly content_type: string;
  readonly subject: string | null;
  readonly from: string | null;
  readonly to: string | null;
  readonly cc: string | null;
  readonly reply_to: string | null;
  readonly message_id: string | null;
  readonly in_reply_to: string | null;
  readonly preferences: object;
  readonly attachments: readonly object[];
  readonly created_at: Date;
  readonly created_by_id: number;
  readonly origin_by_id: number | null;
}

const state = (id: number, name: string, type = name) => ({ id, name, state_type: type, active: true });
const group = (id: number, name: string) => ({ id, name, active: true, email_address_id: 1 as number | null });

/** Zammad's tables, with a trigger that posts each change of a ticket. */
export class ZammadStore {
  readonly users: User[] = [
    { id: NOBODY, email: '', firstname: '-', lastname: '' },
    { id: DESKHAND, email: 'deskhand@shop.example', firstname: 'Deskhand', lastname: '' },
    { id: COLLEAGUE, email: 'sam@shop.example', firstname: 'Sam', lastname: 'Okafor' },
  ];
  readonly groups = [group(1, 'Support'), group(2, 'Escalations'), group(3, 'Payroll')];
  readonly states = [
    state(1, 'new'),
    state(2, 'open'),
    state(3, 'pending reminder'),
    state(4, 'closed'),
    state(5, 'merged'),
    state(6, 'pending close', 'pending action'),
    state(7, 'spam', 'closed'),
  ];
  readonly tickets: Ticket[] = [];
  readonly articles: Article[] = [];
  readonly organizations = [
    { id: 1, shared: true },
    { id: 2, shared: false },
  ];
  /** The mails as they came, by their articles' ids. */
  readonly originals = new Map<number, string>();
  /** Those of Deskhand's user. Older versions list the groups only to an admin. */
  readonly rights = {
    agent: true,
    listsGroups: true,
    groups: { 1: ['full'], 2: ['full'] } as Record<number, string[]>,
  };

  constructor(private readonly trigger: (payload: object) => void) {}

  ticket = (id: unknown) => this.tickets.find((each) => each.id === Number(id));
  user = (id: unknown) => this.users.find((each) => each.id === Number(id));
  groupOf = (ticket: Ticket) => this.groups.find(({ id }) => id === ticket.group_id)!;
  stateOf = (ticket: Ticket) => this.states.find(({ id }) => id === ticket.state_id)!;
  articlesOf = (ticket: Ticket) => this.articles.filter((each) => each.ticket_id === ticket.id);

  userWith(email: string): User {
    const known = this.users.find((each) => each.email === email.toLowerCase());
    if (known) return known;
    this.users.push({ id: this.users.length + 10, email: email.toLowerCase(), firstname: '', lastname: '' });
    return this.users.at(-1)!;
  }

  change(ticket: Ticket, fields: Partial<Ticket>): void {
    Object.assign(ticket, { updated_at: new Date() }, fields);
    this.announce(ticket);
  }

  add(ticket: Ticket, fields: Partial<Article> & Pick<Article, 'sender' | 'body' | 'created_by_id'>): Article {
    const id = 500 + this.articles.length;
    const article: Article = {
      id,
      ticket_id: ticket.id,
      type: 'note',
      internal: false,
      content_type: 'text/plain',
      subject: null,
      from: null,
      to: null,
      cc: null,
      reply_to: null,
      message_id: fields.type === 'email' ? `<${id}@mail.example>` : null,
      in_reply_to: null,
      preferences: {},
      attachments: [],
      created_at: new Date(),
      origin_by_id: null,
      ...fields,
    };
    this.articles.push(article);
    const answers = article.sender === 'Agent' && article.type === 'email' && !article.internal;
    if (answers && ticket.state_id === 1) ticket.state_id = 2;
    ticket.updated_at = article.created_at;
    this.announce(ticket, article);
    return article;
  }

  private announce(ticket: Ticket, article?: Article): void {
    const { tags: _tags, preferences: _preferences, ...fields } = ticket;
    const related = { group: this.groupOf(ticket), customer: this.user(ticket.customer_id), organization: {} };
    this.trigger({
      ticket: { ...fields, ...related, owner: this.user(ticket.owner_id), state: this.stateOf(ticket).name },
      article: article ? { ...article, created_by: this.user(article.created_by_id) } : {},
    });
  }
}
