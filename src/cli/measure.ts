import { Command } from 'commander';
import { z } from 'zod';
import { describeIssues } from '../harness/tools/validation.js';
import { parseJson } from '../platform/json.js';
import { readTextFile } from '../platform/settings/settings-file.js';
import { SetupError } from '../platform/setup-error.js';
import { intent, INTENTS } from '../tickets/intake/reading.js';
import { sum } from '../tickets/money.js';
import { Trial, type TrialResult } from '../tickets/trial.js';
import { withApp } from './processes.js';

const AT_ONCE = 4;

const row = z.object({ text: z.string(), label: intent, email: z.string().nullish() });
type Row = z.output<typeof row>;

export function measureCommand(): Command {
  return new Command('measure')
    .description('score the intents and drafts on labelled messages, with the configured models, and change nothing')
    .argument('<file>', 'JSON Lines, each with a text, its label (an intent) and, if its orders matter, an email')
    .action((file: string) => {
      const rows = readRows(file);
      return withApp(async (app) => {
        const results: TrialResult[] = [];
        const queue = rows.entries();
        const lane = async () => {
          for (const [index, { text, email }] of queue) {
            results[index] = await app
              .get(Trial)
              .run({ text, requester: { email: email ?? undefined, verified: true } });
            if (process.stderr.isTTY) process.stderr.write(`${index + 1} of ${rows.length}\r`);
          }
        };
        await Promise.all(Array.from({ length: AT_ONCE }, lane));
        console.log(report(rows, results));
      });
    });
}

function readRows(file: string): Row[] {
  const lines = readTextFile(file).split(/\r\n?|\n/);
  const rows = lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    try {
      return [row.parse(parseJson(line))];
    } catch (error) {
      const problem = error instanceof z.ZodError ? describeIssues(error) : 'expected one JSON object on each line';
      throw new SetupError(`${file}:${index + 1}: ${problem}`);
    }
  });
  if (rows.length === 0) throw new SetupError(`${file} has no messages`);
  return rows;
}

function report(rows: readonly Row[], results: readonly TrialResult[]): string {
  const pairs = rows.map(({ label }, index) => ({ label, guess: results[index]!.intents[0] ?? 'other' }));
  const ratio = (part: number, whole: number, digits = 3) => (whole === 0 ? 'n/a' : (part / whole).toFixed(digits));
  const right = pairs.filter(({ label, guess }) => label === guess);
  const scores = INTENTS.map((name) => {
    const count = (some: typeof pairs, key: 'label' | 'guess') => some.filter((pair) => pair[key] === name).length;
    const hits = count(right, 'label');
    return [
      `  ${name}`,
      `precision ${ratio(hits, count(pairs, 'guess'))}, recall ${ratio(hits, count(pairs, 'label'))}`,
    ];
  });
  const drafts = results.flatMap(({ review }) => review ?? []);
  const byModel = drafts.filter(({ draftedBy }) => draftedBy === 'model');
  const mean = (figure: (result: TrialResult) => number, digits: number) =>
    ratio(sum(results.map(figure)), rows.length, digits);

  const lines = [
    ['messages', rows.length],
    ['accuracy of the main intent', ratio(right.length, rows.length)],
    ...scores,
    ['drafted', drafts.length],
    ['  by the model', byModel.length],
    ["  the judge's mean score", ratio(sum(byModel.map(({ quality }) => quality.score)), byModel.length, 2)],
    ['model calls a message', mean(({ usage }) => usage.calls, 2)],
    ['  failed, in all', sum(results.map(({ usage }) => usage.failedCalls))],
    ['tokens a message', mean(({ usage }) => usage.inputTokens + usage.outputTokens, 0)],
    [
      'cost a message',
      results.some(({ usage }) => usage.cost !== null) ? mean(({ usage }) => usage.cost ?? 0, 6) : 'n/a',
    ],
  ];
  return lines.map(([label, value]) => `${String(label).padEnd(30)}${value}`).join('\n');
}
