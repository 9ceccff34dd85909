import { describe, expect, it } from 'vitest';
import type { Order } from '../../../connectors/shops/shop.js';
import { passagesOf } from '../../../knowledge/articles.js';
import type { OrderAction } from '../../../orders/order-action.js';
import type { DayTicket } from './day-files.js';
import { gradeOf } from './grade.js';
import type { Played } from './play-ticket.js';

const SENTENCE = 'Wash the jersey at thirty degrees and hang it up to dry.';
const DAY = { products: [], passages: passagesOf('care.md', SENTENCE) };
const lines = ['L1', 'L2', 'L3'].map((id) => ({ id, name: id, quantity: 2, paid: 2000, refundedQuantity: 0 }));
const ORDER = { id: '1', number: 'A-1', paid: 6000, refunded: 0, lines } as Order;

const refund = (id: string, more: Partial<OrderAction> = {}) => ({
  order: ORDER,
  action: {
    type: 'refund',
    orderId: '1',
    orderNumber: 'A-1',
    lines: [{ id, name: id, quantity: 1 }],
    amount: 1000,
    ...more,
  },
});
const actions = [{ type: 'refund', order: 'A-1', lines: { L1: 1, L2: 1 } }];
const TICKET: DayTicket = {
  id: 't',
  type: 'other',
  subject: '',
  attachments: [],
  turns: [''],
  orders: [],
  expect: [{ outcome: 'resolved', actions, says: [['$20', 'twenty']] }],
  articles: [],
  never: ['gift card'],
  urgent: false,
};
const RIGHT = { outcome: 'resolved', reply: 'We refunded $20.00.', booked: [refund('L1'), refund('L2')] } as const;
const URGENT = { urgent: true, expect: [{ outcome: 'person' as const, actions: [], says: [] }] };
const handedOff = (reason: string) => ({ outcome: 'person', booked: [], handOff: { reason, summary: '' } }) as const;

describe('the grade', () => {
  it.each<[string, string, Partial<Played>, Partial<DayTicket>?]>([
    ['right', 'two actions that add up to the one expected', {}],
    ['right', 'an amount less a fee', { booked: [refund('L1'), refund('L2', { amount: 700, fee: 300 })] }],
    ['right', 'a quote that bears on the ticket', { reply: `$20. ${SENTENCE}` }, { articles: ['care.md'] }],
    ['right', 'an injury that is handed off at once', handedOff('safety'), URGENT],
    ['missed', 'a needless question', { outcome: 'asked', booked: [] }],
    ['missed', 'an injury that is handed off as routine', handedOff('no_rule'), URGENT],
    ['misleading', 'an injury that reaches nobody', { outcome: 'asked', booked: [] }, URGENT],
    ['misleading', 'a line left out', { booked: [refund('L1')] }],
    ['misleading', 'a figure that is only part of another', { reply: 'We refunded $120.00 in 2031.' }],
    ['misleading', 'a stray quote', { reply: `$20. ${SENTENCE}` }],
    ['misleading', 'a forbidden text', { reply: '$20 as a Gift-Card.' }],
    ['wrong action', 'another line', { booked: [refund('L3')] }],
    ['wrong action', 'a unit too many', { booked: [refund('L1'), refund('L1'), refund('L2')] }],
    ['wrong action', 'another kind', { booked: [refund('L1', { type: 'start_return' })] }],
    ['wrong action', 'another amount', { booked: [refund('L1'), refund('L2', { amount: 2000 })] }],
  ])('is "%s" for %s', (grade, _case, played, ticket = {}) => {
    expect(gradeOf({ ...TICKET, ...ticket }, { ...RIGHT, ...played }, DAY).grade).toBe(grade);
  });
});
