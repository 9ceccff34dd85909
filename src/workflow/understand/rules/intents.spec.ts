import { describe, expect, it } from 'vitest';
import { read } from '../../../../test/support/understanding.js';

/** Written and labelled by a model for this test. */
const EXAMPLES = {
  refund: [
    'the jacket is way too tight, what are my options',
    'I bought the wrong model by accident',
    'still no refund after three weeks',
    'my return was rejected without a reason',
    'It never came, so I want my money back',
    'can i swap these for a size 8',
    '衣服买大了想换小一码',
    '退款被驳回了是什么原因',
    '我拍错了怎么办',
    '售后申请一直没人审核',
  ],
  logistics: [
    'my parcel has been sitting at the depot since Tuesday',
    'paid for next day and it is now day four, still nothing',
    'driver says he tried to deliver but I was home all day',
    'could my order come a bit sooner',
    'I moved house, can you change the address',
    '快递员电话打不通',
    '能不能安排周六送',
    '物流三天没更新了',
    '我的包裹被放到驿站了，没有取件码',
  ],
  complaint: [
    'Absolutely appalling service from start to finish',
    'Three emails and nobody has replied',
    'I want to complain about your driver',
    'this is the third time, sort it out',
    '你们客服就知道踢皮球',
    '太让人失望了，再也不买了',
  ],
  faq: [
    'What is your return policy?',
    'How long does delivery usually take?',
    'Do you ship to Norway?',
    'Can I return sale items?',
    'is the green one coming back in stock',
    'gift card balance',
    'Is this dishwasher safe?',
    'How much is express delivery?',
    '这款有没有大号的',
    '可以开专票吗',
    '你们发什么快递',
    '新疆能送到吗',
    '现在下单什么时候发货',
    '支持七天无理由退货吗',
  ],
  other: [
    'I forgot my password',
    'How do I delete my account?',
    'Are you hiring?',
    'Tuesday at the latest',
    '怎么修改登录密码',
    '我想申请入驻',
  ],
};

describe('the main intent', () => {
  describe.each(Object.entries(EXAMPLES))('is %s', (intent, texts) => {
    it.each(texts)('for %j', (text) => {
      expect(read(text).intents[0]).toBe(intent);
    });
  });

  it('is sure where a wish is found, and not where the topic is all there is', () => {
    expect(read('Where is my order?').sure).toBe(true);
    expect(read('my return was rejected')).toMatchObject({ sure: false, clauses: [{ wishes: [], problem: 'none' }] });
  });
});

describe('the questions for the articles', () => {
  it.each([
    ['The lamp is broken. Also, do you ship to Canada?', ['Also, do you ship to Canada?']],
    ['The lamp is broken. What should I do? Can you help?', []],
    ['Where is my order? Why is this so hard?', []],
    ['Where is my order? It is a present, and I have heard nothing yet.', []],
    ['Where is my order? They are for a wedding. Grandma will be there.', []],
    ['Where is my order? Also is the kettle cordless', ['Also is the kettle cordless']],
    ['Where is my order? Lastly can I pay by cheque', ['Lastly can I pay by cheque']],
    ['Why was my order cancelled?', []],
    ['Hi! How are you? Is the kettle cordless?', ['Is the kettle cordless?']],
    ['How do I reset my password?', ['How do I reset my password?']],
    ['Can I get a refund?', ['Can I get a refund?']],
    ['warranty on kettles', ['warranty on kettles']],
  ])('in %j are %j', (text, questions) => {
    expect(read(text).questions).toEqual(questions);
  });
});
