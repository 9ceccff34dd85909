import fs from 'node:fs';
import { Command } from 'commander';
import { evaluateDay } from '../features/eval/day/day.js';
import { evaluateDrafts } from '../features/eval/drafts.js';
import type { Bench, Evaluation } from '../features/eval/evaluation.js';
import { evaluateIntents } from '../features/eval/intents.js';
import { evaluateSearch } from '../features/eval/search.js';
import { SetupError } from '../platform/setup-error.js';
import { messageOf } from '../platform/text.js';
import { IntakeTrial } from '../workflow/intake-trial.js';
import { openOffline } from './app/offline.js';
import { withApp } from './app/with-app.js';
import { openStaged } from './eval/staged-app.js';

const onRow: Bench['onRow'] = (place, total) => process.stderr.isTTY && process.stderr.write(`${place} of ${total}\r`);
const OFFLINE: Bench = { open: async (work) => work(await openOffline(process.env, [IntakeTrial])), onRow };

export function evalCommand(): Command {
  const command = new Command('eval').description('measure Deskhand on your own examples, and change nothing');
  const add = (name: string, description: string) =>
    command.command(name).description(description).option('--json', 'print JSON');

  add('intents', 'score the main intent on labelled messages')
    .argument('<file...>', 'JSON Lines, each with a text and its label (an intent)')
    .action(async (files: string[], options: Options) => print(await evaluateIntents(files, OFFLINE), options));

  add('search', 'score the search on questions whose articles are known')
    .argument('<dir>', 'queries.jsonl, with articles.jsonl or with Markdown and HTML articles')
    .action(async (dir: string, options: Options) => print(await evaluateSearch(dir, OFFLINE), options));

  add('drafts', 'take messages as far as the review, with your shop and models, and score the drafts')
    .argument('<file>', 'JSON Lines, each with a text and, if its orders matter, an email')
    .action(async (file: string, options: Options) =>
      print(await evaluateDrafts(file, { open: withApp, onRow }), options),
    );

  add('day', 'play a day of tickets against a shop in memory, and grade what comes of each')
    .argument('<dir>', 'tickets.jsonl, with products.jsonl and help/')
    .option('--out <file>', "write each ticket's grade, actions and reply as JSON Lines")
    .action(async (dir: string, { out, ...options }: Options & { out?: string }) => {
      // A file that cannot be written is found out before the model is paid.
      if (out) write(out, '', 'a');
      const evaluation = await evaluateDay(dir, { open: (stage) => openStaged(stage, process.env), onRow });
      print(evaluation, options);
      if (out) write(out, evaluation.results.map((result) => `${JSON.stringify(result)}\n`).join(''), 'w');
    });
  return command;
}

function write(file: string, text: string, flag: 'a' | 'w'): void {
  try {
    fs.writeFileSync(file, text, { flag });
  } catch (error) {
    throw new SetupError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

interface Options {
  json?: boolean;
}

function print({ figures, report }: Evaluation, { json }: Options): void {
  if (process.stderr.isTTY) process.stderr.clearLine(0);
  console.log(json ? JSON.stringify(figures, null, 2) : report);
  const { calls, failedCalls } = figures.usage;
  if (failedCalls > 0) console.error(`${failedCalls} of ${calls} model calls failed, and the rules stood in.`);
}
