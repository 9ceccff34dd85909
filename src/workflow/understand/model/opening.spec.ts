import { expect, it } from 'vitest';
import { SampleShop } from '../../../demo/sample-shop.js';
import { estimateTokens } from '../../../harness/model/tokens.js';
import { conversationOf } from '../../trial.js';
import { readConversation } from '../rules/read-conversation.js';
import { openingOf } from './opening.js';

const shop = new SampleShop();
const lines = Array.from({ length: 200 }, (_, n) => ({ name: `Seed packet number ${n}`, paid: 300 }));
const orders = Array.from({ length: 50 }, (_, n) => shop.add({ number: `S-${n}`, customer: {}, lines }));

function opening(room: number, verified = true) {
  const conversation = conversationOf({ text: 'Where are my seeds?', requester: { verified } });
  const records = { orders, products: [], passages: [] };
  return openingOf(
    { conversation, reading: readConversation(conversation), records, orderCount: 50, today: '2030-01-01' },
    room,
  ).text;
}

it.each([2000, 6000, 100_000])('fits a great many long orders into %i tokens, the likeliest first', (room) => {
  const text = opening(room);
  const { orders: shown, olderOrders, thread } = JSON.parse(text);
  expect(estimateTokens(text)).toBeLessThanOrEqual(Math.min(room, 12_000));
  expect([shown[0].number, shown.length + olderOrders, thread[0].text]).toEqual(['S-0', 50, 'Where are my seeds?']);
});

it('shows of an unverified requester only the number and the status', () => {
  expect(JSON.parse(opening(6000, false)).orders[0]).toEqual({ number: 'S-0', status: 'delivered' });
});

it('says what an id stands for, where the customer has copied one', () => {
  const conversation = conversationOf({ text: 'Make it\nsku-2204 instead.', requester: { verified: true } });
  const variants = ['2203', '2204'].map((code) => ({ id: `SKU-${code}`, options: { Pack: code }, available: true }));
  const records = { orders: [], passages: [], products: [{ id: 'seeds', title: 'Seeds', variants }] };
  const situation = { conversation, reading: readConversation(conversation), records, orderCount: 0, today: '' };
  expect(JSON.parse(openingOf(situation, 6000).text).idsInTheirWords).toEqual([
    { id: 'SKU-2204', product: 'Seeds', variant: '2204' },
  ]);
});
