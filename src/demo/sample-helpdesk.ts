import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { newWebhookSecret, signatureProblem, signedHeaders } from '../connectors/standard-webhooks.js';
import type { Answer, Call } from './json-server.js';

const sampleMessage = z.strictObject({
  email: z.string(),
  text: z.string(),
  name: z.string().optional(),
  subject: z.string().optional(),
  /** The helpdesk's id, to write on a ticket again. */
  ticket: z.string().optional(),
  verified: z.boolean().optional(),
  proven: z.boolean().optional(),
  headers: z.record(z.string(), z.string()).optional(),
});
export type SampleMessage = z.output<typeof sampleMessage>;

export interface HelpdeskEvent {
  readonly type: 'reply' | 'handoff';
  readonly data: Readonly<Record<string, string>>;
}

/** Both ends of the `generic` contract: it signs what customers write, and takes replies and hand-offs. */
export class SampleHelpdesk {
  readonly secret = newWebhookSecret();
  readonly replySecret = newWebhookSecret();
  /** By `webhook-id`, so a repeat is dropped. */
  readonly events = new Map<string, HelpdeskEvent>();
  onEvent?: (event: HelpdeskEvent) => void;
  private tickets = 0;

  constructor(private readonly webhookUrl: string) {}

  /** Sends a customer's message through Deskhand's webhook, and returns Deskhand's id for the ticket. */
  async say({ email, name, verified = true, proven, subject, ticket, text, headers }: SampleMessage): Promise<string> {
    const body = JSON.stringify({
      type: 'message.created',
      data: {
        ticket: { id: ticket ?? `T-${++this.tickets}`, subject, requester: { email, name, verified, proven } },
        message: { id: randomUUID(), author: 'customer', text, headers },
      },
    });
    const signed = signedHeaders(this.secret, randomUUID(), body);
    const response = await fetch(this.webhookUrl, { method: 'POST', body, headers: signed });
    if (!response.ok) throw new Error(`The webhook answered ${response.status}: ${await response.text()}`);
    return z.object({ ticketId: z.string() }).parse(await response.json()).ticketId;
  }

  handle(call: Call): Answer | Promise<Answer> {
    return call.url.pathname === '/tickets' ? this.fromCustomer(call) : this.fromDeskhand(call);
  }

  fromDeskhand({ headers, body }: Call): Answer {
    if (signatureProblem(this.replySecret, body, headers)) return [401];
    const id = String(headers['webhook-id']);
    if (this.events.has(id)) return [200];
    const event = JSON.parse(body.toString()) as HelpdeskEvent;
    this.events.set(id, event);
    this.onEvent?.(event);
    return [200];
  }

  private async fromCustomer({ body }: Call): Promise<Answer> {
    const message = sampleMessage.safeParse(JSON.parse(body.toString()));
    if (!message.success) return [400, { message: z.prettifyError(message.error) }];
    const ticket = message.data.ticket ?? `T-${++this.tickets}`;
    return [202, { ticket, ticketId: await this.say({ ...message.data, ticket }) }];
  }
}
