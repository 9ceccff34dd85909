import { helpdeskSections, shopSection } from './connectors.js';
import { databaseSection } from './database.js';
import { knowledgeSection } from './knowledge.js';
import { modelSections } from './models.js';
import { notifierSections } from './notifiers.js';
import { orderSection } from './order.js';
import { releaseSection } from './release.js';
import type { Section } from './section.js';
import { settingsSection, type SettingsParts } from './settings.js';

/** Starts every check. The sections are in the order in which they are shown. */
export function examine(settings: SettingsParts, order?: string): Promise<Section>[] {
  const database = databaseSection(settings.environment);
  if (!settings.isReadable) return [settingsSection(settings), database];
  const others = [
    releaseSection(settings),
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
