import type { INestApplicationContext } from '@nestjs/common';
import { Command } from 'commander';
import { narrowed, readTrace } from '../features/trace/read-trace.js';
import { inTicketTerms } from '../features/trace/replayed.js';
import { findTarget, ID_HELP } from '../features/trace/target.js';
import { Rehearsals } from '../graph/rehearsals.js';
import { Releases } from '../graph/releases.js';
import { SetupError } from '../platform/setup-error.js';
import { withServedApp } from './app/with-app.js';
import { report } from './replay/report.js';
import { Output } from './terminal/output.js';

/** As `diff` has them, so that a script cannot take a mistyped id for a difference. */
const EXIT = { same: 0, differs: 1, trouble: 2 };

interface Options {
  ownRelease?: boolean;
  json?: boolean;
}

export function replayCommand(): Command {
  return new Command('replay')
    .description(
      "run a ticket's last run again from its recorded results, change nothing, and show where it now differs",
    )
    .argument('<id>', ID_HELP)
    .option('--own-release', "use the workflows, policy, templates and prompts that the run had, not today's")
    .option('--json', 'print JSON')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.trouble))
    .action((id: string, options: Options) =>
      withServedApp((app) => replay(app, id, options)).catch((error: unknown) => {
        console.error(error instanceof SetupError ? error.message : error);
        process.exit(EXIT.trouble);
      }),
    );
}

async function replay(app: INestApplicationContext, id: string, { ownRelease, json }: Options): Promise<void> {
  const target = await findTarget(app, id);
  const { trace, redaction } = await readTrace(app, target);
  const run = narrowed(trace, target.runId).runs.at(-1);
  if (trace.ticket?.erasedAt) throw new SetupError('The ticket has been erased, so there is nothing to replay.');
  if (!run) throw new SetupError(`The trace ${target.traceId} has no run to replay.`);

  const releases = app.get(Releases);
  const release = ownRelease ? await releases.get(run.releaseId) : releases.fromFiles;
  const replayed = inTicketTerms(await app.get(Rehearsals).compare(run.id, release), redaction);
  const output = new Output();
  if (json) output.json({ runId: run.id, recordedOn: run.releaseId, replayedOn: release.id, ...replayed }, 2);
  else output.lines(report(run, release.id, replayed));
  process.exitCode = replayed.same ? EXIT.same : EXIT.differs;
}
