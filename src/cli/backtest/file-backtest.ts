import fs from 'node:fs';
import path from 'node:path';
import { assertCappable, Budget, unpriced } from '../../features/backtest/budget.js';
import { Governor } from '../../harness/governor.js';
import { readArticles } from '../../knowledge/articles.js';
import { digest } from '../../platform/json.js';
import { VERSION } from '../../platform/package-root.js';
import { SetupError } from '../../platform/setup-error.js';
import { messageOf } from '../../platform/text.js';
import { loadSettings, releaseFiles } from '../../settings.js';
import type { Settings } from '../../settings.js';
import { topicFinder } from '../../workflow/review/never-topics.js';
import { Trial } from '../../workflow/trial.js';
import { stopRequested } from '../app/stop-requested.js';
import { withApp } from '../app/with-app.js';
import { Output } from '../terminal/output.js';
import { printable } from '../terminal/text.js';
import { openExport } from './export/export-file.js';
import type { ExportFile } from './export/export-file.js';
import { writeReport } from './report/write-report.js';
import { ResultsFile } from './results-file.js';
import { summaryOf } from './summary.js';
import { summaryLines } from './terminal-summary.js';
import { Trials } from './trials.js';
import type { Stop } from './trials.js';

export interface FileOptions {
  readonly column?: Record<string, string>;
  readonly encoding: string;
  readonly unverified?: boolean;
  readonly concurrency: number;
  readonly maxCost?: number;
  readonly report?: string;
  readonly restart?: boolean;
  readonly json?: boolean;
}

const say = (text: string) => console.error(printable(text));

export async function backtestFile(name: string, options: FileOptions): Promise<void> {
  const settings = loadSettings(process.env);
  if (options.maxCost !== undefined) assertCappable(settings.models);
  const report = options.report ?? `${path.parse(name).name}.backtest.html`;
  if (!/\.html?$/i.test(report)) throw new SetupError(`--report: the name must end in .html, and ${report} does not.`);

  const source = { file: name, encoding: options.encoding, columns: options.column ?? {} };
  const file = await openExport(source, options.unverified);
  say(
    `Columns: ${Object.entries(file.columns)
      .map(([field, column]) => `${field}="${column}"`)
      .join(', ')}`,
  );

  const kept = await openResults(report, await fingerprintOf(file, settings), file.total, options.restart);
  const stop = await tryRest(file, kept, options).finally(() => kept.close());

  const results = await ResultsFile.read(kept.path, file.total);
  const summary = summaryOf(file, results, { stop, priced: unpriced(settings.models).length === 0 });
  await writeReport(report, path.basename(name), summary, results);
  if (options.json) new Output().json(summary, 2);
  else new Output().lines(summaryLines(summary, report));
  if (options.json) say(`The report is in ${report}.`);
  if (summary.failed > 0 || (!summary.complete && stop !== 'cap')) process.exitCode = 1;
}

/** All that a result depends on, but for the shop's data. Keys and prices may change between sittings. */
async function fingerprintOf(file: ExportFile, settings: Settings): Promise<string> {
  const { models, knowledge, tickets, loop, plugins, shop } = settings;
  const ignored = { apiKey: undefined, price: undefined, requestsPerMinute: undefined };
  return digest([
    VERSION,
    file.digest,
    releaseFiles(settings),
    Object.entries(models).map(([tier, model]) => ({ tier, ...model, ...ignored })),
    knowledge.dir && (await readArticles(knowledge.dir)),
    [tickets, loop, plugins],
    Object.entries(shop).filter(([key]) => !/token|secret|key|password/i.test(key)),
  ]).slice(0, 12);
}

/** The fingerprint is part of the name, so that other results are neither mixed in nor written over. */
async function openResults(report: string, fingerprint: string, total: number, restart = false): Promise<ResultsFile> {
  const { dir, name } = path.parse(report);
  const own = path.join(dir, `${name}.${fingerprint}.jsonl`);
  try {
    if (restart) fs.rmSync(own, { force: true });
    const results = await ResultsFile.read(own, total);
    const isOther = (each: string) => each.startsWith(name) && /^\.[\da-f]{12}\.jsonl$/.test(each.slice(name.length));
    const other = !restart && !fs.existsSync(own) && fs.readdirSync(dir || '.').find(isOther);
    if (other) say(`Starting afresh: ${other} is for another input, release, model, shop or set of articles.`);
    if (results.done > 0) say(`Resuming: ${results.done} of ${total} tickets are in ${own}. --restart discards them.`);
    results.open();
    return results;
  } catch (error) {
    throw new SetupError(`Cannot keep results beside ${report}: ${messageOf(error)}`);
  }
}

async function tryRest(file: ExportFile, results: ResultsFile, options: FileOptions): Promise<Stop | undefined> {
  if (results.done === file.total) return undefined;
  const interruption = new AbortController();
  void stopRequested().then(() => interruption.abort());
  let trials: Promise<Stop | undefined> | undefined;
  await withApp(async (app, { models, harness, tickets }) => {
    const budget = new Budget(models, options.maxCost ?? Infinity, results.spent, (spent) => results.append({ spent }));
    app.get(Governor).use(budget);
    const { concurrency } = options;
    const parts = { trial: app.get(Trial), budget, results, concurrency, firstProbe: harness.breaker.firstProbe };
    trials = new Trials({
      ...parts,
      topicOf: topicFinder(tickets.autoSend.never),
      interrupted: interruption.signal,
    }).run(file);
    if ((await trials) === 'cap') say(`Stopped at --max-cost: the next call could cost ${budget.refused!.toFixed(4)}.`);
  }).catch((error: unknown) => {
    if (!interruption.signal.aborted) throw error;
  });
  return trials ?? 'interrupted';
}
