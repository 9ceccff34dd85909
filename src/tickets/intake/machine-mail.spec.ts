import { describe, expect, it } from 'vitest';
import type { MessageEvent } from '../../connectors/helpdesks/helpdesk.js';
import { isMachineMail } from './machine-mail.js';

interface Mail {
  readonly headers?: Record<string, string>;
  readonly email?: string;
  readonly subject?: string;
}

const eventOf = ({ headers = {}, email = 'noor@firm.example', subject }: Mail): MessageEvent => ({
  kind: 'message',
  ticketId: 'T-1',
  subject,
  requester: { email, verified: true },
  orderNumbers: [],
  message: { id: 'm-1', author: 'customer', private: false, text: 'Hello', headers, attachments: [] },
});

describe('machine mail', () => {
  it.each<Mail>([
    { headers: { 'auto-submitted': 'Auto-Replied' } },
    { headers: { precedence: 'bulk' } },
    { headers: { 'x-autoreply': 'yes' } },
    { headers: { 'return-path': '<>' } },
    { headers: { 'content-type': 'multipart/report; report-type=delivery-status' } },
    { email: 'MAILER-DAEMON@firm.example' },
    { email: 'no-reply@firm.example' },
    { subject: 'Automatic reply: Your order' },
    { subject: 'Out of Office' },
    { subject: 'Undeliverable: Your order' },
    { subject: '自动回复：您的订单' },
  ])('is known by %j', (mail) => {
    expect(isMachineMail(eventOf(mail), true)).toBe(true);
  });

  it.each<Mail>([
    {},
    { headers: { 'auto-submitted': 'no' } },
    { headers: { 'x-autoreply': 'false' } },
    { email: 'bouncer@firm.example' },
    { subject: 'Undeliverable parcel A-1001' },
    { subject: 'Out of office chairs?' },
    { subject: 'Re: Automatic reply: Your order' },
  ])('is not %j', (mail) => {
    expect(isMachineMail(eventOf(mail), true)).toBe(false);
  });

  it('is not a later message under the subject that a machine gave the ticket', () => {
    expect(isMachineMail(eventOf({ subject: 'Automatic reply: Your order' }), false)).toBe(false);
  });
});
