import { describe, expect, it } from 'vitest';
import { outcomeOf, planFor, wordsOf } from '../../../../test/support/deciding.js';
import type { Situation } from '../../../../test/support/deciding.js';
import { daysAgo } from '../../../demo/sample-shop.js';
import { overBuiltIn } from '../../config-dir/release-files.js';

const BROKEN = 'The teapot in order K-1001 is broken.';
const RETURN = 'I want to return the teapot from order K-1001.';
const RETURN_BOTH = 'I want to return the teapot and the saucer from order K-1001.';
const WHERE = 'Where is order K-1001?';

const tagged = (teapot: string[], saucer: string[] = []) => ({
  lines: [
    { name: 'Teapot', paid: 3200, tags: teapot },
    { name: 'Saucer', paid: 900, tags: saucer },
  ],
});
const deliveredAgo = (days: number) => ({ deliveredAt: daysAgo(days), placedAt: daysAgo(days + 3) });

type Row = [name: string, said: string, situation: Situation, outcome: string, words: string];
const under = (limits: string, rows: Row[]) =>
  describe(`with the limits ${limits}`, () => {
    const files = overBuiltIn({ 'policy.yaml': `limits: { ${limits} }` });
    it.each(rows)('%s', async (_, said, situation, outcome, words) => {
      const plan = await planFor(said, { ...situation, files });
      expect([outcomeOf(plan), wordsOf(plan)]).toEqual([outcome, expect.stringContaining(words)]);
    });
  });

under('byTag: { Fragile: { returnDays: 7 } }, byTier: { gold: { returnDays: 90, keepUpTo: { EUR: 1 } } }', [
  [
    'a tag shortens the window',
    RETURN,
    { order: { ...tagged(['fragile']), ...deliveredAgo(10) } },
    '',
    'within 7 days',
  ],
  [
    'only for its own line',
    RETURN_BOTH,
    { order: { ...tagged(['fragile']), ...deliveredAgo(10) } },
    'start_return 900',
    'within 7 days',
  ],
  ['a tier lengthens it', RETURN, { order: deliveredAgo(60), tier: 'Gold' }, 'start_return 3200', '$32.00'],
  ['another tier does not', RETURN, { order: deliveredAgo(60), tier: 'tin' }, '', 'within 30 days'],
  [
    'a tag goes before a tier',
    RETURN,
    { order: { ...tagged(['fragile']), ...deliveredAgo(10) }, tier: 'gold' },
    '',
    'within 7 days',
  ],
  ["a tier's amount leaves other currencies alone", BROKEN, { tier: 'gold' }, 'refund 3200', '$32.00'],
]);

const UNSHIPPED = { status: 'pending', placedAt: '2026-03-02T12:00:00Z' } as const;
under('byTag: { handmade: { lateAfterBusinessDays: 20 } }', [
  ['other goods are late', WHERE, { order: UNSHIPPED, now: '2026-03-10' }, 'expedite', 'priority'],
  [
    'the tag counts on any line of the order',
    WHERE,
    { order: { ...UNSHIPPED, ...tagged([], ['handmade']) }, now: '2026-03-10' },
    '',
    "hasn't shipped",
  ],
]);

const OVER_THANKSGIVING = { order: { status: 'pending', placedAt: '2026-11-24T12:00:00Z' } } as const;
under('holidays: US-OR', [
  ['a holiday is no business day', WHERE, { ...OVER_THANKSGIVING, now: '2026-11-27T13:00Z' }, '', "hasn't shipped"],
  ['the next week it is late', WHERE, { ...OVER_THANKSGIVING, now: '2026-12-01T13:00Z' }, 'expedite', 'priority'],
]);
under('holidays: DE', [
  ["another country's is one", WHERE, { ...OVER_THANKSGIVING, now: '2026-11-27T13:00Z' }, 'expedite', 'priority'],
]);

under('returnFee: { USD: 4.5 }, byTier: { gold: { returnFee: { USD: 0 } } }, byTag: { bulky: { returnDays: 9 } }', [
  ['the fee comes off', RETURN, {}, 'start_return 2750', 'after a return fee of $4.50'],
  ['once for a parcel', RETURN_BOTH, { order: tagged(['bulky']) }, 'start_return 2750, start_return 900', '$4.50'],
  ['not for a tier that is let off', RETURN, { tier: 'gold' }, 'start_return 3200', '$32.00'],
  ['not in another currency', RETURN, { order: { currency: 'EUR' } }, 'start_return 3200', '€32.00'],
  ['not for a fault', BROKEN, { order: { lines: [{ name: 'Teapot', paid: 9000 }] } }, 'start_return 9000', '$90.00'],
  [
    'a person takes a return that it would swallow',
    RETURN,
    { order: { lines: [{ name: 'Teapot', paid: 400 }] } },
    'nothing_to_refund',
    'A colleague',
  ],
]);

under('returnFee: { USD: 2 }, restockingPercent: 12.5, creditBonusPercent: 10', [
  ['both fees are one sum', RETURN, {}, 'start_return 2600', 'after a return fee of $6.00'],
  [
    'the bonus is on what is left',
    RETURN,
    { wishes: ['return', 'credit'] },
    'start_return 2860',
    'add $28.60 to your store credit. That is after a return fee of $6.00. It includes a bonus of $2.60',
  ],
  ['credit for a fault has it too', BROKEN, { wishes: ['refund', 'credit'] }, 'store_credit 3520', 'a bonus of $3.20'],
  ['a refund has none', BROKEN, {}, 'refund 3200', '$32.00'],
]);

under('finalSaleTags: [Outlet]', [
  [
    'a tagged line stays',
    RETURN_BOTH,
    { order: tagged(['outlet']) },
    'start_return 900',
    'Teapot in order K-1001 was sold as final',
  ],
  ['unless it is faulty', BROKEN, { order: tagged(['outlet']) }, 'refund 3200', '$32.00'],
  ['the built-in tag is replaced', RETURN, { order: tagged(['final-sale']) }, 'start_return 3200', '$32.00'],
]);

under('photoAbove: { USD: 9 }', [
  ['a dearer fault takes a photo', BROKEN, {}, '', 'send us a photo of the Teapot'],
  ['any attachment will do', BROKEN, { attachments: 1 }, 'refund 3200', '$32.00'],
  ['one at the limit takes none', 'The saucer in order K-1001 is broken.', {}, 'refund 900', '$9.00'],
  ['nor does what is missing', 'The teapot is missing from order K-1001.', {}, 'refund 3200', '$32.00'],
  ['nor a change of mind', RETURN, {}, 'start_return 3200', '$32.00'],
]);
