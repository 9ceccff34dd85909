import { createHmac, randomUUID } from 'node:crypto';
import {
  webhookConversation,
  webhookMessage,
  type Conversation,
  type Message,
  type Sender,
} from './fake-chatwoot-records.js';
import type { Delivery } from './fake-helpdesk.js';

export const SECRET = 'cw-webhook-secret-5Hq2';
export const USER_TOKEN = 'cw-user-token-9Xk4';
export const BOT_TOKEN = 'cw-bot-token-7Pm1';

/** The conversations of one account, and the webhooks that changes to them cause. */
export class ChatwootAccount {
  readonly outbox: Delivery[] = [];
  readonly conversations: Conversation[] = [];
  /** That of Deskhand's user. */
  role: 'agent' | 'administrator' = 'agent';
  /** The ids of the inboxes of which Deskhand's user is not a member. */
  hiddenInboxes: number[] = [];
  /** Whether an agent bot is attached to the inboxes. */
  hasBot = false;
  /** Where that bot posts. Chatwoot keeps it back for a bot that all accounts share. */
  botUrl?: string = 'https://deskhand.example/v1/webhooks/desk';
  enforcesIdentity = true;
  /** Old versions drop the `content_attributes` that they do not know. */
  keepsAttributes = true;
  /** Whom a team assigns a conversation to when it gets one. */
  teamPicks?: Sender;
  private lastMessageId = 7000;

  sign(body: string, { secret = SECRET, at = new Date() } = {}): Delivery {
    const timestamp = String(Math.floor(at.getTime() / 1000));
    const signature = createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex');
    const headers = {
      'content-type': 'application/json',
      'x-chatwoot-delivery': randomUUID(),
      'x-chatwoot-timestamp': timestamp,
      'x-chatwoot-signature': `sha256=${signature}`,
    };
    return { body, headers };
  }

  conversation(id: string): Conversation {
    const found = this.conversations.find((each) => String(each.id) === id);
    if (!found) throw new Error(`no conversation ${id}`);
    return found;
  }

  add(id: string, fields: Pick<Message, 'type' | 'content'> & Partial<Message>): Message {
    const conversation = this.conversation(id);
    const at = fields.at ?? new Date();
    const message: Message = {
      id: ++this.lastMessageId,
      private: false,
      attributes: {},
      status: 'sent',
      ...fields,
      at,
    };
    conversation.messages.push(message);
    // A customer's message leaves a pending conversation where it is.
    if (message.type === 'incoming' && conversation.status === 'snoozed') conversation.status = 'open';
    if (message.type === 'incoming' && conversation.status === 'resolved') {
      conversation.status = this.hasBot ? 'pending' : 'open';
    }
    if (message.type !== 'activity') this.emit('message_created', webhookMessage(conversation, message));
    return message;
  }

  change(id: string, fields: Partial<Pick<Conversation, 'status' | 'assignee' | 'team'>>): void {
    const conversation = this.conversation(id);
    const changed = (Object.keys(fields) as (keyof typeof fields)[]).filter((key) => fields[key] !== conversation[key]);
    if (changed.length === 0) return;
    Object.assign(conversation, fields);
    this.add(id, { type: 'activity', content: `Changed the ${changed.join(' and ')}` });
    const event = changed.includes('status') ? 'conversation_status_changed' : 'conversation_updated';
    this.emit(event, webhookConversation(conversation));
  }

  /** The channel's verdict on the latest message, which comes some time after the API has taken it. */
  channelReports(id: string, status: 'read' | 'failed'): void {
    const conversation = this.conversation(id);
    const message = conversation.messages.findLast(({ type }) => type === 'outgoing')!;
    message.status = status;
    if (status === 'failed') message.attributes = { ...message.attributes, external_error: 'Recipient unknown' };
    this.emit('message_updated', webhookMessage(conversation, message));
  }

  /** Rails escapes HTML's characters in JSON, so a body that has been parsed and written again differs. */
  private emit(event: string, payload: object): void {
    const escape = (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`;
    this.outbox.push(this.sign(JSON.stringify({ ...payload, event }).replace(/[<>&]/g, escape)));
  }
}
