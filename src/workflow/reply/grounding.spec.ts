import { describe, expect, it } from 'vitest';
import { vetoes } from './grounding.js';
import { Placeholders } from './placeholders.js';

const fact = (name: string, value: string) => ({ name, value, source: '' });
const ARTICLE = 'The warranty lasts 24 months. See https://shop.example/warranty for more.';

const placeholders = new Placeholders([
  { text: 'We refunded $27.00 for K-1.', facts: [fact('amount', '$27.00'), fact('order', 'K-1')], verbatim: true },
  { text: 'It is tracked as PW77.', facts: [fact('trackingNumber', 'PW77')], verbatim: false },
  { text: ARTICLE, facts: [fact('article', ARTICLE)], verbatim: false },
]);
const check = (words: string, language = 'en') =>
  vetoes(`{{statement_1}} {{statement_2}} ${words}`, placeholders, language).join(' ');

describe('a draft passes', () => {
  it('as the templates word it', () => {
    expect(vetoes(placeholders.templateBody, placeholders, 'en')).toEqual([]);
  });

  it.each([
    'I am so sorry about that, and I hope it is the only one.',
    'That is {{ amount_1 }} in all.',
    'That is $27.00 in all, for K-1.',
    'You are covered for 24 months: see https://shop.example/warranty.',
    'May I help with anything else?',
  ])('with "%s"', (words) => {
    expect(check(words)).toBe('');
  });
});

it('checks a draft against a passage of any length', () => {
  const passage = ARTICLE.repeat(2000);
  const long = new Placeholders([{ text: passage, facts: [fact('article', passage)], verbatim: false }]);
  expect(vetoes('It lasts 24 months, and not 36.', long, 'en')).toEqual(['No fact stands behind: 36.']);
});

describe('a draft is vetoed', () => {
  it.each([
    ['You get $270.00 back.', '$270.00'],
    ['You get $27.001 back.', '$27.001'],
    ['We add $24 on top.', '$24'],
    ['It takes 24 days.', '24 day'],
    ['It takes ３ days.', '3 day'],
    ['It takes three business days.', 'three business day'],
    ['It comes within a week.', 'within a week'],
    ['It comes on Tuesday.', 'tuesday'],
    ['It comes in March.', 'march'],
    ['See https://shop.example/prize', 'https://shop.example/prize'],
    ['See prize.example for it.', 'prize.example'],
    ['Write to help@shop.example.', 'help@shop.example'],
    ['We will refund the rest too.', 'We will refund'],
    ["We've issued a refund for the rest.", 'issued a refund'],
    ['A return label follows.', 'No statement speaks of: return'],
    ['The other order is cancelled.', 'No statement speaks of: cancel'],
    ['Here is a voucher.', 'voucher'],
    ['It comes {{date_1}}.', 'stands for nothing'],
    ['Dear [NAME_9]', 'stands for nothing'],
    ['{{statement_1}}', 'more than once'],
    ['Lo sentimos mucho, su pedido llegará muy pronto a su casa.', "not in the customer's language"],
  ])('for "%s"', (words, reason) => {
    expect(check(words)).toContain(reason);
  });

  it.each([
    ['预计三个工作日到账', '三个工作日'],
    ['明天就会送到', '明天'],
    ['另外送您一张优惠券', '优惠券'],
  ])('for "%s"', (words, reason) => {
    expect(check(words, 'zh')).toContain(reason);
  });

  it('when it rewords an action, or leaves a fact out', () => {
    expect(vetoes('Your money, {{amount_1}}, is on its way.', placeholders, 'en')).toEqual([
      '{{statement_1}} must stand in the draft as that placeholder.',
      '{{trackingNumber_1}} is left out.',
    ]);
  });
});

it('leaves braces within a value as text', () => {
  const tricky = new Placeholders([
    { text: 'A mug named {{amount_1}} $&', facts: [fact('amount', '$1.00')], verbatim: true },
  ]);
  expect(tricky.render(tricky.templateBody)).toBe('A mug named {{amount_1}} $&');
});
