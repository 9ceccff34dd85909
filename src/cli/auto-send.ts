import { Command, InvalidArgumentError } from 'commander';
import { COMMAND_LINE } from '../accounts/names.js';
import { AutomationReport } from '../features/auto-send/automation-report.js';
import { ERROR_RATES, TrackRecords } from '../features/auto-send/track-records.js';
import { printable } from '../platform/wording.js';
import { withServedApp } from './app/with-app.js';

export function autoSendCommand(): Command {
  const command = new Command('auto-send')
    .description("show each kind's progress toward sending by itself")
    .action(show);
  command
    .command('on')
    .description('let the kinds that have earned it send by themselves')
    .argument('<rate>', 'the rate of edits and rejections that you accept, such as 5%', rateOf)
    .action(flip);
  command
    .command('off')
    .description('stop it on every worker')
    .action(() => flip(null));
  return command;
}

function flip(rate: number | null): Promise<void> {
  return withServedApp(async (app) => {
    await app.get(TrackRecords).setSwitch(rate, COMMAND_LINE);
    console.log(headline(await app.get(TrackRecords).readSwitch()));
  });
}

function show(): Promise<void> {
  return withServedApp(async (app) => {
    const progress = await app.get(AutomationReport).progress();
    console.log(headline(progress));
    for (const { name, language, reviews, faults, cleanToGo, stalled } of progress.kinds) {
      const earned = stalled ? 'earned, but held by a review that has waited for a day' : 'earned';
      const state = cleanToGo === 0 ? earned : `${cleanToGo} clean reviews to go`;
      console.log(printable(`${name} (${language}): ${faults} of ${reviews} edited or rejected; ${state}`));
    }
    for (const { name, language, changed } of progress.restarted) {
      const what = changed === 'article' ? 'its article' : 'a model or its part of the release';
      console.log(printable(`${name} (${language}): starts from nothing, since ${what} has changed`));
    }
  });
}

const percent = (rate: number) => `${+(rate * 100).toFixed(2)}%`;
const headline = ({ enabled, errorRate }: { enabled: boolean; errorRate: number }) =>
  `Auto-send is ${enabled ? 'on' : 'off'}. The accepted error rate is ${percent(errorRate)}.`;

/** The sign is needed, since 0.1 could mean either. */
function rateOf(typed: string): number {
  const rate = Number(/^([\d.]+) ?%$/.exec(typed)?.[1]) / 100;
  if (rate >= ERROR_RATES.minimum && rate <= ERROR_RATES.maximum) return rate;
  throw new InvalidArgumentError(
    `Give from ${percent(ERROR_RATES.minimum)} to ${percent(ERROR_RATES.maximum)}, with the % sign.`,
  );
}
