import fs from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { COMMAND_LINE } from '../accounts/names.js';
import { ReleaseReport } from '../features/rollout/release-report.js';
import { mermaidOf } from '../graph/mermaid.js';
import { newKey, readKey } from '../graph/release-signature.js';
import { Publisher, type Place } from '../graph/release/publisher.js';
import { shortId } from '../graph/release/rollout-row.js';
import { readTextFile } from '../platform/settings/settings-file.js';
import { SetupError } from '../platform/setup-error.js';
import { messageOf } from '../platform/text.js';
import { unpublishedIn } from '../workflow/config-dir/unpublished.js';
import { withServedApp } from './app/with-app.js';
import { checkFolder } from './workflow/folder.js';
import { describeReleases } from './workflow/status.js';

const DIR = ['[dir]', 'a folder laid out like config/; by default configDir'] as const;

export function workflowCommand(): Command {
  const command = new Command('workflow').description(
    'check, draw and publish the workflows, policy, templates and tools',
  );
  command
    .command('check')
    .description('compile the files, and name each mistake with its file and line')
    .argument(...DIR)
    .action(async (dir?: string) => {
      const { release, own, remarks } = await checkFolder(dir);
      for (const remark of remarks) console.log(remark);
      console.log(
        `Release ${shortId(release.id)} compiles, ${own.length > 0 ? `with ${own.join(', ')}` : 'from the built-in files alone'}.`,
      );
    });
  command
    .command('show')
    .description('print the workflow as a Mermaid flowchart')
    .argument(...DIR)
    .action(async (dir?: string) => console.log(mermaidOf((await checkFolder(dir)).outlines)));
  command
    .command('keygen')
    .description('make a key to sign releases with')
    .argument('<file>', 'where the private key goes')
    .action(keygen);
  command
    .command('publish')
    .description('sign the files, and have new tickets start on them with no restart')
    .argument(...DIR)
    .addOption(new Option('--key <file>', 'the private key').env('DESKHAND_SIGNING_KEY_FILE').makeOptionMandatory())
    .option('--canary <percent>', 'only for this share of the tickets, until it is promoted', shareOf(99))
    .addOption(
      new Option('--light <percent>', 'only for this share, and only while the SLO breaker throttles or degrades')
        .argParser(shareOf(100))
        .conflicts('canary'),
    )
    .action(publish);
  command
    .command('promote')
    .description('make the canary the current release')
    .action(() => change((publisher) => publisher.promote(COMMAND_LINE)));
  command
    .command('rollback')
    .description('end the canary; or, with none, go back to the release before the current one')
    .option('--light', 'withdraw the lighter release instead')
    .action((options: { light?: boolean }) => change((publisher) => publisher.rollBack(COMMAND_LINE, options)));
  command
    .command('status')
    .description('show what is published, and a canary beside the current release')
    .action(() => change(() => Promise.resolve()));
  return command;
}

async function publish(
  dir: string | undefined,
  { key, canary, light }: { key: string; canary?: number; light?: number },
) {
  const privateKey = readKey(readTextFile(key), key);
  const { release, remarks } = await checkFolder(dir);
  for (const remark of remarks) console.log(remark);
  const place: Place = canary
    ? { as: 'canary', share: canary }
    : light
      ? { as: 'light', share: light }
      : { as: 'current' };
  await change((publisher) => publisher.publish(release.files, privateKey, place, COMMAND_LINE));
}

function change(step: (publisher: Publisher) => Promise<unknown>): Promise<void> {
  return withServedApp(async (app, settings) => {
    await step(app.get(Publisher));
    console.log(describeReleases(await app.get(ReleaseReport).view()));
    const unpublished = await unpublishedIn(app, settings);
    if (unpublished) console.log(`\n${unpublished}`);
  });
}

function keygen(file: string): void {
  const { pem, publicKey } = newKey();
  try {
    fs.writeFileSync(file, pem, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    throw new SetupError(fs.existsSync(file) ? `${file} exists already, and is left as it is.` : messageOf(error));
  }
  console.log(`Wrote ${file}. Keep it off the servers. Add this to their settings, and restart them once:\n`);
  console.log(`releases:\n  publicKeys: ['${publicKey}']`);
}

/** Whole numbers only, so that 0.1 is not taken for a tenth of a percent by someone who means a tenth. */
const shareOf = (most: number) => (typed: string) => {
  const percent = Number(/^(\d+) ?%?$/.exec(typed)?.[1]);
  if (percent >= 1 && percent <= most) return percent / 100;
  throw new InvalidArgumentError(`Give a whole percentage from 1 to ${most}, such as 10.`);
};
