import { describe, expect, it } from 'vitest';
import { actionable, orderOf, read } from '../../../../test/support/understanding.js';
import { ownWords } from '../../../tickets/mail/mail-text.js';

describe('an escalation', () => {
  it.each([
    ['Please refund the blender. The jug split and my husband needed four stitches.', 'safety'],
    ['Can I return the heater that caught fire?', 'safety'],
    ['I want to swap the serum, it left an itchy rash on my neck', 'safety'],
    ['My dog has been vomiting since the new kibble. Refund please', 'safety'],
    ['The scooter battery is swollen, can you send a new one', 'safety'],
    ['The lid popped off and scalded my arm. Is it dangerous to keep using it?', 'safety'],
    ['The stool collapsed under me. Where do I send it?', 'safety'],
    ['面霜用完脸上起了红疹，想退货', 'safety'],
    ['Cancel it today.\nOtherwise you will hear from my solicitor.', 'legal_threat'],
    ['Send the money or I will have my bank reverse it', 'chargeback'],
    ['I opened a case with PayPal. Where is my tent?', 'chargeback'],
  ])('wins in %j', (text, reason) => {
    expect(read(text).handOff?.reason).toBe(reason);
  });

  it.each([
    'Are the beads a choking hazard for a two-year-old?',
    'Could this cream cause an allergic reaction?',
    'Do these socks prevent blisters?',
    'I have an old knee injury, which brace do you suggest?',
    'The jar arrived broken, nobody was injured. Please refund it.',
    'The dye is bleeding in the wash',
    'It is a gift for my lawyer, can you wrap it?',
    'Has my tent shipped?\n\nIda Hale\nHale & Roy LLP | Injury Lawyers, Lawsuit Funding',
    'Has my tent shipped?\n\nDr Ida Hale\nIf this is a medical emergency, go to the hospital.',
    '这个充电宝会不会爆炸？',
  ])('is not found in %j', (text) => {
    expect(read(text).handOff).toBeNull();
  });
});

describe('mail that no customer wrote', () => {
  it.each([
    'We help outdoor brands grow your sales with paid social. Open to a quick call?',
    'We are a leading manufacturer of pet bowls, OEM welcome.',
    'Your mailbox will be suspended. Click here to keep it.',
    'I am on annual leave and will answer on my return.',
    '我司专业提供店铺代运营，欢迎咨询',
  ])('is closed: %j', (text) => {
    expect(read(text)).toMatchObject({ aside: 'spam', handOff: null, clauses: [] });
  });

  it.each([
    'I am out of the office with limited access to email, so please hold my parcel.',
    'I got a mail that says "you have won, click here". Is this from you?',
    'Do you have an OEM charger for this drill?',
  ])('is not %j', (text) => {
    expect(read(text).aside).toBeNull();
  });
});

it.each([
  [
    'WARNING: This email originated from outside the organisation. Do not click links or open\nattachments unless you trust the sender.\n\nWhere is it?',
    'Where is it?',
  ],
  ['Thanks! ![](https://mail.example/track/1.gif)', 'Thanks!'],
  [
    'New form submission\n\nName:\nIda\n\nOrder:\nB-2001\n\nCategory:\nCancel an order\n\nMessage:\nHas it left?',
    'Order: B-2001\n\nHas it left?',
  ],
  [
    'From: Ida <ida@example.com>\nSubject: Tent pole bent\n\nMessage Body:\nReason: wind',
    'Tent pole bent\n\nReason: wind',
  ],
  ['Name: Ida\nSubject: Returns & refunds\nComments: Is it waterproof?', 'Is it waterproof?'],
  ['Please add a card.\nName: Ida\nMessage: Happy birthday', 'Please add a card.\nName: Ida\nMessage: Happy birthday'],
])('takes only what was typed of %j', (mail, words) => {
  expect(ownWords(mail)).toBe(words);
});

it.each([
  ...['â€™', '?', '\ufffd', ' ', '&#39;'].map((mark) => `Please don${mark}t cancel B-2001`),
  '\ufffd要取消订单B-2001',
  'Please cancel all my future deliveries',
  'Cancel my dog food subscription',
])('cancels nothing for %j', async (text) => {
  expect(await actionable(text, { orders: [orderOf('B-2001', 'pending', 'Dog food')] })).toEqual([]);
});
