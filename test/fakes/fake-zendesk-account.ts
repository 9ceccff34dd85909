import { createHmac, randomUUID } from 'node:crypto';
import type { Delivery } from './fake-helpdesk.js';

export interface User {
  id: number;
  name: string;
  email: string;
  role: 'end-user' | 'agent' | 'admin';
  verified: boolean;
  role_type?: number;
  ticket_restriction?: string;
  organization_id?: number;
  phone?: string;
  external_id?: string;
}

export interface Comment {
  id: number;
  author_id: number;
  public: boolean;
  body: string;
  html_body: string;
  created_at: string;
  attachments: { file_name: string; content_url: string }[];
  via: { channel: string; source: { from: { address?: string }; rel: string | null } };
  metadata: { system: object; flags?: number[] };
}

export interface Ticket {
  id: number;
  subject: string | null;
  status: 'new' | 'open' | 'pending' | 'hold' | 'solved' | 'closed';
  requester_id: number;
  submitter_id: number;
  organization_id?: number;
  assignee_id: number | null;
  group_id: number | null;
  email_cc_ids: number[];
  collaborator_ids: number[];
  tags: string[];
  created_at: string;
  updated_at: string;
  comments: Comment[];
}

export interface CommentSketch {
  /** By default, the requester. */
  readonly author?: number;
  readonly text?: string;
  readonly html?: string;
  readonly public?: boolean;
  /** By default, `email`. */
  readonly channel?: string;
  readonly rel?: string;
  /** Of mail. By default, the author's primary address. */
  readonly from?: string;
  readonly flags?: number[];
  readonly attachments?: Comment['attachments'];
  readonly at?: Date;
}

/** Zendesk's times have no fraction of a second. */
export const stamp = (at = new Date()) => at.toISOString().replace(/\.\d+/, '');

const htmlOf = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>');

/** The records of a Zendesk account, and the events that changes to them set off. */
export class ZendeskAccount {
  /** It looks like base64, but is the key as it stands. */
  readonly secret = 'c2lnbmluZy1rZXktb2YtdGhlLWZha2UtYWNjb3VudA==';
  readonly outbox: Delivery[] = [];
  readonly tickets = new Map<string, Ticket>();
  readonly users: User[] = [];
  readonly groups = [
    { id: 7_100_000_000_001, name: 'Support' },
    { id: 7_100_000_000_002, name: 'Returns & Claims' },
  ];
  readonly organization = { id: 7_200_000_000_001, shared_tickets: false };
  readonly fields = [{ title: 'Assignee', active: true, required: true, removable: false }];
  private lastId = 8_200_000_000_000;
  readonly deskhand = this.user('deskhand@shop.example', 'admin');
  readonly colleague = this.user('sam@shop.example', 'agent');

  /** Finds or creates. */
  user(email: string, role: User['role'] = 'end-user'): User {
    const known = this.users.find((each) => each.email === email);
    if (known) return known;
    const user = { id: ++this.lastId, name: email.split('@')[0]!, email, role, verified: role !== 'end-user' };
    this.users.push(user);
    return user;
  }

  ticket(id: string): Ticket {
    return this.tickets.get(id)!;
  }

  addComment(ticket: Ticket, sketch: CommentSketch): Comment {
    const { author = ticket.requester_id, text = '', html = htmlOf(text), channel = 'email', flags, at } = sketch;
    const user = this.users.find(({ id }) => id === author);
    const isStaff = user?.role !== 'end-user';
    const from = channel === 'email' ? { address: sketch.from ?? user?.email } : {};
    const comment: Comment = {
      id: ++this.lastId,
      author_id: author,
      public: sketch.public ?? true,
      body: text.replace(/\n+/g, '\n'),
      html_body: `<div class="zd-comment" dir="auto">${html}</div>`,
      created_at: stamp(at),
      attachments: sketch.attachments ?? [],
      via: { channel, source: { from, rel: sketch.rel ?? null } },
      metadata: { system: {}, ...(flags && { flags }) },
    };
    ticket.comments.push(comment);
    ticket.updated_at = comment.created_at;
    if (ticket.comments.length === 1) this.emit(ticket, 'created');
    const told = { id: `${comment.id}`, body: comment.body, is_public: comment.public };
    this.emit(ticket, 'comment_added', { comment: { ...told, author: { id: `${author}`, is_staff: isStaff } } });
    if (!isStaff && ['pending', 'hold', 'solved'].includes(ticket.status)) this.change(ticket, { status: 'open' }, at);
    return comment;
  }

  change(ticket: Ticket, changes: Partial<Pick<Ticket, 'status' | 'assignee_id' | 'group_id'>>, at?: Date): void {
    const before = { ...ticket };
    Object.assign(ticket, changes);
    if (ticket.status === 'new' && ticket.assignee_id) ticket.status = 'open';
    const events = [
      ['group_id', 'group_assignment_changed'],
      ['assignee_id', 'agent_assignment_changed'],
      ['status', 'status_changed'],
    ] as const;
    for (const [field, type] of events.filter(([each]) => ticket[each] !== before[each])) {
      ticket.updated_at = stamp(at);
      this.emit(ticket, type, { previous: shouted(before[field]), current: shouted(ticket[field]) });
    }
  }

  sign(body: string, { secret = this.secret, at }: { secret?: string; at?: Date } = {}): Delivery {
    const timestamp = stamp(at);
    const signature = createHmac('sha256', secret).update(timestamp).update(body).digest('base64');
    const headers = { 'x-zendesk-webhook-signature': signature, 'x-zendesk-webhook-signature-timestamp': timestamp };
    return { body, headers };
  }

  private emit(ticket: Ticket, type: string, event: object = {}): void {
    const { id, subject, tags, created_at, updated_at, comments } = ticket;
    const coded = (['id', 'status', 'requester_id', 'submitter_id', 'assignee_id', 'group_id'] as const).map(
      (field) => [field, shouted(ticket[field])] as const,
    );
    const is_public = comments.some((comment) => comment.public);
    const detail = { ...Object.fromEntries(coded), subject, tags, created_at, updated_at, is_public };
    const envelope = { id: randomUUID(), type: `zen:event-type:ticket.${type}`, subject: `zen:ticket:${id}` };
    this.outbox.push(this.sign(JSON.stringify({ ...envelope, account_id: 4711, detail, event })));
  }
}

/** In events, ids are strings and enums are in upper case. */
const shouted = (value: string | number | null) => value && String(value).toUpperCase();
