import { z } from 'zod';
import { usageIn } from '../../harness/model/usage.js';
import { sum } from '../../orders/money.js';
import { Trial } from '../../workflow/trial.js';
import { forEachRow, ratio, shown, table, usageLines, type Bench, type Evaluation, type Line } from './evaluation.js';
import { readRows } from './rows.js';

const row = z.object({ text: z.string(), subject: z.string().nullish(), email: z.string().nullish() });

export async function evaluateDrafts(file: string, bench: Bench): Promise<Evaluation> {
  const rows = readRows(file, row);
  const results = await bench.open((app) =>
    forEachRow(bench, rows, ({ text, subject, email }) =>
      app.get(Trial).run({ text, subject: subject ?? '', requester: { email: email ?? undefined, verified: true } }),
    ),
  );

  const drafts = results.flatMap(({ review }) => review ?? []);
  const byModel = drafts.filter(({ draftedBy }) => draftedBy === 'model');
  const notDrafted: Record<string, number> = {};
  for (const { handOff } of results.filter(({ review }) => !review)) {
    const reason = handOff?.reason ?? 'no_reply_needed';
    notDrafted[reason] = (notDrafted[reason] ?? 0) + 1;
  }
  const figures = {
    rows: rows.length,
    drafted: drafts.length,
    draftedByModel: byModel.length,
    meanScore: ratio(sum(byModel.map(({ quality }) => quality.score)), byModel.length),
    notDrafted,
    usage: usageIn(results.flatMap(({ events }) => events)),
  };
  const report = table([
    ['messages', figures.rows],
    ['drafted', figures.drafted],
    ['  by the model', figures.draftedByModel],
    ["  the judge's mean score", shown(figures.meanScore, 2)],
    ['not drafted', figures.rows - figures.drafted],
    ...Object.entries(notDrafted).map(([reason, count]): Line => [`  ${reason}`, count]),
    ...usageLines(figures.usage),
  ]);
  return { figures, report };
}
