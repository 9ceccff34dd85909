import { z } from 'zod';
import { usageIn } from '../../harness/model/usage.js';
import { intent, INTENTS } from '../../tickets/wishes.js';
import type { Intent } from '../../tickets/wishes.js';
import { IntakeTrial } from '../../workflow/intake-trial.js';
import { forEachRow, ratio, shown, table, usageLines } from './evaluation.js';
import type { Bench, Evaluation, Line } from './evaluation.js';
import { readRows } from './rows.js';

const row = z.object({
  text: z.string(),
  subject: z.string().nullish(),
  label: z.string().trim().toLowerCase().pipe(intent),
});

interface Pair {
  readonly label: Intent;
  readonly guess: Intent;
}

export async function evaluateIntents(files: readonly string[], bench: Bench): Promise<Evaluation> {
  const rows = files.flatMap((file) => readRows(file, row));
  const results = await bench.open((app) =>
    forEachRow(bench, rows, async ({ text, subject, label }) => {
      const message = { text, subject: subject ?? '', requester: { verified: true } };
      const { mainIntent, events } = await app.get(IntakeTrial).run(message);
      return { label, guess: mainIntent, events };
    }),
  );

  const usage = usageIn(results.flatMap(({ events }) => events));
  const scores = scoresOf(results);
  const { accuracy, intents, confusion } = scores;
  const perIntent = INTENTS.map((name): Line => {
    const { rows: labelled, precision, recall } = intents[name];
    return [name, labelled, shown(precision), shown(recall)];
  });
  const confused = INTENTS.map((label): Line => [label, ...INTENTS.map((guess) => confusion[label][guess])]);
  const tables = [
    table([['messages', rows.length], ['accuracy', shown(accuracy)], ...usageLines(usage)]),
    table([['intent', 'rows', 'precision', 'recall'], ...perIntent]),
    table([['label \\ read as', ...INTENTS], ...confused]),
  ];
  return { figures: { rows: rows.length, ...scores, usage }, report: tables.join('\n\n') };
}

function scoresOf(pairs: readonly Pair[]) {
  const count = (matches: (pair: Pair) => boolean) => pairs.filter(matches).length;
  const confusion = byIntent((label) => byIntent((guess) => count((it) => it.label === label && it.guess === guess)));
  const intents = byIntent((name) => {
    const [labelled, guessed] = [count(({ label }) => label === name), count(({ guess }) => guess === name)];
    const right = confusion[name][name];
    return { rows: labelled, precision: ratio(right, guessed), recall: ratio(right, labelled) };
  });
  const right = count(({ label, guess }) => label === guess);
  return { accuracy: ratio(right, pairs.length), intents, confusion };
}

const byIntent = <T>(valueOf: (name: Intent) => T) =>
  Object.fromEntries(INTENTS.map((name) => [name, valueOf(name)])) as Record<Intent, T>;
