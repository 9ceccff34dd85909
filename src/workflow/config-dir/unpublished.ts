import type { INestApplicationContext } from '@nestjs/common';
import { shortId } from '../../graph/release/rollout-row.js';
import { Rollout } from '../../graph/release/rollout.js';
import type { Published } from '../../graph/releases.js';
import { Database } from '../../platform/database/database.js';
import { digest } from '../../platform/json.js';
import { BENEATH } from '../../platform/settings/overlay.js';
import { listed } from '../../platform/wording.js';
import { releaseFiles } from './release-files.js';

export interface Unpublished {
  readonly finding: string;
  readonly remedy: string;
}

/** What new tickets do not get of `configDir` while `current` is published, if anything. */
export function unpublished(configDir: string, current: Published, canaryId?: string): Unpublished | undefined {
  const own = releaseFiles({ configDir });
  const names = Object.keys({ ...own, ...current.files }).filter((name) => own[name] !== current.files[name]);
  if (names.length === 0) return undefined;
  // What lies beneath a file comes and goes with it, and is worth naming only where an upgrade has changed it.
  const named = names.filter((name) => !name.startsWith(BENEATH) || !names.includes(name.slice(BENEATH.length)));
  const finding =
    `New tickets start on the published release ${shortId(current.id)}, not on ${configDir}. ` +
    `The two differ in ${listed(named.toSorted(), 20)}.`;
  if (digest(own) === canaryId) {
    return { finding, remedy: 'These files are the canary. "deskhand workflow promote" gives them all tickets.' };
  }
  if (current.unsigned) {
    const remedy =
      'The release was published in the dashboard. Make the same change there, ' +
      'or run "deskhand workflow rollback" until these files are in force; a restart does not do it.';
    return { finding, remedy };
  }
  const remedy =
    'To put these files in force, run "deskhand workflow publish --key FILE"; a restart does not. ' +
    'If the release is the newer, bring the folder up to date.';
  return { finding, remedy };
}

/** The same in one text, for the release that the application takes up. */
export async function unpublishedIn(
  app: INestApplicationContext,
  { configDir }: { configDir?: string },
): Promise<string | undefined> {
  if (!configDir) return undefined;
  const rollout = app.get(Rollout);
  await rollout.currentNow(app.get(Database));
  const { current, canary } = rollout.inForce;
  const found = current && unpublished(configDir, current, canary?.id);
  return found && `${found.finding} ${found.remedy}`;
}
