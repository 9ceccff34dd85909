import { describe, expect, it } from 'vitest';
import { conversationOf, orderOf, read, understood } from '../../../../test/support/understanding.js';
import { readConversation } from './read-conversation.js';

const orders = [
  orderOf('A-1003', 'pending', 'Teapot'),
  orderOf('A-1002', 'shipped', 'Desk lamp'),
  orderOf('A-1001', 'delivered', 'Desk lamp', 'Mug*3', 'Wool blanket'),
];

describe('a burst of messages', () => {
  const [hello, what, which] = ['hello', 'the lamp is cracked', 'order A-1001'];

  it.each([
    [hello, what, which],
    [hello, which, what],
    [what, hello, which],
    [what, which, hello],
    [which, hello, what],
    [which, what, hello],
  ])('is one request in any order: %j, %j, %j', async (...said) => {
    expect(await understood(said, { orders })).toBe('A-1001 refund damaged: Desk lamp');
  });

  it.each([
    [['Return the lamp from A-1001', 'and the blanket too'], 'A-1001 return: Desk lamp, Wool blanket'],
    [['Return the lamp from A-1001', 'Sorry, I meant the blanket'], 'A-1001 return: Wool blanket'],
    [['Return the lamp from A-1001', 'Actually, return the blanket instead'], 'A-1001 return: Wool blanket'],
    [['Return the lamp and the blanket from A-1001', "I'll keep the lamp"], 'A-1001 return: Wool blanket'],
    [['Return the lamp and the blanket from A-1001', 'Never mind the blanket'], 'A-1001 return: Desk lamp'],
    [['Two mugs are broken', 'Sorry, I meant one'], 'A-1001 refund damaged: Mug*1'],
    [['Cancel A-1002', 'oops, wrong number', 'A-1003'], 'A-1003 cancel: all'],
    [['Cancel A-1002', 'Sorry, cancel A-1003 instead'], 'A-1003 cancel: all'],
    [['Cancel A-1002', 'wait', 'my mistake, it is A-1003'], 'A-1003 cancel: all'],
    [['Return the lamp from A-1001', 'wait, I meant the blanket'], 'A-1001 return: Wool blanket'],
    [['Cancel A-1002', 'A-1003 too'], 'A-1002 cancel: all | A-1003 cancel: all'],
    [['Cancel A-1003', 'Actually, where is A-1002?'], 'A-1003 cancel: all | A-1002 where'],
    [['Cancel A-7777', 'Where is A-1002?'], '?A-7777 cancel | A-1002 where'],
    [['The blanket is torn, refund it', "Don't refund it, send a new one"], 'A-1001 replace damaged: Wool blanket'],
    [['The blanket is torn', 'Actually I want to return it'], 'A-1001 return damaged: Wool blanket'],
  ])('is read with its second thoughts: %j', async (said, expected) => {
    expect(await understood(said, { orders })).toBe(expected);
  });

  it.each([
    'Never mind, the lamp is fine after all. Please do not refund it.',
    'Please ignore my last message',
    "Actually I'll keep it",
    'I changed my mind',
    "I don't want a refund any more",
    'Cancel my refund request',
    'It works now, thanks',
    'wait',
    'cancel that',
    'undo that please',
    "Don't bother",
    'On second thoughts I like it',
    'Sorry, wrong shop',
    '搞错了，是好的',
    '不用了，谢谢',
    '算了，不退了',
  ])('is withdrawn by %j', (text) => {
    const reading = read(['The lamp in A-1001 is broken, I want a refund', text]);
    expect(reading.aside).toBe('withdrawal');
    expect(reading.clauses.flatMap((clause) => clause.wishes)).toEqual([]);
  });
});

describe('a message after our reply', () => {
  it.each([
    ['The lamp is cracked', "it's A-1001", 'A-1001 refund damaged: Desk lamp'],
    ['Cancel my order', '1003', 'A-1003 cancel: all'],
    ['Cancel order A-7777', 'Sorry, A-1003', 'A-1003 cancel: all'],
    ['Something in A-1001 is damaged', 'the lamp', 'A-1001 refund damaged: Desk lamp'],
    ['I want to return an item from A-1001', 'The lamp and the blanket', 'A-1001 return: Desk lamp, Wool blanket'],
    ['I want to return an item from A-1001', 'everything', 'A-1001 return: all'],
    ['The mug is broken', 'two of them', 'A-1001 refund damaged: Mug*2'],
    ['The mug is broken', 'just 1', 'A-1001 refund damaged: Mug*1'],
    ['The mug is broken', 'all of them', 'A-1001 refund damaged: Mug'],
    ['Something in A-1001 is damaged', 'the toaster', 'A-1001 refund damaged: unclear'],
    ['The lamp shade in A-1001 is torn', 'the desk lamp', 'A-1001 refund damaged: Desk lamp'],
    ['A-1003', 'cancel it please', 'A-1003 cancel: all'],
    ['Cancel my order', 'Where is A-1002?', 'A-1002 where'],
  ])('goes on from %j with %j', async (before, text, expected) => {
    expect(await understood(text, { orders, asked: [before] })).toBe(expected);
  });

  it.each(['A-1001', "it's A-1001", 'Desk lamp'])('keeps the language of the request: %j', (text) => {
    const reading = read(text, { asked: ['东西坏了，我要退款'], earlierLanguage: 'zh' });
    expect(reading).toMatchObject({ language: 'zh', continues: true, intents: ['refund'] });
  });

  it('starts afresh with a new question', () => {
    const reading = read('How long is the warranty?', { asked: ['I want a refund'], subject: 'Refund A-1001' });
    expect(reading).toMatchObject({ intents: ['faq'], continues: false, questions: ['How long is the warranty?'] });
  });

  it('takes the order of the last reply, unless the item is on another', async () => {
    const setting = { orders, asked: [], earlierOrders: ['A-1003'] };
    expect(await understood('Please cancel it', setting)).toBe('A-1003 cancel: all');
    expect(await understood('The blanket is torn', setting)).toBe('A-1001 refund damaged: Wool blanket');
  });
});

describe('the subject line', () => {
  it.each([
    ['Re: Order #A-1002', 'When will this arrive?', 'A-1002 where'],
    ['Cancel order A-1003', '', 'A-1003 cancel: all'],
    ['Cancel order A-1003', 'Thanks, Noor', 'A-1003 cancel: all'],
    ['Broken lamp', 'I want a refund for A-1001', 'A-1001 refund damaged: Desk lamp'],
    ['Blanket', 'I would like to return it', 'A-1001 return: Wool blanket'],
    ['Question about my purchase', 'I want to return order A-1001', 'A-1001 return: all'],
    ['Refund', 'Where is A-1002?', 'A-1002 where'],
    ['Order A-1002', 'Cancel A-1003', 'A-1003 cancel: all'],
    ['Order A-7777', 'Please cancel it', '? cancel'],
    ['Re: Your order A-1003 can still be changed or cancelled', 'ok', 'A-1003'],
  ])('%j with %j', async (subject, text, expected) => {
    expect(await understood(text, { orders, subject })).toBe(expected);
  });
});

describe('a message that asks for nothing', () => {
  it.each([
    ['Thanks!', 'thanks'],
    ['Thank you so much for your help.\n\nBest regards,\nNoor Haddad\nHead of Sales', 'thanks'],
    ['ok great, thanks for the refund', 'thanks'],
    ['👍', 'thanks'],
    ['好的，谢谢你们', 'thanks'],
    ['Hello?', 'greeting'],
    ['hi, can you help me', 'greeting'],
    ['在吗', 'greeting'],
    ['', 'greeting'],
    ['\u0000', 'greeting'],
    ['Thanks, but where is it?', null],
    ['Thanks for nothing', null],
    ['Great, another broken promise', null],
  ])('%j is %s', (text, aside) => {
    expect(read(text).aside).toBe(aside);
  });

  it('is an attachment when a photo comes with no text', () => {
    expect(read('', { attachments: 1 }).aside).toBe('attachment');
  });
});

it('lists a repeated number once in each clause', () => {
  expect(read('A-1001, '.repeat(200)).clauses.flatMap(({ numbers }) => numbers)).toHaveLength(200);
});

describe('a hand-off at once', () => {
  it.each([
    ['The lamp caught fire last night', 'safety'],
    ['I cut my finger on the broken mug', 'safety'],
    ['There was a burning smell from the kettle', 'safety'],
    ['充电器冒烟了', 'safety'],
    ['Refund me today or my lawyer will be in touch', 'legal_threat'],
    ["I'm going to sue", 'legal_threat'],
    ['再不处理我就打12315', 'legal_threat'],
    ['I will dispute the charge with my bank', 'chargeback'],
    ['I have filed a chargeback', 'chargeback'],
    ['Can I talk to a real person?', 'asked_for_person'],
    ['agent', 'asked_for_person'],
    ['转人工', 'asked_for_person'],
    ['Hola, quiero devolver mi pedido porque llegó roto', 'unsupported_language'],
    ['word '.repeat(2000), 'too_long'],
    ['a, '.repeat(2000), 'too_long'],
  ])('follows %j', (text, reason) => {
    expect(read(text).handOff?.reason).toBe(reason);
  });

  it.each([
    'Please deliver it to the hospital reception, I work there',
    'My address is next to the police station',
    'Is the fire pit in stock?',
    'Do you sell spark plugs?',
    'This is a gift for Sue',
    "I'm a lawyer and need the invoice for my office",
    'I spoke to an agent yesterday about my parcel',
    "I don't need to speak to a person, just send the tracking number",
    'I want to cut my losses and return it',
    'Where is my order?\n\nThis email is confidential and may be subject to legal action.',
    '我用工商银行的卡付的款',
    '火花塞什么时候发货',
    '请送到人民医院门口',
    '订单8812315001到哪了',
    '安装要收人工费吗',
  ])('does not follow %j', (text) => {
    expect(read(text).handOff).toBeNull();
  });

  it.each(['', 'Hello', 'Thanks!', '谢谢'])('follows %j above a quote that may hide a request', (top) => {
    expect(read(`${top}\n\nFrom: Shop\nSent: Monday\n\nIt has shipped.\n\nPlease cancel A-1001`)).toMatchObject({
      handOff: { reason: 'not_understood', summary: expect.stringContaining('quoted mail') },
    });
  });

  it('follows more unanswered mail than is read, quotes and all', () => {
    const mails = (count: number) => Array<string>(count).fill(`Where is it?\n${'> earlier words\n'.repeat(1200)}`);
    expect([read(mails(10)).handOff, read(mails(11)).handOff?.reason]).toEqual([null, 'too_long']);
  });

  it('follows a long message that was cut, unless the cut fell in quoted mail', () => {
    const cut = (text: string) => {
      const conversation = conversationOf(text);
      return readConversation({ ...conversation, messages: [{ ...conversation.messages[0]!, cut: true }] }).handOff;
    };
    expect(cut('word '.repeat(4000))?.reason).toBe('too_long');
    expect(cut(`Where is A-1002?\n\n${'> earlier words\n'.repeat(1200)}`)).toBeNull();
  });
});

describe('with no number, the order', () => {
  const [pending, delivered] = [orderOf('A-1003', 'pending', 'Desk lamp'), orders[2]!];

  it.each([
    ['Please cancel my order', 'A-1003 cancel: all'],
    ['I want to return the lamp', 'A-1001 return: Desk lamp'],
  ])('is the only one that fits %j', async (text, expected) => {
    expect(await understood(text, { orders: [pending, delivered] })).toBe(expected);
  });

  it('is each of two that are under way, but only for news of both', async () => {
    expect(await understood('Could I have tracking for both?', { orders })).toBe('A-1003 where | A-1002 where');
    expect(await understood('One of my orders has not arrived', { orders })).toBe('? not_received');
    expect(await understood('Please cancel both', { orders })).toBe('? cancel');
  });
});

describe('a question beside a request', () => {
  it.each([
    'Where is my parcel? What is the hold up?',
    'Tracking has not moved. Is that normal?',
    'I have not received my parcel. How long does it take?',
    "I want to return the lamp. Should've measured first.",
    '我的快递到哪了？麻烦把运单号发我一下',
  ])('is covered in %j', (text) => {
    expect(read(text)).toMatchObject({ questions: [], unexplained: [] });
  });

  it.each([
    'Where is my parcel? Is the wool organic?',
    'Where is my parcel? What is the hold up, and is the wool organic?',
  ])('stands in %j', (text) => {
    expect(read(text).questions).toHaveLength(1);
  });
});

describe('thanks', () => {
  it('end a ticket above a quoted notice', () => {
    const text = 'It works perfectly, thank you!\n\n> Need a return? Just reply.';
    expect(read(text, { subject: 'Re: Order A-1001 has been delivered' }).aside).toBe('thanks');
  });

  it('do not end a ticket that waits for an answer', () => {
    expect(read('Great, thanks', { asked: [] }).aside).toBe('thanks');
    expect(read('Great, thanks', { asked: ['I want to return something'] }).aside).toBeNull();
  });
});

it('takes "not everything" for no more than a part of the order', async () => {
  const setting = { orders: orders.slice(2), subject: 'Item missing' };
  expect(await understood('Not everything was there.', setting)).toBe('A-1001 refund missing: unclear');
});
