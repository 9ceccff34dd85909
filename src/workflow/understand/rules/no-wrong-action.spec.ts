import { describe, expect, it } from 'vitest';
import { actionable, orderOf } from '../../../../test/support/understanding.js';

/** With a single order, a misread word is enough for an action: no doubt about the order holds it back. */
const one = [orderOf('A-1001', 'delivered', 'Desk lamp', 'Mug*3', 'Blue blanket', 'Wine glasses (set of 6)')];
const several = [orderOf('A-1003', 'pending', 'Teapot'), orderOf('A-1002', 'pending', 'Desk lamp', 'Yoga mat'), ...one];

const NOT_ASKED = {
  negation: [
    "I don't want a refund.",
    'Please do not cancel my order',
    'No need to refund the lamp',
    "I'm not asking for a refund, I only want you to know that the lamp is scratched",
    "The lamp is scratched but I don't want to return it",
    'I never asked you to cancel A-1001',
    "I didn't want to cancel my order",
    "I don't think I want to return the lamp",
    "I won't return the lamp",
    "I don't want to cancel or return anything in my order",
    "The lamp isn't broken, I just can't find the switch",
    'Nothing was damaged or missing in A-1001',
    'I would rather not return the lamp',
    'Please stop trying to cancel A-1001',
    "I'd hate to have to return the lamp",
    'Refund the lamp? No thanks.',
    'I have decided not to cancel A-1001',
  ],
  conditions: [
    "If it doesn't arrive by Friday I want a refund",
    'I want a refund if the lamp breaks again',
    'Cancel my order, if it takes another week',
    'Ship A-1001 today or I will cancel',
    'Ship A-1001 today or cancel it',
    'Unless I hear from you, I am going to return the lamp',
    "Can I return the lamp if I don't like it?",
    'I might return the lamp',
    "I'm thinking of returning the lamp",
    'What if the lamp arrives broken?',
    "The lamp is broken. If you can't replace it, refund me.",
    'The lamp is a bit scratched. If it gets worse I will want a refund.',
    'Please make sure my lamp does not arrive damaged',
    'I hope the lamp is not cracked',
  ],
  'the past': [
    'I returned the lamp last week',
    'I sent the lamp back on Monday, please refund me',
    'Thanks for the refund on A-1001!',
    'Refund received for the lamp, thank you',
    'I got my refund for the broken lamp already',
    'Why did you cancel my order?',
    'Why did you cancel A-1001 and refund me?',
    'My order was cancelled without warning',
    'Last time the lamp came broken, so please pack my order well',
    'My old lamp broke so I ordered this one',
    'I was going to return the lamp but it has grown on me',
    'I wanted to cancel my order but it is too late',
    'The lamp was missing but I found it under the packaging',
    'The lamp looked cracked but it was just dust',
    'Two mugs are missing. Oh wait, found them',
    'My husband said I should return the lamp',
    'I will return from holiday on Monday, hold my order until then',
  ],
  questions: [
    'What is your return policy?',
    'Can I get a refund?',
    'Can I return sale items?',
    'How long do I have to return the lamp in A-1001?',
    'Who pays if I return the lamp?',
    'How much would I get back for returning the lamp?',
    'Is the lamp eligible for a refund?',
    'Do I have to return the lamp?',
    'Do you accept returns on lamps? My order is A-1001.',
    'Did you cancel A-1001?',
    'Is the lamp broken when it flashes?',
    'Can you tell me the return address for my order?',
    'Your return policy is terrible and my order was slow',
    'I need to know the refund amount for the lamp',
  ],
  'other things than money back': [
    'The lamp is broken, please send a new one',
    'The lamp is broken, can you replace it?',
    'The lamp is missing, please send it',
    'The lamp is broken, how do I fix it?',
    "The lamp is chipped but I'll keep it",
    'Just letting you know the lamp was a little dented',
    'My cat knocked the lamp over and it is cracked',
    'I want a partial refund for the scratched lamp',
    'Please refund the express delivery on A-1001',
    'I want a refund of the priority shipping on A-1001',
    'Please refund $5 for the lamp',
    'I was charged twice for A-1001, please refund me',
    'The lamp is cheaper now, can you refund the difference?',
    'Please cancel my newsletter subscription',
    'The discount code for my lamp does not work',
    'Please return my call about A-1001',
    'I want to return the lamp for a different colour',
    'The email says "please cancel your order", is that from you?',
    "I'm missing the tracking number for my order",
    'I want a refund for the gift wrapping on A-1001',
  ],
  'things that are not on the order': [
    'The toaster in A-1001 is broken',
    'I want to return the toaster',
    'refund toaster A-1001',
    'I bought a toaster in A-1001. I want to return it.',
    'Return the lamp and the toaster',
    'Return #A-1001 via paypal_1: Desk Lamp; Toaster;',
    'Return everything except the toaster from A-1001',
    'The floor lamp is broken',
    'Return the red blanket',
    'Return everything but the toaster from A-1001',
    'The lamp I bought elsewhere is broken, is yours stronger?',
    'I received a toaster instead of the lamp',
    'Toaster is too small, refund please. A-1001',
  ],
  'parts and packaging': [
    'The lamp shade is torn',
    "The lamp's bulb is broken",
    'The cable for the lamp is missing',
    'The lamp is missing a screw',
    'The lamp came with the bulb missing',
    'The lamp arrived in a damaged box',
    'The box was crushed but the lamp is fine',
    'The lamp box is dented',
    'I bought a lamp. The bulb is broken.',
  ],
  'uncertain items and counts': [
    'Something in A-1001 is damaged',
    'I want to return an item from A-1001',
    'I want to return part of my order',
    'I want to return one of the things I ordered',
    'I want to return the other one from A-1001',
    'The mug is broken',
    'Some of the mugs are broken',
    'A few mugs are broken',
    'Five mugs are broken',
    'One of the wine glasses is broken',
    'A wine glass is broken',
    'I ordered 3 mugs but only received 2',
    'I only got 2 mugs',
    'The mugs are cracked, well, two of them',
    'I want to return the mugs but keep one',
    'Return everything except one mug',
    'Return the lamp or the blanket',
    'I bought the lamp and the blanket. It is broken.',
    'The lamp is fine. Please refund me.',
    'I would like to return order A-1001, the lamp is too small',
    'Return the rest of my order',
  ],
};

describe('no action is proposed', () => {
  describe.each(Object.entries(NOT_ASKED))('for %s', (_kind, texts) => {
    it.each(texts)('%j', async (text) => {
      expect(await actionable(text, { orders: one })).toEqual([]);
    });
  });

  it.each([
    'Cancel my order',
    'Cancel A-1002 or A-1003',
    'I placed A-1002 and A-1003, please cancel one',
    'A-1002 is right. Cancel the other order.',
    'Order A-1001 arrived fine. Please cancel my new order.',
    'Where is A-1002? Also I want to cancel my order.',
    'Cancel A-1002 and A-1003. Sorry, I meant A-1001.',
    'Cancel A-10033',
    'Cancel the order placed before A-1003',
    'Cancel my order. I mean the one before A-1003.',
    'I meant to order A-1003 not A-1002, please cancel the wrong one',
    'I got A-1001 yesterday. I want to cancel the toaster order.',
    'Cancel the latter: A-1002, A-1003',
    'Cancel A-1003. Actually, keep A-1003.',
    "Cancel A-1003. On second thoughts, don't cancel it.",
    'Where is A-1002? Where is A-1003? I want a refund.',
  ])('where the order is in doubt: %j', async (text) => {
    expect(await actionable(text, { orders: several })).toEqual([]);
  });

  it('where two orders that have been sent both have the item', async () => {
    const orders = [orderOf('A-1002', 'shipped', 'Desk lamp'), orderOf('A-1001', 'delivered', 'Desk lamp')];
    expect(await actionable('Return the lamp', { orders })).toEqual([]);
  });

  it('on an accessory that has the name of what it is for', async () => {
    const orders = [orderOf('A-1001', 'delivered', 'Pixel 9 Case')];
    expect(await actionable('My Pixel is broken', { orders })).toEqual([]);
  });

  it('on the only order when a mistyped number is quoted', async () => {
    expect(await actionable('I want a refund for A-10011', { orders: one })).toEqual([]);
  });
});
