import { describe, expect, it } from 'vitest';
import type { MessageEvent } from '../connectors/helpdesks/helpdesk.js';
import { originOf } from './machine-mail.js';

interface Mail {
  readonly headers?: Record<string, string>;
  readonly email?: string;
  readonly subject?: string;
  readonly text?: string;
}

const eventOf = ({ headers = {}, email = 'noor@firm.example', subject }: Mail): MessageEvent => ({
  kind: 'message',
  ticketId: 'T-1',
  subject,
  requester: { email, verified: true },
  orderNumbers: [],
  message: { id: 'm-1', author: 'customer', private: false, text: 'Hello', headers, attachments: [] },
});

const read = (mail: Mail, opensTicket = true) => originOf(eventOf(mail), mail.text ?? 'Hello', opensTicket);

const FORM = 'no-reply@shop.example';
const ANA = 'ana@example.com';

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
    { headers: { 'auto-submitted': 'auto-generated' } },
    { headers: { 'auto-submitted': 'auto-replied', 'reply-to': ANA } },
    { headers: { precedence: 'bulk', 'list-unsubscribe': '<https://firm.example/u>', 'reply-to': ANA } },
    { email: FORM, headers: { 'reply-to': 'Shop <No-Reply@shop.example>' } },
    { email: FORM, headers: { 'reply-to': ANA }, subject: 'Undeliverable: Your order' },
    { email: 'no-reply@mail.shop.example', text: 'Your payout is on its way.\nContact: help@shop.example' },
    { email: FORM, text: `Your parcel has left. This notice was sent to ${ANA}.` },
  ])('is known by %j', (mail) => {
    expect(read(mail)).toBe('machine');
  });

  it.each<Mail>([
    {},
    { headers: { 'auto-submitted': 'no' } },
    { headers: { 'x-autoreply': 'false' } },
    { email: 'bouncer@firm.example' },
    { subject: 'Undeliverable parcel A-1001' },
    { subject: 'Out of office chairs?' },
    { subject: 'Re: Automatic reply: Your order' },
    { headers: { precedence: 'bulk', 'list-post': '<mailto:help@shop.example>' } },
    { email: ANA, headers: { from: FORM, 'reply-to': `Ana <${ANA}>`, 'auto-submitted': 'auto-generated' } },
  ])('is not %j', (mail) => {
    expect(read(mail)).toBe('person');
  });

  it.each<Mail>([
    { email: FORM, headers: { 'reply-to': `"Ortega, Ana" <${ANA}>` } },
    { email: 'DoNotReply@shop.example', headers: { 'reply-to': ANA, 'auto-submitted': 'auto-generated' } },
    { email: 'website@shop.example', headers: { 'reply-to': ANA, precedence: 'bulk' } },
    { email: FORM, text: `Name: Ana\nE-Mail: ${ANA}\nMessage: Hello` },
    { email: FORM, text: `From: Ana Ortega <${ANA}>\n\nHello` },
    { email: FORM, text: `Email:\n${ANA}\n\nBody:\nHello` },
    { email: FORM, text: `邮箱：${ANA}\n留言：你好` },
  ])("carries a person's words in %j", (mail) => {
    expect(read(mail)).toBe('relayed');
  });

  it('is not a later message under the subject that a machine gave the ticket', () => {
    expect(read({ subject: 'Automatic reply: Your order' }, false)).toBe('person');
  });
});
