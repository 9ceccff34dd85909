import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import { wireId } from '../../wire.js';
import type { Webhook } from '../helpdesk.js';
import { hmacOf, holdsSignature, isRecent, readWebhook, shaped } from '../webhook-body.js';
import { eventOf } from './chatwoot-messages.js';
import { conversationRecord, isUndelivered, isWritten, messageRecord, named } from './chatwoot-records.js';
import { isSignedIn } from './chatwoot-requester.js';
import { mayBeWanted, namesInboxes, type ChatwootSettings } from './chatwoot-settings.js';

const OF_NO_INTEREST = { kind: 'of_no_interest' } as const;
const UNSIGNED = 'there is no signature: Chatwoot signs account webhooks from 4.11.2, and agent bots from 4.13.0';

const MESSAGE_EVENTS = /^message_(created|updated)$/;
const CONVERSATION_EVENTS = /^conversation_(created|updated|status_changed|opened|resolved)$/;

const account = z.object({ id: wireId });
const envelope = z.object({ event: z.string() });
const messageEvent = messageRecord.extend({ account, conversation: conversationRecord, inbox: named });
const conversationEvent = conversationRecord.extend({
  account: account.optional(),
  messages: z.array(z.object({ account_id: wireId.optional() })).default([]),
});

/** Takes what an account webhook or an agent bot is sent. */
export function receiveWebhook(settings: ChatwootSettings, body: Buffer, headers: IncomingHttpHeaders): Webhook {
  const problem = signatureProblem(settings.secret, body, headers);
  if (problem !== undefined) return { kind: 'unauthentic', problem };
  return readWebhook(body, (json) => {
    const { event } = shaped(envelope, json);
    if (MESSAGE_EVENTS.test(event)) return ofMessage(settings, shaped(messageEvent, json), event === 'message_created');
    return CONVERSATION_EVENTS.test(event) ? ofConversation(settings, shaped(conversationEvent, json)) : OF_NO_INTEREST;
  });
}

function signatureProblem(secret: string, body: Buffer, headers: IncomingHttpHeaders): string | undefined {
  const { 'x-chatwoot-signature': signature, 'x-chatwoot-timestamp': timestamp } = headers;
  if (!signature || typeof timestamp !== 'string') return UNSIGNED;
  const expected = `sha256=${hmacOf('sha256', secret, `${timestamp}.`, body).toString('hex')}`;
  if (!holdsSignature(signature, expected)) return 'the signature does not match';
  return isRecent(Number(timestamp) * 1000) ? undefined : 'the timestamp is more than five minutes off';
}

function ofMessage(settings: ChatwootSettings, message: z.output<typeof messageEvent>, isNew: boolean): Webhook {
  if (message.account.id !== settings.accountId || !isWritten(message)) return OF_NO_INTEREST;
  const { conversation, inbox } = message;
  const wanted = mayBeWanted(settings, conversation, inbox.name);
  const change = { kind: 'changed', ticketId: conversation.id, wanted, fromCustomer: false } as const;
  // Most updates are receipts.
  if (!isNew) return isUndelivered(message) ? change : OF_NO_INTEREST;

  const event = eventOf(conversation, message, { trustEmail: settings.trustEmail, enforcesIdentity: false });
  // What a visitor's signature is worth depends on a setting of the inbox, which only the API gives.
  const suffices = !(message.message_type === 'incoming' && isSignedIn(conversation));
  const fromCustomer = event.message.author === 'customer' && !message.private;
  return { ...change, fromCustomer, ...(suffices && { event }) };
}

function ofConversation(settings: ChatwootSettings, conversation: z.output<typeof conversationEvent>): Webhook {
  const accountId = conversation.account?.id ?? conversation.messages[0]?.account_id;
  if (accountId !== undefined && accountId !== settings.accountId) return OF_NO_INTEREST;
  const canTell = accountId !== undefined && !namesInboxes(settings);
  const wanted = canTell && { wanted: mayBeWanted(settings, conversation) };
  return { kind: 'changed', ticketId: conversation.id, fromCustomer: false, ...wanted };
}
