import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { formatMoney } from '../orders/money.js';
import { describeAction } from '../orders/order-action.js';
import { ENGINE } from './english/engine.js';
import { recognise } from './recognise.js';
import { HOLE, holesOf, inEnglish, SENTENCES } from './sentences.js';
import type { Code, Value } from './sentences.js';

const usd = (amount: number) => ({ amount, currency: 'USD', minorDigits: 2 });
const REFUND = { type: 'refund', order: 'A-7', money: usd(3200), items: '1 × Teapot (1.2 l)' };
const refund = describeAction({
  type: 'refund',
  orderNumber: 'A-7',
  amount: 3200,
  currency: 'USD',
  lines: [{ id: 'l1', name: 'Teapot (1.2 l)', quantity: 1 }],
});

/** For each kind of hole, its English and the value that is to be read from it. Any other holds a term. */
const SAMPLES: Record<string, [string, Value?]> = {
  words: ['St. Clair mug'],
  quote: ['Two mugs. Both cracked'],
  order: ['#10.01'],
  name: ['王芳'],
  count: ['12'],
  day: ['2026-03-01'],
  span: ['5 minutes'],
  language: ['pt-BR'],
  service: ['the shop'],
  system: ['the other system'],
  money: ['$1,200.50', { money: usd(120_050) }],
  wishes: ['where, item damaged', { terms: ['where', 'item damaged'] }],
  address: ['line1 and postalCode', { terms: ['line1', 'postalCode'] }],
  action: [refund, { actions: [REFUND] }],
  actions: [`${refund}; expedite on order 8`, { actions: [REFUND, { type: 'expedite', order: '8' }] }],
  said: ['no answer came in time', { clauses: [[{ code: 'timed_out', values: {} }]] }],
  list: ['it has another address; odd', { clauses: [[{ code: 'other_address', values: {} }], [{ text: 'odd' }]] }],
};
const sampleOf = (kind: string) => SAMPLES[kind] ?? ['some_term'];

describe('recognise', () => {
  it.each(Object.keys(SENTENCES) as Code[])('reads %s back from its English', (code) => {
    const text = SENTENCES[code].replace(HOLE, (_, name: string, kind = name) => sampleOf(kind)[0]);
    const values = holesOf(SENTENCES[code]).map(({ name, kind }) => [name, sampleOf(kind)[1] ?? sampleOf(kind)[0]]);
    expect(recognise(text)).toEqual([{ code, values: Object.fromEntries(values) }]);
  });

  it('reads an amount back in every currency', () => {
    for (const currency of Intl.supportedValuesOf('currency')) {
      const text = inEnglish('now_paid', { money: formatMoney(1_234_567, currency) });
      expect(recognise(text)).toMatchObject([{ values: { money: { money: { amount: 1_234_567, currency } } } }]);
    }
  });

  it("reads what is due, and a shop's own tool", () => {
    const exchange = describeAction({ type: 'exchange', orderNumber: '7', due: 500, currency: 'USD' });
    const tool = describeAction({ type: 'call_tool', tool: 'crm_credit', arguments: { points: 5 }, orderNumber: '7' });
    const actions = [
      { type: 'exchange', order: '7', due: usd(500) },
      { type: 'crm_credit', order: '7', items: '{"points":5}' },
    ];
    const text = inEnglish('untold', { actions: `${exchange}; ${tool}` });
    expect(recognise(text)).toEqual([{ code: 'untold', values: { actions: { actions } } }]);
  });

  it("leaves a plug-in's words as they are, beside the sentences that it knows", () => {
    expect(recognise('the ticket is locked')).toEqual([{ text: 'the ticket is locked' }]);
    expect(recognise('Fraud score 91. The requester is not verified.\nCall them')).toEqual([
      { text: 'Fraud score 91. ' },
      { code: 'not_verified', values: {} },
      { text: '\nCall them' },
    ]);
  });

  it("does not look into a customer's words", () => {
    const quote = 'Hello.\nThe requester is not verified.';
    expect(recognise(inEnglish('passed_on', { topic: 'invoice', quote }))).toEqual([
      { code: 'passed_on', values: { topic: 'invoice', quote } },
    ]);
  });

  it('stops at a text that is very long or very deep', () => {
    const long = 'The requester is not verified. '.repeat(400);
    expect(recognise(long)).toEqual([{ text: long }]);
    const deep = JSON.stringify(recognise(`${'Earlier, '.repeat(50)}then`));
    expect(deep.match(/"earlier"/g)).toHaveLength(7);
  });
});

it('has the words of the engine as the engine has them', () => {
  const files = ['src/graph', 'src/harness', 'src/connectors']
    .flatMap((folder) =>
      fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => /(?<!\.spec)\.ts$/.test(file));
  const source = files.map((file) => fs.readFileSync(file, 'utf8')).join('\n');
  const pieces = Object.values(ENGINE).flatMap((template) => template.replace(HOLE, '\0').split('\0'));
  expect(pieces.map((piece) => piece.replace(/[ :(]+$/, '')).filter((piece) => !source.includes(piece))).toEqual([]);
});
