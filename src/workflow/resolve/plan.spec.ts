import { expect, it } from 'vitest';
import { daysAgo } from '../../../test/fakes/fake-shopify-order.js';
import { outcomeOf, planFor } from '../../../test/support/deciding.js';
import type { Situation } from '../../../test/support/deciding.js';

const late = { order: { status: 'pending', placedAt: daysAgo(12) } } as const;
const dear = {
  order: {
    lines: [
      { name: 'Teapot', paid: 30_000 },
      { name: 'Saucer', paid: 20_000 },
    ],
  },
};

it.each<[string, string, Situation, string]>([
  ['hurries a late order', 'Where is K-1001?', late, 'expedite'],
  ['cancels it rather than hurrying it', 'Where is K-1001? Please cancel K-1001.', late, 'cancel_order 4100'],
  [
    'gives each line its own remedy',
    'The saucer in K-1001 is broken. I want to return the teapot.',
    {},
    'start_return 3200, refund 900',
  ],
  [
    'takes a lead for the sum of an order',
    'I want to return the teapot and the saucer in K-1001.',
    dear,
    'start_return 50000 | lead',
  ],
  ['takes none for a part of it', 'I want to return the teapot in K-1001.', dear, 'start_return 30000'],
])('%s', async (_, text, situation, outcome) => expect(outcomeOf(await planFor(text, situation))).toBe(outcome));

it('announces a hand-off once, and last', async () => {
  const { statements } = await planFor('Please cancel K-1001.', { order: { status: 'shipped' } });
  expect(statements.map(({ verbatim }) => verbatim)).toEqual([false, true]);
  expect(statements[1]!.text).toMatch(/^A colleague will take it/);
});
