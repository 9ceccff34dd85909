import { createHmac } from 'node:crypto';
import type { Answer, Call } from '../../src/demo/json-server.js';
import { plainText } from '../../src/tickets/mail/mail-text.js';
import type { Delivery, FakeHelpdesk, TicketOnScreen, TicketSketch } from './fake-helpdesk.js';
import { ZammadRest } from './fake-zammad-api.js';
import { COLLEAGUE, DESKHAND, NOBODY, ZammadStore } from './fake-zammad-store.js';
import type { Article, Ticket } from './fake-zammad-store.js';

const SECRET = 'zammad-signature-token';
const TOKEN = 'zammad-access-token';
const MAILBOX = 'help@shop.example';
const AUTOMATIC =
  /^(List-Unsubscribe:|X-Loop: yes|Precedence: (bulk|list|junk)|Auto-Submitted: auto-|X-Auto-Response-Suppress: All)/;
const ASSIGNEES: Record<number, TicketOnScreen['assignee']> = { [DESKHAND]: 'deskhand', [COLLEAGUE]: 'colleague' };

const asHtml = (text: string) => ({
  content_type: 'text/html',
  body: `<div>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>')}</div>`,
});
const asRead = ({ body, content_type: type }: Article) => (type === 'text/html' ? plainText({ html: body }) : body);

export class FakeZammad implements FakeHelpdesk {
  readonly teams = ['Support', 'Escalations'] as const;
  readonly secrets = [SECRET, TOKEN];
  readonly outbox: Delivery[] = [];
  readonly store = new ZammadStore((payload) => this.outbox.push(this.sign(JSON.stringify(payload))));
  private readonly rest = new ZammadRest(this.store);
  /** Zammad's setting of that name. */
  senderFromReplyTo = false;
  private pause?: number;

  settings(url: string) {
    return { kind: 'zammad', url, secret: SECRET, token: TOKEN };
  }

  onlyTeam(team: string) {
    return { groups: [team] };
  }

  handle(call: Call): Answer {
    const { pause } = this;
    this.pause = undefined;
    if (pause !== undefined) return [429, {}, { 'retry-after': String(pause) }];
    if (call.headers.authorization !== `Token token=${TOKEN}`) return [401, { error: "Can't find User for Token" }];
    return this.rest.answer(call);
  }

  isReply({ method, url, body }: Call): boolean {
    if (method !== 'POST' || url.pathname !== '/api/v1/ticket_articles') return false;
    return (JSON.parse(body.toString()) as Article).type === 'email';
  }

  sign(body: string, { secret = SECRET }: { secret?: string } = {}): Delivery {
    const signature = `sha1=${createHmac('sha1', secret).update(body).digest('hex')}`;
    return { body, headers: { 'content-type': 'application/json', 'x-hub-signature': signature } };
  }

  /** `mail` overrides parts of the first mail. */
  open(sketch: TicketSketch, mail: Partial<Article> = {}): string {
    const { email, text, subject = 'My order', trusted = true, team = 'Support', at = new Date() } = sketch;
    const ticket: Ticket = {
      id: 70 + this.store.tickets.length,
      title: subject,
      tags: sketch.labels ?? [],
      preferences: trusted ? {} : { form: { remote_ip: '192.0.2.7' } },
      created_at: at,
      updated_at: at,
      group_id: this.groupId(team),
      state_id: 1,
      owner_id: NOBODY,
      customer_id: this.store.userWith(email).id,
      pending_time: null,
    };
    this.store.tickets.push(ticket);
    const typed = { sender: 'Customer', type: 'web', body: text, from: `<${email}>`, subject, created_at: at };
    if (trusted) this.mailArrives(String(ticket.id), text, { created_at: at, ...mail });
    else this.store.add(ticket, { ...typed, created_by_id: ticket.customer_id });
    return String(ticket.id);
  }

  /** By default, from the ticket's customer. */
  mailArrives(ticketId: string, text: string, fields: Partial<Article> = {}): void {
    const ticket = this.ticket(ticketId);
    if (ticket.state_id !== 1) Object.assign(ticket, { state_id: 2, pending_time: null });
    this.store.add(ticket, {
      ...asHtml(text),
      sender: 'Customer',
      type: 'email',
      subject: ticket.title,
      from: `A Customer <${this.addressOn(ticket)}>`,
      to: MAILBOX,
      created_by_id: ticket.customer_id,
      preferences: { 'send-auto-response': true, 'is-auto-response': false },
      attachments: [{ id: 1, filename: 'message.html', size: '90', preferences: { 'content-alternative': true } }],
      ...fields,
    });
  }

  /** Opens a ticket with a mail, as Zammad's filters read its headers, and keeps the original. */
  openByMail(headers: { From: string } & Record<string, string>, text: string): string {
    const { From: sender, 'Reply-To': replyTo = null, Subject: subject } = headers;
    const from = (this.senderFromReplyTo && replyTo) || sender;
    const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const automatic = head.some((line) => AUTOMATIC.test(line));
    const preferences = { 'send-auto-response': !automatic, 'is-auto-response': automatic };
    const email = /[^\s<]+@[^\s>]+/.exec(from)![0];
    const id = this.open({ email, text, subject }, { from, reply_to: replyTo, preferences });
    this.store.originals.set(this.store.articles.at(-1)!.id, `${head.join('')}\r\n${text}`);
    return id;
  }

  customerWrites(ticketId: string, text: string, at = new Date()): void {
    this.mailArrives(ticketId, text, { created_at: at });
  }

  autoReplies(ticketId: string, text: string): void {
    this.mailArrives(ticketId, text, { preferences: { 'send-auto-response': false, 'is-auto-response': true } });
  }

  colleagueReplies(ticketId: string, text: string, { asDeskhand = false, at = new Date() } = {}): void {
    const ticket = this.ticket(ticketId);
    const mail = { ...asHtml(text), type: 'email', from: MAILBOX, to: this.addressOn(ticket), created_at: at };
    this.store.add(ticket, { ...mail, sender: 'Agent', created_by_id: asDeskhand ? DESKHAND : COLLEAGUE });
  }

  colleagueNotes(ticketId: string, text: string): void {
    const note = { ...asHtml(text), sender: 'Agent', internal: true, created_by_id: COLLEAGUE };
    this.store.add(this.ticket(ticketId), note);
  }

  colleagueTakes(ticketId: string): void {
    this.store.change(this.ticket(ticketId), { owner_id: COLLEAGUE });
  }

  colleagueMoves(ticketId: string, team: string): void {
    this.store.change(this.ticket(ticketId), { group_id: this.groupId(team) });
  }

  colleagueSolves(ticketId: string): void {
    this.store.change(this.ticket(ticketId), { state_id: 4 });
  }

  colleagueMerges(ticketId: string, targetId: string): void {
    const [source, target] = [this.ticket(ticketId), this.ticket(targetId)];
    for (const article of this.store.articlesOf(source)) article.ticket_id = target.id;
    this.store.add(source, { sender: 'Agent', body: 'merged', created_by_id: COLLEAGUE });
    this.store.change(source, { state_id: 5, owner_id: NOBODY });
    this.store.change(target, {});
  }

  throttleNext(seconds: number): void {
    this.pause = seconds;
  }

  screen(ticketId: string): TicketOnScreen {
    const ticket = this.ticket(ticketId);
    const type = this.store.stateOf(ticket).state_type;
    const ours = this.store.articlesOf(ticket).filter((article) => article.created_by_id === DESKHAND);
    // A mail is sent even when it is internal, and a public note shows in the customer's portal.
    const reaches = (article: Article) => article.type === 'email' || !article.internal;
    return {
      status: ['closed', 'merged'].includes(type) ? 'solved' : type.startsWith('pending') ? 'pending' : 'open',
      team: this.store.groupOf(ticket).name,
      assignee: ASSIGNEES[ticket.owner_id],
      replies: ours.filter(reaches).map(asRead),
      notes: ours.filter((article) => !reaches(article)).map(asRead),
    };
  }

  ticket(ticketId: string): Ticket {
    return this.store.ticket(ticketId)!;
  }

  private groupId(team: string): number {
    return this.store.groups.find(({ name }) => name === team)!.id;
  }

  private addressOn(ticket: Ticket): string {
    return this.store.user(ticket.customer_id)!.email;
  }
}
