import { expect, it } from 'vitest';
import { addMoney } from './money-totals.js';

it('keeps money, what returns will pay, and credit or goods apart, and counts nothing that is due', () => {
  const totals = {};
  const actions = [
    { type: 'remove_lines', amount: 1 },
    { type: 'change_variant', amount: 2 },
    { type: 'change_variant', due: 5000 },
    { type: 'exchange', amount: 10 },
    { type: 'start_return', amount: 20 },
    { type: 'store_credit', amount: 100 },
    { type: 'replace', worth: 200 },
    { type: 'change_address' },
  ];
  addMoney(
    totals,
    actions.map((action) => ({ ...action, currency: 'USD' })),
  );
  expect(totals).toEqual({ USD: { atOnce: 3, onReturn: 30, inKind: 300, total: 333 } });
});
