import { describe, expect, it } from 'vitest';
import { planFor, wordsOf } from '../../../test/support/deciding.js';
import type { Dossier } from './dossier.js';
import { flagsOn } from './edit-check.js';
import { revised } from './revisions.js';
import type { Revision } from './revisions.js';

const planned = await planFor('The teapot in order K-1001 arrived cracked. Please refund it.');
const draft = wordsOf(planned);
const dossier = { ...planned, draft, facts: planned.statements.flatMap(({ facts }) => facts) } as unknown as Dossier;
const orderId = 'order-K-1001';

describe("a reviewer's edit", () => {
  it.each([
    ['a kind word', `${draft} Have a good day.`, []],
    ['the amount in another form', draft.replace('$32.00', '32 dollars'), []],
    ['another amount', draft.replace('$32.00', '$23.00'), ['amount_missing', 'no_fact']],
    ['a refusal', `${draft} We cannot refund it.`, ['denies_action']],
    ['a gift', `${draft} Here is a voucher.`, ['offers_more']],
  ])('with %s', (_, text, kinds) => expect(flagsOn(text, dossier).map(({ kind }) => kind)).toEqual(kinds));

  it('may take a figure from a source that the draft left out', () => {
    const facts = [...dossier.facts, { name: 'article', value: 'A label costs $6.50.', source: 'the article a.md#1' }];
    const flagged = (sum: string) => flagsOn(`${draft} A label is ${sum}.`, { ...dossier, facts }).length;
    expect([flagged('$6.50'), flagged('$7.50')]).toEqual([0, 1]);
  });
});

describe("a reviewer's correction", () => {
  const lines = (id: string, quantity: number): Revision => ({
    kind: 'lines',
    orderNumber: 'K-1001',
    action: 0,
    lines: [{ id, quantity }],
  });
  const refused = { refused: 'invalid' };
  it.each<[string, Revision, object]>([
    ['drops an action', { kind: 'drop', action: 0 }, { dropped: [{ orderId, type: 'refund', lineIds: ['line-1'] }] }],
    [
      'moves it to another line',
      lines('line-2', 1),
      { lines: [{ orderId, instead: ['line-1'], lines: [{ id: 'line-2', quantity: 1 }] }] },
    ],
    [
      'keeps the lines under another wish',
      { kind: 'meaning', wants: 'return' },
      { wants: 'return', lines: [{ lines: [{ id: 'line-1' }] }] },
    ],
    ['names another order', { kind: 'meaning', orderNumber: '#k-7' }, { orders: [{ number: 'K-7' }] }],
    ['cannot drop what is not there', { kind: 'drop', action: 1 }, refused],
    ['cannot ask for more than was ordered', lines('line-1', 2), refused],
    ['cannot be empty', { kind: 'meaning' }, refused],
  ])('%s', (_, revision, expected) =>
    expect(revised({}, revision, dossier, { products: [], readdressed: [] })).toMatchObject(expected),
  );
});
