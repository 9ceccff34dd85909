import pg from 'pg';
import { ok, warning } from '../../connectors/check.js';
import { readRollout, shortId } from '../../graph/release/rollout-row.js';
import type { Releases } from '../../graph/releases.js';
import type { BareSql } from '../../platform/database/database.js';
import { defaultDataDir, EmbeddedPostgres } from '../../platform/database/embedded-postgres.js';
import { lookAt } from '../../platform/database/look.js';
import type { Environment } from '../../platform/settings/settings-file.js';
import { SetupError } from '../../platform/setup-error.js';
import { unpublished } from '../../workflow/config-dir/unpublished.js';
import { skipped, within } from './section.js';
import type { Diagnosis } from './section.js';

const TIMEOUT_MS = 10_000;
const NO_TABLE = '42P01';

const UNREAD = skipped(
  'The database was not read, so a published release may stand in place of these files. "deskhand workflow status" tells.',
);

interface Installation {
  readonly releases: Releases;
  readonly publicKeys: readonly string[];
  readonly configDir?: string;
}

/** Which published release a process with these settings takes up, and what it leaves out of `configDir`. */
export async function checkPublished(installation: Installation, environment: Environment): Promise<Diagnosis[]> {
  const unread = installation.publicKeys.length === 0 ? [] : [UNREAD];
  try {
    const url =
      environment.DATABASE_URL || EmbeddedPostgres.peek(environment.DESKHAND_DATA_DIR || defaultDataDir())?.url;
    if (!url) return unread;
    return await within(TIMEOUT_MS, (signal) => lookAt(url, signal, (sql) => compare(sql, installation)));
  } catch (error) {
    // The database's own section says what is wrong with it.
    return error instanceof pg.DatabaseError && error.code === NO_TABLE ? [] : unread;
  }
}

async function compare(sql: BareSql, { releases, publicKeys, configDir }: Installation): Promise<Diagnosis[]> {
  const { published, canary } = await readRollout(sql);
  const refused: Diagnosis[] = [];
  for (const id of published.toReversed()) {
    try {
      const current = await releases.verified(sql, id, publicKeys);
      const left = configDir ? unpublished(configDir, current, canary?.id) : undefined;
      const inForce = `New tickets start on the published release ${shortId(id)}.`;
      return [...refused, left ? warning(left.finding, left.remedy) : ok(inForce)];
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      const finding = `The published release ${shortId(id)} is refused: ${error.message}`;
      refused.push(warning(finding, 'Publish it again, or run "deskhand workflow rollback".'));
    }
  }
  return refused;
}
