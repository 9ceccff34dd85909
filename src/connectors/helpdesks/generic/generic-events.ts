import { z } from 'zod';
import { wireId, wireTime } from '../../wire.js';
import type { Webhook } from '../helpdesk.js';
import { readWebhook, shaped } from '../webhook-body.js';

const optionalId = z.union([z.literal(''), wireId]).optional();
const shortText = z.string().max(320).optional();

const message = z
  .object({
    id: wireId,
    author: z.enum(['customer', 'agent', 'system']),
    private: z.boolean().default(false),
    createdAt: wireTime.transform((time) => new Date(time)).optional(),
    text: z.string().optional(),
    html: z.string().optional(),
    headers: z.record(z.string(), z.unknown()).default({}),
    attachments: z.array(z.object({ name: z.string().optional(), url: z.string().optional() })).optional(),
    replyId: optionalId,
  })
  .refine((given) => (given.text ?? given.html ?? given.attachments) !== undefined, 'needs text, html or attachments');

const created = z.object({
  data: z.object({
    ticket: z.object({
      id: wireId,
      subject: z.string().optional(),
      orderNumbers: z.array(wireId).max(20).default([]),
      requester: z.object({
        email: shortText,
        name: shortText,
        phone: shortText,
        customerId: optionalId,
        verified: z.boolean(),
        proven: z.boolean().optional(),
      }),
    }),
    message,
  }),
});

const typed = z.object({ type: z.string() });
const closed = z.object({ data: z.object({ ticket: z.object({ id: wireId }) }) });

export const readEvent = (body: Buffer, eventId: string): Webhook =>
  readWebhook(body, (json) => eventOf(json, eventId));

function eventOf(json: unknown, eventId: string): Webhook {
  const { type } = shaped(typed, json);
  if (type === 'ticket.closed') return { kind: 'closed', ticketId: shaped(closed, json).data.ticket.id, eventId };
  if (type !== 'message.created') return { kind: 'of_no_interest' };

  const { ticket, message: sent } = shaped(created, json).data;
  const headers = Object.entries(sent.headers).map(([name, value]) => [name.toLowerCase(), String(value)] as const);
  return {
    kind: 'message',
    ticketId: ticket.id,
    subject: ticket.subject,
    requester: ticket.requester,
    orderNumbers: ticket.orderNumbers,
    message: { ...sent, headers: Object.fromEntries(headers), attachments: sent.attachments ?? [] },
  };
}
