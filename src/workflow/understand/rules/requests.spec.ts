import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { orderOf, understood } from '../../../../test/support/understanding.js';

const orders = [
  orderOf('A-1003', 'pending', 'Teapot', 'Salt and pepper grinder'),
  orderOf('A-1002', 'shipped', 'Yoga mat'),
  orderOf('A-1001', 'delivered', 'Desk lamp', 'Mug*3', 'Wool blanket'),
  orderOf('A-1004', 'delivered', 'Tea kettle', 'Electric kettle', 'Ripped jeans', 'Laptop', 'Laptop bag'),
  orderOf('A-1005', 'delivered', 'Water bottle', 'Water bottle', 'Wool blanket', 'Noise-cancelling headphones'),
];

const LAMP_DAMAGED = 'A-1001 refund damaged: Desk lamp';
const LAMP_RETURNED = 'A-1001 return: Desk lamp';

describe('requests in English', () => {
  it.each([
    'The desk lamp in order A-1001 arrived cracked. I would like a refund.',
    'Hi there,\n\nMy lamp (order #A-1001) came broken. Could you refund it please?\n\nThanks,\nNoor',
    'lamp is broken, order a1001',
    "The lamp from A-1001 doesn't work.",
    'I received order A-1001 today and the lamp is shattered. What should I do?',
    'I bought a lamp from you last week. It stopped working after two days.',
    'Order A-1001: lamp damaged, refund pls',
    'the lamp in my odrer A-1001 is borken, i want a refnud',
    'Unfortunately the lamp arrived with a large crack in the base. Can I get my money back?',
    'The box was crushed and the lamp is dented. The blanket is fine.',
    'I opened A-1001 and found the lamp smashed to bits. Please refund me.',
    'Please refund the broken lamp from order 1001.',
    'Refund order A-1001, the lamp is broken.',
    "The lamp won't turn on. I don't want a replacement, just a refund.",
    'Everything in A-1001 is fine except the lamp, which is cracked.',
    'The blanket is great. The lamp, however, arrived cracked.',
    "The lamp's base is cracked",
    'My daughter was so excited for the lamp but it arrived broken :(',
    'The lamp is faulty. Let me know if you need photos. Call me on 415-555-0132.',
    'The desk lamp in order Ａ－１００１ arrived cracked \u0000 😡',
    'I am writing about my recent purchase from your shop, because the desk\nlamp in order\nA-1001 turned out to be cracked.',
    "I'm afraid the lamp is defective and I'd appreciate a refund to my card.",
  ])('refunds the damaged lamp: %j', async (text) => {
    expect(await understood(text, { orders })).toBe(LAMP_DAMAGED);
  });

  it.each([
    "I'd like to return the lamp from order A-1001.",
    'Can I return the desk lamp? It does not go with my room.',
    'How do I return the lamp in A-1001?',
    'I want to send the lamp back, it is too big for my desk.',
    'Please start a return for the lamp I bought for my son.',
    'Could you send me a return label for the lamp in A-1001?',
    'The lamp works fine but I want to return it.',
    'I ordered a lamp in A-1001. I would like to return it.',
    'Returning the lamp from A-1001 because I changed my mind',
    'Not happy with the lamp, would like to return',
    "Return the lamp or I'll leave a bad review",
    'Return the lamp but keep the mugs',
    'I need to return the lamp, not the blanket, from A-1001.',
    'Is it possible to return the lamp? I love the mugs though.',
    'I was wondering if I could return the lamp from A-1001',
    "I'm sending back the lamp as it is too dim.",
    'I ordered the wrong lamp by mistake and need to return it',
    'Return the blanket from A-1001. Sorry, I meant the lamp.',
    'Return everything in A-1001 except the mugs and the blanket.',
  ])('returns the lamp: %j', async (text) => {
    expect(await understood(text, { orders })).toBe(LAMP_RETURNED);
  });

  it.each([
    'Please cancel order A-1003.',
    'cancel A1003 asap',
    'Cancel order #A-1003 because ordered by mistake.',
    'I no longer need order A-1003, can you cancel it?',
    'Order A-1003 was a mistake. Please cancel.',
    "I'd like order A-1003 cancelled, I found it cheaper elsewhere.",
    'Is it too late to cancel A-1003?',
    'Cancel A-1003, my mistake',
    'Can A-1003 still be cancelled?',
    'Cancellation request for order A-1003',
    'I accidentally placed order A-1003 twice, my plans have changed. Kindly cancel the order.',
    "If it hasn't shipped yet, please cancel A-1003",
    'Cancel A-1003, it is a duplicate of A-1002.',
    'Cancel A-1003 not A-1002',
    'Cancel A-1002. Sorry, I meant A-1003.',
    'Cancel A-1002, sorry I mean A-1003',
    'Keep A-1002 but cancel A-1003.',
    "Don't cancel A-1002, cancel A-1003.",
    'I wanna cancle order A 1003',
    'Please go ahead and cancel A-1003 due to the price.',
    'I need to cancel my order. The number is A-1003.',
  ])('cancels the order: %j', async (text) => {
    expect(await understood(text, { orders })).toBe('A-1003 cancel: all');
  });

  it.each([
    'Where is my order A-1002?',
    'wheres my yoga mat',
    "I don't want a refund, just tell me where A-1002 is.",
    'Any news on parcel ZX10021002? When will it arrive?',
    'Has A-1002 shipped yet?',
    'Could you give me an update on order 1002? My number is 555 123 4567.',
    'A-1002 is three days late. If it takes longer I will want a refund.',
    'When can I expect the yoga mat to arrive?',
  ])('tracks the order: %j', async (text) => {
    expect(await understood(text, { orders })).toBe('A-1002 where');
  });

  it.each([
    ['I want to return order A-1001.', 'A-1001 return: all'],
    ['Please refund everything in A-1001', 'A-1001 refund: all'],
    ['Return the lamp and the blanket from A-1001', 'A-1001 return: Desk lamp, Wool blanket'],
    ['Return the lamp, two mugs and the blanket (A-1001)', 'A-1001 return: Desk lamp, Mug*2, Wool blanket'],
    ['I want to return the following from A-1001:\n- lamp\n- 1 x mug', 'A-1001 return: Desk lamp, Mug*1'],
    ['Please refund these items from A-1001:\nDesk lamp\nMug x2', 'A-1001 refund: Desk lamp, Mug*2'],
    ['Return the lamp I got last week and the blanket too. Order A-1001', 'A-1001 return: Desk lamp, Wool blanket'],
    ['The lamp and the blanket in A-1001 are damaged', 'A-1001 refund damaged: Desk lamp, Wool blanket'],
    ['The lamp is broken and so is one mug', 'A-1001 refund damaged: Desk lamp, Mug*1'],
    ['I want to return everything but the lamp from A-1001', 'A-1001 return: Mug, Wool blanket'],
    ['I love the lamp. Please take back the rest of A-1001.', 'A-1001 return: Mug, Wool blanket'],
    ['Two of the mugs arrived broken', 'A-1001 refund damaged: Mug*2'],
    ['2 of the 3 mugs are chipped', 'A-1001 refund damaged: Mug*2'],
    ['I ordered three mugs and one is cracked', 'A-1001 refund damaged: Mug*1'],
    ['Of the three mugs two were broken', 'A-1001 refund damaged: Mug*2'],
    ['One mug is broken, the other two are fine', 'A-1001 refund damaged: Mug*1'],
    ['A mug is missing from my order', 'A-1001 refund missing: Mug*1'],
    ['2 mugs out of 3 were broken', 'A-1001 refund damaged: Mug*2'],
    ['Return the lamp and the blanket from A-1001 to my gift card', 'A-1001 return: Desk lamp, Wool blanket'],
    ['I want to return two items from A-1001: the lamp and the blanket', 'A-1001 return: Desk lamp, Wool blanket'],
    ['All the mugs are cracked', 'A-1001 refund damaged: Mug'],
    ['I bought some mugs and they are all broken', 'A-1001 refund damaged: Mug'],
    ['My order A-1001 is missing the lamp', 'A-1001 refund missing: Desk lamp'],
    ['Everything in A-1001 arrived except the lamp', 'A-1001 refund missing: Desk lamp'],
    ['There was no lamp in the parcel, please refund it', 'A-1001 refund missing: Desk lamp'],
    ['You sent me the wrong lamp', 'A-1001 refund wrong: Desk lamp'],
    ['Return the electric kettle', 'A-1004 return: Electric kettle'],
    ['I want to return both kettles', 'A-1004 return: Tea kettle, Electric kettle'],
    ['I want to return the ripped jeans', 'A-1004 return: Ripped jeans'],
    ['The laptop bag is torn', 'A-1004 refund damaged: Laptop bag'],
    ['Return the laptop', 'A-1004 return: Laptop'],
    ['Return my noise-cancelling headphones', 'A-1005 return: Noise-cancelling headphones'],
    ['Cancel the salt and pepper grinder', 'A-1003 cancel: Salt and pepper grinder'],
    ['Return #A-1005 via paypal_3738584: Water Bottle; Water Bottle;', 'A-1005 return: Water bottle, Water bottle'],
  ])('finds the items and how many: %j', async (text, expected) => {
    expect(await understood(text, { orders })).toBe(expected);
  });

  it.each([
    ['Cancel A-1002 and A-1003', 'A-1002 cancel: all | A-1003 cancel: all'],
    ['I placed A-1002 and A-1003 by mistake, please cancel both.', 'A-1002 cancel: all | A-1003 cancel: all'],
    ['Please cancel these orders:\n- A-1002\n- A-1003', 'A-1002 cancel: all | A-1003 cancel: all'],
    ['Where is A-1002, and refund the lamp in A-1001', 'A-1001 refund: Desk lamp | A-1002 where'],
    ['The lamp in A-1001 is cracked. Also, where is my order A-1002?', `${LAMP_DAMAGED} | A-1002 where`],
    ['Cancel A-1003, and for A-1001, return the lamp.', `A-1003 cancel: all | ${LAMP_RETURNED}`],
    ['Two things: 1) cancel A-1003 2) return the lamp', `A-1003 cancel: all | ${LAMP_RETURNED}`],
    [
      "Return A-1001 and A-1005. I'll keep the blanket.",
      'A-1001 return: Desk lamp, Mug | A-1005 return: Water bottle, Water bottle, Noise-cancelling headphones',
    ],
    ['cancel a-1003\nwhere is a-1002', 'A-1003 cancel: all | A-1002 where'],
    ['The lamp is broken and I want to return the mugs', `${LAMP_DAMAGED} | A-1001 return: Mug`],
    ['Return the lamp and exchange the mugs for blue ones', `${LAMP_RETURNED} | A-1001 exchange: Mug`],
    [
      'I returned the lamp last week. Now I want to return the mugs.',
      'A-1001 refund_status: Desk lamp | A-1001 return: Mug',
    ],
    ['Return the lamp from A-1001 and the blanket from A-1005', `${LAMP_RETURNED} | A-1005 return: Wool blanket`],
    [
      'Refund the lamp in A-1001 and return the blanket and the headphones from A-1005',
      'A-1001 refund: Desk lamp | A-1005 return: Wool blanket, Noise-cancelling headphones',
    ],
    [
      'Return #A-1001 via gift_card_17: Desk Lamp; Wool Blanket; Return #A-1005 via gift_card_17: Wool Blanket; Cancel order #A-1003 because no longer needed.',
      'A-1001 return: Desk lamp, Wool blanket | A-1005 return: Wool blanket | A-1003 cancel: all',
    ],
    [
      "For #A-1004, exchange Laptop Bag {'fits': 'laptop', 'colour': 'red'} to {'colour': 'grey'}; via paypal_1. Return #A-1004 via paypal_1: Tea Kettle;",
      'A-1004 return: Tea kettle | A-1004 exchange: Laptop bag',
    ],
    [
      "For #A-1002, change address to {'id': '#A-1002', 'zip': '76176'} (same as #A-1003). Cancel order #A-1003 because ordered by mistake.",
      'A-1003 cancel: all | A-1002 address',
    ],
    [
      'From order A-1004 I want to return the Laptop and the Tea Kettle, refund to my gift card. I also need A-1003 cancelled.',
      'A-1004 refund+return: Tea kettle, Laptop | A-1003 cancel: all',
    ],
  ])('keeps several requests apart: %j', async (text, expected) => {
    expect(await understood(text, { orders })).toBe(expected);
  });

  it.each([
    ['A-1001', 'A-1001'],
    ['Cancel my order', '? cancel'],
    ['Cancel order A-7777', '?A-7777 cancel'],
    ['The mug is broken', 'A-1001 refund damaged: unclear'],
    ['Return the kettle', 'A-1004 return: unclear'],
    ['Where is my refund for A-1001?', 'A-1001 refund_status: all'],
    ['Please refund the shipping on A-1001', 'A-1001 change: unclear'],
    ['I dropped the lamp and it is broken', 'A-1001 damaged: Desk lamp'],
    ['A-1001 says delivered but I never got it', 'A-1001 not_received'],
    ['Please change the delivery address for A-1003', 'A-1003 address'],
  ])('says what is not certain, or is for a person: %j', async (text, expected) => {
    expect(await understood(text, { orders })).toBe(expected);
  });
});

describe('any jumble of words', () => {
  const words =
    `return|refund|cancel|the lamp|two mugs|mug|toaster|A-1001|A-1003|A-7777|and|but|except|everything|not|if|is broken|
    is fine|it|sorry I meant|,|.|?|;|:|\n|台灯|退|和|坏了|除了|\u0000|😡|\ud83d`.split('|');
  const message = fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((chosen) => chosen.join(' '));

  it('is read without an error, and comes to no request on an order that it gives no hint of', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 3 }), async (said) => {
        expect(await understood(said, { orders })).not.toMatch(/A-100[245]/);
      }),
      { numRuns: 500 },
    );
  });
});
