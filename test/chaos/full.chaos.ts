import { expect, it } from 'vitest';
import { actionType } from '../../src/actions/kinds.js';
import { runChaos } from './chaos.js';

const LIMIT = 20 * 60_000;

/** The product's own delays, in place of the short ones that other tests use. */
const DEFAULTS = { worker: { retryDelay: null }, harness: { retryDelay: null, breaker: null } };

it('1,000 tickets, with 30% of all outside calls failing', { timeout: LIMIT + 120_000 }, async () => {
  const seed = Number(process.env.SEED ?? 1);
  const report = await runChaos({ seed, tickets: 1000, kills: 12, failing: 0.3, limit: LIMIT, settings: DEFAULTS });
  const share = (count: number) => `${count} (${((100 * count) / report.tickets).toFixed(1)}%)`;
  const rows = {
    seed,
    tickets: report.tickets,
    'processes killed': report.kills,
    'database restarts': report.databaseRestarts,
    'tickets lost': report.lost,
    'actions doubled': report.actionsDoubled,
    'replies doubled': report.repliesDoubled,
    'inconsistent states': report.inconsistencies.length,
    'drafts with all their facts': share(report.withAllFacts),
    'of those, worded by the model': report.wordedByModel,
    'handed off': `${report.handOffs.length} ${[...new Set(report.handOffs)].join(', ')}`,
  };
  process.stdout.write(
    `\n${Object.entries(rows)
      .map(([label, value]) => `${label.padEnd(32)}${value}\n`)
      .join('')}\n`,
  );

  expect(report).toMatchObject({ lost: 0, actionsDoubled: 0, repliesDoubled: 0, inconsistencies: [] });
  expect(report.actionTypes).toEqual(actionType.options.toSorted());
  expect(report.withAllFacts / report.tickets).toBeGreaterThanOrEqual(0.995);
});
