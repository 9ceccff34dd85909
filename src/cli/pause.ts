import { Argument, Command } from 'commander';
import { COMMAND_LINE } from '../accounts/names.js';
import { Pauses } from '../harness/ledger/pauses.js';
import { CHANNELS } from '../tickets/channels.js';
import { withServedApp } from './app/with-app.js';

export function pauseCommand(): Command {
  return new Command('pause')
    .description(
      'hold every write to the shop (actions) or the helpdesk (replies); with no argument, show what is held',
    )
    .addArgument(new Argument('[what...]').choices(CHANNELS))
    .action((channels: string[]) => flip(channels, (pauses, channel) => pauses.pause(channel, COMMAND_LINE)));
}

export function unpauseCommand(): Command {
  return new Command('unpause')
    .description('let held writes go on')
    .addArgument(new Argument('<what...>').choices(CHANNELS))
    .action((channels: string[]) => flip(channels, (pauses, channel) => pauses.unpause(channel, COMMAND_LINE)));
}

function flip(channels: string[], change: (pauses: Pauses, channel: string) => Promise<void>): Promise<void> {
  return withServedApp(async (app) => {
    const pauses = app.get(Pauses);
    for (const channel of channels) await change(pauses, channel);
    const held = await pauses.list();
    for (const channel of CHANNELS) {
      const pause = held.find((entry) => entry.channel === channel);
      console.log(`${channel}: ${pause ? `paused since ${pause.pausedAt.toISOString()}` : 'running'}`);
    }
  });
}
