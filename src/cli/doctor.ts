import { Command, InvalidArgumentError } from 'commander';
import { helpdeskSections, shopSection } from './doctor/connectors.js';
import { databaseSection } from './doctor/database.js';
import { knowledgeSection } from './doctor/knowledge.js';
import { modelSections } from './doctor/models.js';
import { notifierSections } from './doctor/notifiers.js';
import { orderSection } from './doctor/order.js';
import { releaseSection } from './doctor/release.js';
import { countOf, sectionText, summaryText } from './doctor/report.js';
import type { Section } from './doctor/section.js';
import { SettingsParts, settingsSection } from './doctor/settings.js';

interface Options {
  order?: string;
  json?: boolean;
}

export function doctorCommand(): Command {
  return new Command('doctor')
    .description('check the settings, database, models, helpdesks, shop, notifiers and knowledge, and change nothing')
    .option('--order <number>', 'also hold the shop against the contract, by reading this real order', orderNumber)
    .option('--json', 'print JSON')
    .action(doctor);
}

function orderNumber(typed: string): string {
  const number = typed.trim().replace(/^#\s*/, '');
  if (!number) throw new InvalidArgumentError("Give an order's number, as its customer sees it.");
  return number;
}

/** Starts every check. The sections are in the order in which they are shown. */
function start(order: string | undefined): Promise<Section>[] {
  const settings = new SettingsParts(process.env);
  const database = databaseSection(process.env);
  if (!settings.isReadable) return [settingsSection(settings), database];
  const others = [
    releaseSection(settings, process.env),
    database,
    ...modelSections(settings),
    ...helpdeskSections(settings),
    shopSection(settings),
    ...notifierSections(settings),
    knowledgeSection(settings),
    ...(order === undefined ? [] : [orderSection(settings, order)]),
  ];
  return [settingsSection(settings), ...others];
}

async function doctor({ order, json }: Options): Promise<void> {
  const sections: Section[] = [];
  for (const each of start(order)) {
    sections.push(await each);
    if (!json) console.log(sectionText(await each));
  }
  const [failures, warnings] = [countOf(sections, 'failure'), countOf(sections, 'warning')];
  const report = { ok: failures === 0, failures, warnings, sections };
  console.log(json ? JSON.stringify(report, null, 2) : summaryText(report));
  if (failures > 0) process.exitCode = 1;
}
