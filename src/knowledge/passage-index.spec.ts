import { describe, expect, it } from 'vitest';
import { passagesOf } from './articles.js';
import { PassageIndex } from './passage-index.js';

const ARTICLES = {
  'returns.md': '# Returns policy\n\nYou can return an unused item within 30 days of delivery. Sale items are final.',
  'shipping.md': `# Shipping
## Cost
Shipping costs $4.90, and is free on orders over $60.
## Countries
We ship to the United States, Canada and Japan.
## Times
Parcels take 3 to 5 working days.`,
  'payment.md': '# Payment methods\n\nWe accept Visa and Mastercard credit cards, PayPal and Alipay (支付宝).',
  'warranty.md': '# Warranty\n\nLamps and kettles are covered for 2 years against electrical faults.',
  'care.md': '# Washing wool blankets\n\nWash by hand in cold water, and dry flat.',
  'invoice.zh.md': '# 发票\n\n签收后可以在订单页面申请电子发票。',
  'shipping.zh.md': '# 运费说明\n\n订单满99元包邮，不满99元收取8元。',
  'returns.zh.md': '# 退换货政策\n\n签收后7天内可以无理由退货，商品须未经使用。',
  'care.zh.md': '# 羊毛毯的清洗\n\n请用冷水手洗，平铺晾干。',
};
const index = new PassageIndex(Object.entries(ARTICLES).flatMap(([name, text]) => passagesOf(name, text)));
const answerTo = (question: string) => index.search(question, 4).find((hit) => hit.confident)?.id;

describe('the search', () => {
  it.each([
    ['What is your return policy?', 'returns.md#1'],
    ['Can I return sale items?', 'returns.md#1'],
    ['How long do I have to send something back?', 'returns.md#1'],
    ['How much is delivery?', 'shipping.md#1'],
    ['Is postage free?', 'shipping.md#1'],
    ['Do you ship to Canada?', 'shipping.md#2'],
    ['Do you deliver to Brazil?', 'shipping.md#2'],
    ['Do you ship internationally?', 'shipping.md#2'],
    ['How long does shipping take?', 'shipping.md#3'],
    ['Can I pay with Bitcoin?', 'payment.md#1'],
    ['Can I use PayPal?', 'payment.md#1'],
    ['Is there a guarantee on toasters?', 'warranty.md#1'],
    ['how long is the warrenty', 'warranty.md#1'],
    ['How should I wash my blanket?', 'care.md#1'],
    ['请问可以开发票吗？', 'invoice.zh.md#1'],
    ['邮费多少钱', 'shipping.zh.md#1'],
    ['支持七天无理由退货吗', 'returns.zh.md#1'],
    ['羊毛毯怎么清洗', 'care.zh.md#1'],
  ])('answers %j', (question, id) => {
    expect(answerTo(question)).toBe(id);
  });

  it.each([
    'Are you hiring drivers in Leeds?',
    'Is the wool blanket in stock?',
    'What colours do the blankets come in?',
    'Do you sell gift cards?',
    'Do you sell lamps?',
    'How do I order?',
    'Is the kettle safe for cold water and milk?',
    'Do you have a shop in Japan?',
    'What is your privacy policy?',
    'Is shipping carbon neutral?',
    '羊毛毯有什么颜色',
    '你们招聘司机吗',
    '隐私政策是什么',
    '可以用PayPal吗',
    '???',
  ])('has no answer to %j', (question) => {
    expect(answerTo(question)).toBeUndefined();
  });

  const questions = new PassageIndex(
    passagesOf(
      'help.md',
      `# Repairs
## When will my repair be done?
Within 10 days, and we email a receipt.
## I lost my repair ticket
Bring the right key, and we print a receipt.
## Engraving
We engrave on request.`,
    ),
  );

  it.each([
    ['How soon is a repair done?', 'help.md#1'],
    ['I lost the ticket for my repair, what now?', 'help.md#2'],
    ['Do you do engraving?', 'help.md#3'],
    ['Is that right?', undefined],
    ['Is there a ticket?', undefined],
    ['Is it the right ticket?', undefined],
    ['Can I have a receipt?', undefined],
    ['Can a repair be done abroad by a friend?', undefined],
    ['Is a repair ticket transferable?', undefined],
    ['How much is engraving?', undefined],
  ])('quotes a section only for what it answers: %j', (question, id) => {
    expect(questions.search(question, 1).find((hit) => hit.confident)?.id).toBe(id);
  });

  it('gives one passage of a long section, so that it does not crowd out the others', () => {
    const long = `# Kettles\n\n${`Descale the kettle. ${'Then rinse it well. '.repeat(40)}\n\n`.repeat(4)}`;
    const crowded = new PassageIndex([
      ...passagesOf('kettles.md', long),
      ...passagesOf('warranty.md', ARTICLES['warranty.md']),
    ]);
    expect(crowded.search('kettle', 3).map(({ title }) => title)).toEqual(['Kettles', 'Warranty']);
  });
});
