import type { IncomingHttpHeaders } from 'node:http';
import { z } from 'zod';
import type { WriteAnswer } from '../../harness/tools/tool.js';

export const requester = z.object({
  email: z.string().optional(),
  name: z.string().optional(),
  phone: z.string().optional(),
  /** The shop's id for the customer. */
  customerId: z.string().optional(),
  /** The helpdesk trusts this identity, and replies reach only its owner. */
  verified: z.boolean(),
});
export type Requester = z.output<typeof requester>;

export interface Attachment {
  readonly name?: string;
  readonly url?: string;
}

export interface IncomingMessage {
  readonly id: string;
  readonly author: 'customer' | 'agent' | 'system';
  readonly private: boolean;
  readonly createdAt?: Date;
  readonly text?: string;
  readonly html?: string;
  /** Mail headers, by their names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly attachments: readonly Attachment[];
  /** Ours, where this is the echo of a reply. */
  readonly replyId?: string;
}

export interface MessageEvent {
  readonly kind: 'message';
  readonly ticketId: string;
  readonly subject?: string;
  readonly requester: Requester;
  readonly orderNumbers: readonly string[];
  readonly message: IncomingMessage;
}

export interface CloseEvent {
  readonly kind: 'closed';
  readonly ticketId: string;
  /** The same on each delivery of the event. */
  readonly eventId: string;
}

export type Webhook =
  | MessageEvent
  | CloseEvent
  | { readonly kind: 'of_no_interest' }
  | { readonly kind: 'unauthentic'; readonly problem: string }
  | { readonly kind: 'unreadable'; readonly problem: string };

export const reply = z.object({
  ticketId: z.string(),
  inReplyTo: z.string(),
  text: z.string().min(1),
  approvedBy: z.string(),
  ticketStatus: z.enum(['solved', 'pending', 'open']),
});
export type Reply = z.output<typeof reply>;

export const handOffNote = z.object({ ticketId: z.string(), reason: z.string(), summary: z.string() });
export type HandOffNote = z.output<typeof handOffNote>;

/** The port to a helpdesk. Ticket and message ids here are the helpdesk's own. */
export interface Helpdesk {
  /** Checks the signature over the raw bytes, then reads them. It calls nothing. */
  receive(body: Buffer, headers: IncomingHttpHeaders): Webhook;
  /** `key` is the same on every try. */
  reply(reply: Reply, key: string, signal: AbortSignal): Promise<WriteAnswer<null>>;
  handOff(note: HandOffNote, key: string, signal: AbortSignal): Promise<WriteAnswer<null>>;
}

export const HELPDESKS = Symbol('helpdesks');
/** By the name in the webhook's path. */
export type Helpdesks = ReadonlyMap<string, Helpdesk>;
