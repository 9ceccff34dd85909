import type { IncomingHttpHeaders } from 'node:http';
import type { Check } from '../../check.js';
import { HIDDEN, MOST_HISTORY, type ApiHelpdesk, type Changes, type Thread, type Webhook } from '../helpdesk.js';
import { ChatwootApi } from './chatwoot-api.js';
import { checkChatwoot } from './chatwoot-check.js';
import { eventsOf } from './chatwoot-messages.js';
import { assignedUser } from './chatwoot-records.js';
import { isSignedIn } from './chatwoot-requester.js';
import { isWanted, mayBeWanted, namesInboxes, type ChatwootSettings } from './chatwoot-settings.js';
import { receiveWebhook } from './chatwoot-webhooks.js';
import { ChatwootWrite } from './chatwoot-writes.js';

export { chatwootSettings } from './chatwoot-settings.js';

/** One account of Chatwoot, where a ticket is a conversation. */
export class ChatwootHelpdesk implements ApiHelpdesk {
  readonly style = 'api';
  private readonly api: ChatwootApi;

  constructor(readonly settings: ChatwootSettings) {
    this.api = new ChatwootApi(settings);
  }

  receive(body: Buffer, headers: IncomingHttpHeaders): Webhook {
    return receiveWebhook(this.settings, body, headers);
  }

  async readThread(ticketId: string, signal: AbortSignal): Promise<Thread | undefined> {
    const { api, settings } = this;
    const conversation = await api.conversation(ticketId, signal);
    if (conversation === 'deleted') return undefined;
    if (conversation === 'hidden') return HIDDEN;
    const user = assignedUser(conversation);
    const [history, inboxes, self, bot] = await Promise.all([
      api.history(ticketId, signal),
      namesInboxes(settings) || isSignedIn(conversation) ? api.inboxes(signal) : [],
      user && api.self(signal),
      conversation.status === 'pending' ? api.botOf(conversation.inbox_id, signal) : undefined,
    ]);
    const inbox = inboxes.find(({ id }) => id === conversation.inbox_id);
    const trust = { trustEmail: settings.trustEmail, enforcesIdentity: inbox?.hmac_mandatory ?? false };
    return {
      wanted: isWanted(settings, conversation, inbox?.name),
      closed: conversation.status === 'resolved',
      owner: user === self ? undefined : user,
      botQueue: bot && queueOf(bot.outgoing_url),
      messages: eventsOf(conversation, history, trust).slice(-MOST_HISTORY),
    };
  }

  /** New activity moves a conversation to the front, so paging can repeat one but does not skip those behind it. */
  async changedSince(since: Date, cursor: string | undefined, signal: AbortSignal): Promise<Changes> {
    const page = Number(cursor ?? 1);
    const [{ listed, total = Infinity }, inboxes] = await Promise.all([
      this.api.conversations(page, signal),
      namesInboxes(this.settings) ? this.api.inboxes(signal) : [],
    ]);
    // Chatwoot's times are cut to the second.
    const recent = listed.filter(({ last_activity_at }) => last_activity_at.getTime() + 1000 > since.getTime());
    const tickets = recent.map((conversation) => ({
      ticketId: conversation.id,
      changedAt: conversation.last_activity_at,
      wanted: mayBeWanted(this.settings, conversation, inboxes.find(({ id }) => id === conversation.inbox_id)?.name),
    }));
    const more = listed.length > 0 && recent.length === listed.length && page * listed.length < total;
    return { tickets, cursor: more ? String(page + 1) : undefined };
  }

  reply({ ticketId, text, key }: { ticketId: string; text: string; key: string }, signal: AbortSignal) {
    return new ChatwootWrite(this.api, ticketId, signal).reply(text, key);
  }

  note(ticketId: string, text: string, signal: AbortSignal) {
    return new ChatwootWrite(this.api, ticketId, signal).note(text);
  }

  setStatus(ticketId: string, status: 'solved' | 'pending', signal: AbortSignal) {
    return new ChatwootWrite(this.api, ticketId, signal).setStatus(status);
  }

  handOver(ticketId: string, team: string | undefined, signal: AbortSignal) {
    return new ChatwootWrite(this.api, ticketId, signal).handOver(team);
  }

  check(signal: AbortSignal): Promise<Check[]> {
    return checkChatwoot(this.api, this.settings, signal);
  }
}

/** A bot that posts to anything but a Deskhand's webhook looks after its own queue. */
function queueOf(botUrl: string | undefined): Thread['botQueue'] {
  if (botUrl === undefined) return {};
  const helpdesk = /\/v1\/webhooks\/([^/?#]+)/.exec(botUrl)?.[1];
  return helpdesk === undefined ? undefined : { helpdesk };
}
