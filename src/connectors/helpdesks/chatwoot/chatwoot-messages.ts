import { unescape } from 'node:querystring';
import type { Attachment, IncomingMessage, MessageEvent } from '../helpdesk.js';
import { channelOf, isUndelivered, isWritten, WIDGET } from './chatwoot-records.js';
import type { Conversation, Mail, Message } from './chatwoot-records.js';
import { requesterOf, type Trust } from './chatwoot-requester.js';
import { withoutEscapes } from './chatwoot-text.js';

export function eventOf(conversation: Conversation, message: Message, trust: Trust): MessageEvent {
  const incoming = message.message_type === 'incoming';
  const mail = incoming ? message.content_attributes?.email : undefined;
  const content = message.content ?? '';
  return {
    kind: 'message',
    ticketId: conversation.id,
    subject: conversation.additional_attributes?.mail_subject,
    requester: requesterOf(conversation, message, trust),
    orderNumbers: [],
    message: {
      id: message.id,
      author: authorOf(message),
      private: message.private,
      createdAt: message.created_at,
      text: incoming ? (mail && textOf(mail)) || content : withoutEscapes(content),
      headers: mail ? headersOf(mail) : {},
      attachments: message.attachments.map(attachmentOf),
      replyId: incoming ? undefined : message.content_attributes?.deskhand_reply_id,
      ...(isUndelivered(message) && { undelivered: true }),
    },
  };
}

/**
 * The API does not mark a campaign's message, which may bear an agent's name. It is known as the outgoing message that
 * starts a chat in the visitor's browser.
 */
export function eventsOf(conversation: Conversation, history: History, trust: Trust): MessageEvent[] {
  const written = history.messages.filter(isWritten);
  const fromBrowser = channelOf(conversation) === WIDGET && conversation.additional_attributes?.browser !== undefined;
  const opening =
    history.whole && fromBrowser && history.messages.find((message) => message.message_type !== 'activity');
  return written.map((message) => {
    const event = eventOf(conversation, message, trust);
    const isCampaign = message === opening && event.message.author === 'agent';
    return isCampaign ? { ...event, message: { ...event.message, author: 'system' } } : event;
  });
}

export interface History {
  /** Oldest first. */
  readonly messages: readonly Message[];
  /** Whether they reach back to the start. */
  readonly whole: boolean;
}

function authorOf(message: Message): IncomingMessage['author'] {
  const { message_type, sender, content_attributes, additional_attributes } = message;
  if (message_type === 'incoming') return content_attributes?.email?.auto_reply ? 'system' : 'customer';
  if (message_type !== 'outgoing') return 'system';
  if (content_attributes?.automation_rule_id || additional_attributes?.campaign_id) return 'system';
  // Staff who answer from the channel's own app, such as WhatsApp Business, have no sender.
  return (sender?.type ?? 'user') === 'user' ? 'agent' : 'system';
}

/** Chatwoot has already turned HTML into text. A mail that is all quote, such as a forward, is given whole. */
function textOf({ text_content: plain, html_content: html }: Mail): string | undefined {
  return [plain?.quoted, html?.quoted, plain?.reply, html?.reply].find((text) => text?.trim());
}

function headersOf({ headers = {}, subject, content_type, auto_reply }: Mail): Record<string, string> {
  return {
    ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
    ...(subject && { subject }),
    ...(content_type && { 'content-type': content_type }),
    ...(auto_reply && { 'auto-submitted': 'auto-replied' }),
  };
}

function attachmentOf({ data_url: url, fallback_title }: Message['attachments'][number]): Attachment {
  const file = url?.split(/[?#]/)[0]?.split('/').at(-1);
  return { name: fallback_title || (file && unescape(file)) || undefined, url: url || undefined };
}
