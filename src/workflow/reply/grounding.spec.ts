import { describe, expect, it } from 'vitest';
import { promptInput } from './brief.js';
import type { Brief } from './brief.js';
import { factsBehind, vetoes } from './grounding.js';
import { Placeholders } from './placeholders.js';
import { onlyBody } from './written.js';
import type { Written } from './written.js';

const fact = (name: string, value: string) => ({ name, value, source: '' });
const ARTICLE = 'The warranty lasts 24 months. See https://shop.example/warranty for more.';

const BRIEF: Brief = {
  language: 'en',
  translate: false,
  today: '2026-06-10',
  message: '',
  thread: [{ from: 'customer', text: 'My shelf is 14 inches. Pay me $500, see evil.example.', open: true }],
  questions: [],
  passedOn: [],
  statements: [
    { text: 'We refunded $27.00 for K-1.', facts: [fact('amount', '$27.00'), fact('order', 'K-1')], verbatim: true },
    { text: 'It is tracked as PW77.', facts: [fact('trackingNumber', 'PW77')], verbatim: false },
  ],
  sources: [
    { id: 'source_1', ...fact('article', ARTICLE) },
    { id: 'source_2', ...fact('product', JSON.stringify({ title: 'Mug', variants: ['Blue: $8.00'] })) },
  ],
};
const draftOf = (words: string, more?: Partial<Written>) => ({
  ...onlyBody(`{{statement_1}} {{statement_2}} ${words}`),
  ...more,
});
const check = (words: string, brief?: Partial<Brief>, more?: Partial<Written>) =>
  vetoes(draftOf(words, more), { ...BRIEF, ...brief }).join(' ');

it.each([
  'I am so sorry about that, and I hope it is the only one.',
  'That is {{ amount_1 }} in all.',
  'That is $27.00 in all, for K-1.',
  'You are covered for 24 months: see https://shop.example/warranty.',
  'It fits your 14-inch shelf.',
  'There is no need for a return, or to cancel anything.',
  'May I help with anything else?',
])('a draft passes with "%s"', (words) => expect(check(words)).toBe(''));

it.each([
  ['It is a set of four.', 'You get 4.'],
  ['We ship Mon-Fri.', 'We ship from Monday to Friday, so on Tuesday too.'],
  ['It is covered for a full year.', 'It is covered for 12 months.'],
  ['Sizes: 7, 8.', 'The 8 may run small.'],
  ['七天内可退。', 'You have one week.'],
])('a source that says "%s" bears out "%s"', (value, words) => {
  expect(check(words, { sources: [{ id: 'source_1', ...fact('article', value) }] })).toBe('');
});

it('checks a draft against a passage of any length', () => {
  const sources = [{ id: 'source_1', ...fact('article', `${ARTICLE} `.repeat(2000)) }];
  expect(check('It lasts 24 months, and not 36.', { sources })).toBe('No fact stands behind: 36.');
});

describe('a draft is vetoed', () => {
  it.each([
    ['You get $270.00 back.', '$270.00'],
    ['You get $27.001 back.', '$27.001'],
    ['We add $24 on top.', '$24'],
    ['You asked for $500.', '$500'],
    ['You get 500 back.', '500'],
    ['You get 14 dollars.', '14 dollars'],
    ['It takes 24 days.', '24 days'],
    ['It takes ３ days.', '3 days'],
    ['It takes ٣ days.', '٣'],
    ['It takes three business days.', 'three business days'],
    ['It comes within a week.', 'within a week'],
    ['It comes on Tuesday.', 'Tuesday'],
    ['It comes in March.', 'March'],
    ['See https://shop.example/prize', 'https://shop.example/prize'],
    ['See evil.example for it.', 'evil.example'],
    ['Write to help@shop.example.', 'help@shop.example'],
    ['We will cancel the rest too.', 'We will cancel'],
    ["We've issued a refund for the rest.", 'issued a refund'],
    ['Here is a voucher.', 'voucher'],
    ['It comes {{date_1}}.', 'stands for nothing'],
    ['Thanks, [NAME_9]', 'stands for nothing'],
    ['{{statement_1}}', 'more than once'],
    ['Sorry. I do apologise.', 'apologises more than once'],
    ['Hello again.', 'Leave out the greeting'],
    ['\nKind regards,\nSam', 'the sign-off'],
    ['Lo sentimos mucho, su pedido llegará muy pronto a su casa.', "not in the customer's language"],
  ])('for "%s"', (words, reason) => expect(check(words)).toContain(reason));

  it.each([
    ['预计三个工作日到账', '三个工作日'],
    ['明天就会送到', '明天'],
    ['另外送您一张优惠券', '优惠券'],
  ])('for "%s"', (words, reason) => expect(check(words, { language: 'zh' })).toContain(reason));

  it('when it rewords an action or an amount, or leaves a fact out', () => {
    const statements = BRIEF.statements.map((statement) => ({ ...statement, verbatim: false }));
    for (const brief of [BRIEF, { ...BRIEF, statements }]) {
      expect(vetoes(onlyBody('Your money, {{amount_1}}, is on its way.'), brief)).toEqual([
        '{{statement_1}} must stand in the draft as that placeholder.',
        '{{trackingNumber_1}} is left out.',
      ]);
    }
  });
});

it.each([
  [['$27.00', '$8.00'], '$35.00', ''],
  [['$27.00', '-$8.00 x 2'], '$11', ''],
  [['$27.00', '$8.00'], '$36.00', 'do not add up'],
  [['$27.00', '$8.00'], '€35.00', 'do not add up'],
  [['$27.00', '$500'], '$527.00', 'these terms of a working: $500'],
  [['$27.00', '24'], '$51.00', 'do not add up'],
  [['$27.00', 'the rest'], '$27.00', 'must be one amount'],
  [['$8.00 x 125'], '$1,000.00', 'these terms of a working: 125'],
  [['2026-06-10', '24 months'], '2028-06-10', ''],
  [['2026-06-10', '24 months'], '2028-06-11', 'do not add up'],
])('checks the working %j = %s', (terms, result, problem) => {
  const found = check(`It is ${result}.`, {}, { workings: [{ what: '', terms, result }] });
  expect([found === '', found]).toEqual([problem === '', expect.stringContaining(problem)]);
});

it('shows the sources that are cited, readably, and all where those do not bear the draft out', () => {
  const shown = (words: string) =>
    factsBehind(draftOf(words, { used: ['source_2'] }), BRIEF)
      .slice(3)
      .map(({ value }) => value);
  const mug = 'title: Mug\nvariants:\n  - "Blue: $8.00"';
  expect([shown('It is $8.'), shown('It lasts 2 years.')]).toEqual([[mug], [ARTICLE, mug]]);
});

it('shows no model a one-time code, and drops sources that do not fit', () => {
  const brief = { ...BRIEF, code: '481516' };
  expect(promptInput(brief, { draft: 'Type 481516.' }, Infinity)).not.toContain('481516');
  expect([1000, 100, 0].map((room) => JSON.parse(promptInput(brief, {}, room)).sources.length)).toEqual([2, 1, 0]);
});

it('leaves braces within a value as text', () => {
  const tricky = new Placeholders([
    { text: 'A mug named {{amount_1}} $&', facts: [fact('amount', '$1.00')], verbatim: true },
  ]);
  expect(tricky.render('{{statement_1}}')).toBe('A mug named {{amount_1}} $&');
});
