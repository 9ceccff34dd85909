import { Command } from 'commander';
import { usageIn } from '../harness/model/usage.js';
import type { ModelUsage } from '../harness/model/usage.js';
import { describeAction } from '../orders/order-action.js';
import { unpublishedIn } from '../workflow/config-dir/unpublished.js';
import { Trial } from '../workflow/trial.js';
import type { TrialResult } from '../workflow/trial.js';
import { withApp } from './app/with-app.js';
import { Output } from './terminal/output.js';
import { labelled } from './terminal/text.js';

interface Options {
  email?: string;
  name?: string;
  phone?: string;
  customerId?: string;
  subject?: string;
  unverified?: boolean;
  json?: boolean;
}

export function tryCommand(): Command {
  return new Command('try')
    .description('show what Deskhand would do with one message, and change nothing')
    .argument('<text>', "the customer's message")
    .option('--email <address>', "the requester's e-mail address")
    .option('--phone <number>', "the requester's phone number")
    .option('--customer-id <id>', "the shop's id for the requester")
    .option('--name <name>', "the requester's name")
    .option('--subject <text>', "the ticket's subject")
    .option('--unverified', 'as from a requester whom the helpdesk does not vouch for')
    .option('--json', 'print JSON')
    .action((text: string, { subject, unverified, json, ...who }: Options) =>
      withApp(async (app, settings) => {
        const { events, ...found } = await app
          .get(Trial)
          .run({ text, subject, requester: { ...who, verified: !unverified } });
        const result = { ...found, usage: usageIn(events) };
        if (json) new Output().json(result, 2);
        else new Output().lines(report(result));
        const unpublished = await unpublishedIn(app, settings);
        if (unpublished)
          console.error(`\nThis trial used configDir, and a real ticket may go otherwise. ${unpublished}`);
      }),
    );
}

function report(result: Omit<TrialResult, 'events'> & { usage: ModelUsage }): string[] {
  const { language, intents, orderNumbers, review, handOff, usage } = result;
  const rows: [string, readonly string[]][] = [
    ['Language', [language]],
    ['Intents', [intents.join(', ')]],
    ['Orders', orderNumbers],
    ['Rules', review?.rules ?? []],
    ['Facts', review?.facts.map(({ name, value, source }) => `${name}: ${value} (from ${source})`) ?? []],
    ['Actions', review?.actions.map(describeAction) ?? []],
    ['Hand-off', handOff ? [`${handOff.reason}: ${handOff.summary}`] : []],
    ['Warnings', review?.warnings ?? []],
    ['Model', usage.calls > 0 ? [`${usage.calls} calls, ${usage.inputTokens + usage.outputTokens} tokens`] : []],
    ['Draft', review ? [review.draft] : []],
  ];
  const filled = rows.map(([label, values]) => [label, [values.join('\n') || 'none']] as const);
  return labelled(filled, 10);
}
