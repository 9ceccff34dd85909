import { describe, expect, it } from 'vitest';
import { conversationOf, orderOf } from '../../../../test/support/understanding.js';
import type { Product } from '../../../connectors/shops/product.js';
import { inOneLine } from '../../../orders/addresses.js';
import type { Asked, Request } from '../../../tickets/request.js';
import { requestsByRules } from './by-rules.js';
import { lookUp } from './lookups.js';
import { readConversation } from './read-conversation.js';

const productOf = (id: string, title: string, colours: string[], sizes: string[]): Product => ({
  id,
  title,
  variants: colours.flatMap((Colour) =>
    sizes.map((Size) => ({ id: `${Colour}-${Size}`, options: { Colour, Size }, available: true })),
  ),
});
const products = [
  productOf('boots', 'Ridge Boots', ['Brown', 'Black'], ['8', '9', '10']),
  productOf('harness', 'Dog Harness', ['Red', 'Blue'], ['S', 'M', 'L']),
];
const plain = orderOf('B-2001', 'delivered', 'Ridge Boots - Brown / 9', 'Dog Harness - Red / M', 'Steel Bowl*3');
const bought = [
  { productId: 'boots', variantId: 'Brown-9' },
  { productId: 'harness', variantId: 'Red-M' },
];
const order = {
  ...plain,
  lines: plain.lines.map((line, index) => ({ ...line, ...bought[index] })),
  shippingAddress: {
    line1: '4 Mill Road',
    line2: 'Apt 3',
    city: 'Boise',
    region: 'ID',
    postalCode: '83702',
    country: 'US',
  },
};

function brief({ wishes, problem, items, address, onlyIf }: Request): string {
  const lines = Array.isArray(items)
    ? items.map(
        ({ lineId, quantity, to }) => lineId + (quantity === 'all' ? '' : `*${quantity}`) + (to ? `>${to}` : ''),
      )
    : [items === 'unclear' && '?'];
  return [wishes.toSorted().join('+'), problem !== 'none' && problem, ...lines, address && inOneLine(address), onlyIf]
    .filter(Boolean)
    .join(' ');
}

async function understood(text: string, asked?: Asked, attachments = 0): Promise<string> {
  const conversation = conversationOf(text, { attachments, asked: asked && ['About B-2001'] });
  if (asked) conversation.earlier!.asked = [asked];
  const input = { conversation, reading: readConversation(conversation) };
  const { requests, isAnswer } = await requestsByRules(
    input,
    await lookUp(input, [order], () => Promise.resolve([])),
    () => Promise.resolve(products),
  );
  const { unexplained = [], passedOn = [] } = input.reading;
  return [
    ...requests.map(brief),
    ...passedOn.map(({ topic }) => topic),
    ...(isAnswer ? [] : unexplained.map(() => 'unexplained')),
  ].join(' | ');
}

it.each([
  ['Could I exchange the boots for size 10?', 'exchange L1>Brown-10'],
  ['Please swap the boots for black', 'exchange L1>Black-9'],
  ['The harness is too small. Can I swap it for a large?', 'exchange L2>Red-L'],
  ['Change the harness to blue, size S', 'exchange L2>Blue-S'],
  ['Exchange the boots for the next size down', 'exchange L1>Brown-8'],
  ['The harness is tight. Can I go one size up?', 'exchange L2>Red-L'],
  ['The boots run narrow. Could I get the next size up?', 'exchange L1>Brown-10'],
  ['Neither of the bowls works. Please refund them.', 'refund damaged L3'],
  ['Neither of the bowls is broken', ''],
  ['Return the boots and the harness from my last order', 'return L1 L2'],
  ['I paid for boots but they were not in the box, I shook out the harness', 'refund missing ?'],
  ['Kindly cancel B-2001 and leave the other as it is. Thank you kindly.', 'cancel L1 L2 L3'],
  ['我的harness能换成蓝色吗', 'exchange L2>Blue-M'],
  ['I want to exchange the boots', 'exchange L1'],
  ['Exchange the boots for size 13', 'exchange L1'],
  ['Exchange the boots for an 8 or a 10', 'exchange L1'],
  ['Exchange the harness for a green one in large', 'exchange L2'],
  ['Exchange the harness for a large. Blue would be nice.', 'exchange L2'],
  ['Exchange the harness for a leash', 'change L2'],
  ['The harness came torn, please send a replacement', 'replace damaged L2'],
  ['One bowl is dented. Can you send another?', 'replace damaged L3*1'],
  ['The harness is torn. Can I exchange it for a new one?', 'replace damaged L2'],
  ['The harness is torn. No need to replace it, just refund me.', 'refund damaged L2'],
  ['The harness is torn. Store credit is fine.', 'credit+refund damaged L2'],
  ['I want to return the boots for store credit', 'credit+return L1'],
  ['Return the boots please. I paid with store credit.', 'return L1'],
  ['Return the boots, I do not want store credit', 'return L1'],
  ['Please remove the harness from my order', 'cancel L2'],
  ['Please remove it from my order', 'cancel ?'],
  ['I would like to send it back', 'return ?'],
  ["If it hasn't shipped, cancel B-2001. If it has, never mind.", 'cancel L1 L2 L3 not_shipped'],
  ['Please ship B-2001 to 77 Birch Ave, Reno, NV 89501', 'address 77 Birch Ave, Reno, NV 89501'],
  ['Change my address to:\n77 Birch Ave, Suite 200\nReno NV 89501', 'address 77 Birch Ave, Suite 200, Reno, NV 89501'],
  ['Change the address from 4 Mill Road to 77 Birch Ave', 'address 77 Birch Ave'],
  ['I forgot my apartment number, it is Apt 9', 'address 4 Mill Road, Apt 9, Boise, ID 83702'],
  ["It's 14 Mill Road not 4", 'address 14 Mill Road, Apt 3, Boise, ID 83702'],
  ['Return the boots. I had thought of a leash too, but never mind.', 'change L1'],
  ['The refund landed, thanks', ''],
  ['Send it to 77 Birch Ave, Reno, NV 89501 instead.', 'address 77 Birch Ave, Reno, NV 89501'],
  ['The carrier says my return was delivered', 'refund_status L1 L2 L3'],
  ['I gave you the wrong address', 'address'],
  ['地址改成杭州市西湖区文三路90号，邮编310012', 'address 西湖区文三路90号, 杭州市, 310012'],
  ['Where is my order? I live in Reno NV 89501', 'where'],
  ['Please pause my subscription', 'subscription'],
  ['Return the boots. I also need an invoice.', 'return L1 | invoice'],
  ['Where is B-2001? Please put a birthday card in it.', 'where | unexplained'],
  ['The harness is torn. Please make this right with a voucher.', 'damaged L2 | unexplained'],
  ['Return the boots. Only do so if the postage is free.', 'change L1 | unexplained'],
])('reads %j', async (text, expected) => {
  expect(await understood(text)).toBe(expected);
});

describe('an answer to our question', () => {
  const about = (question: string, options: string[], request: Partial<Request>): Asked => ({
    question,
    options,
    request: {
      order: { id: order.id, number: order.number },
      unknownNumber: null,
      wishes: ['return'],
      problem: 'none',
      items: 'unclear',
      ...request,
    },
  });
  const harness = [{ lineId: 'L2', quantity: 1 }];
  const whichItem = (...options: string[]) => about('which_item', options, {});
  const whichVariant = (...options: string[]) =>
    about('which_variant', options, { wishes: ['exchange'], items: harness });
  const whichAddress = about('which_address', [], {
    wishes: ['address'],
    items: 'whole_order',
    address: { line1: '77 Birch Ave' },
  });

  it.each([
    ['the red one', whichItem('L1', 'L2'), 'return L2'],
    ['both', whichItem('L1', 'L2'), 'return L1 L2'],
    ['just 1', whichItem('L3'), 'return L3*1'],
    ['Large please', whichVariant('Red-S', 'Red-L'), 'exchange L2*1>Red-L'],
    ['yes', whichVariant('Blue-M'), 'exchange L2*1>Blue-M'],
    ['Just refund me', whichVariant('Blue-M'), 'refund L2*1'],
    ['Reno, NV 89501', whichAddress, 'address 77 Birch Ave, Reno, NV 89501'],
  ])('picks from the stored options: %j', async (text, asked, expected) => {
    expect(await understood(text, asked)).toBe(expected);
  });

  it.each([
    ['both', whichItem('L1', 'L2', 'L3')],
    ['not the red one', whichItem('L1', 'L2')],
    ['yes', whichVariant('Red-S', 'Red-L')],
  ])('picks nothing for %j', async (text, asked) => {
    expect(await understood(text, asked)).not.toMatch(/L\d/);
  });

  it('is a photo', async () => {
    expect(await understood('', about('photo', [], { problem: 'damaged', items: harness }), 1)).toBe(
      'return damaged L2*1',
    );
  });
});

it.each([
  ['The latest one', 'B-2002'],
  ['the green one', 'B-2002'],
  ['the blue one please', 'B-2003'],
  ['not the green one', undefined],
  ['the kettle', undefined],
])('takes %j as an answer to "which order?"', async (text, expected) => {
  const newer = { ...orderOf('B-2002', 'shipped', 'Kettle - Green'), placedAt: '2026-12-05T00:00:00Z' };
  const orders = [newer, orderOf('B-2003', 'shipped', 'Kettle - Blue')];
  const conversation = conversationOf(text, { asked: ['Where is my order?'] });
  const request: Request = {
    order: null,
    unknownNumber: null,
    wishes: ['where'],
    problem: 'none',
    items: 'whole_order',
  };
  conversation.earlier!.asked = [{ question: 'which_order', options: ['B-2002', 'B-2003'], request }];
  const input = { conversation, reading: readConversation(conversation) };
  const none = () => Promise.resolve([]);
  const { requests } = await requestsByRules(input, await lookUp(input, orders, none), none);
  expect(requests.map((found) => found.order?.number)).toEqual([expected]);
});
