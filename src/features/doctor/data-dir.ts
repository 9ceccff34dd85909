import fs from 'node:fs';
import path from 'node:path';
import { failure, ok, warning } from '../../connectors/check.js';
import { EmbeddedPostgres } from '../../platform/database/embedded-postgres.js';
import { choosePrograms, machineFolders } from '../../platform/database/postgres-programs.js';
import { IS_ROOT, NOBODY } from '../../platform/database/server-user.js';
import { messageOf } from '../../platform/text.js';
import { failuresOf, skipped, type Diagnosis } from './section.js';

const ELSEWHERE = 'or set DESKHAND_DATA_DIR to another folder';
/** PostgreSQL's log grows by 16 MiB at a time, and the server stops when it cannot. */
const LEAST_FREE_BYTES = 16 * 1024 * 1024;

/** Deskhand's own PostgreSQL. It is inspected if it runs, and is neither created nor started. */
export async function checkDataDir(dir: string, inspect: (url: string) => Promise<Diagnosis[]>): Promise<Diagnosis[]> {
  const dataDir = path.resolve(dir);
  try {
    const found = EmbeddedPostgres.peek(dataDir);
    const running = found?.url && (await inspect(found.url).catch(unlessStale));
    if (running) return [ok(`Deskhand's own PostgreSQL is running in ${dataDir}.`), ...running, ...checkSpace(dataDir)];
    const state = found
      ? skipped(`The database in ${dataDir} is stopped, so its tables are not checked. "deskhand serve" starts it.`)
      : ok(`There is no DATABASE_URL and no database yet. "deskhand serve" will create one in ${dataDir}.`);
    const obstacles = [...checkFolder(dataDir), ...checkSpace(dataDir)];
    return [...(obstacles.length > 0 ? obstacles : [state]), ...checkPrograms(dataDir, found?.major)];
  } catch (error) {
    const remedy = `Run this as the user that runs "deskhand serve", and read ${path.join(dataDir, 'postgres.log')}.`;
    return [failure(`Cannot use the database in ${dataDir}: ${messageOf(error)}`, remedy)];
  }
}

/** A killed server leaves its lock file behind, and another process may have its id by now. */
function unlessStale(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== 'ECONNREFUSED') throw error;
}

function checkFolder(dataDir: string): Diagnosis[] {
  const existing = withParents(dataDir).filter((dir) => fs.existsSync(dir));
  const nearest = existing[0]!;
  if (!fs.statSync(nearest).isDirectory()) return [failure(`${nearest} is not a folder.`, `Move it, ${ELSEWHERE}.`)];
  try {
    fs.accessSync(nearest, fs.constants.W_OK | fs.constants.X_OK);
  } catch {
    return [failure(`This user cannot write in ${nearest}.`, `Give it the right, ${ELSEWHERE}.`)];
  }
  return (IS_ROOT ? existing : [])
    .filter((dir) => !serverMayEnter(fs.statSync(dir)))
    .map((dir) =>
      failure(
        `Under root PostgreSQL runs as uid ${NOBODY}, which cannot enter ${dir}.`,
        'Set DESKHAND_DATA_DIR to a folder that it can reach, such as /var/lib/deskhand.',
      ),
    );
}

function checkSpace(dataDir: string): Diagnosis[] {
  const { bavail, bsize } = fs.statfsSync(withParents(dataDir).find((dir) => fs.existsSync(dir))!);
  if (bavail * bsize >= LEAST_FREE_BYTES) return [];
  return [failure(`The disk of ${dataDir} has under 16 MiB free.`, 'Free some space there, or enlarge it.')];
}

const withParents = (dir: string): string[] => [
  dir,
  ...(path.dirname(dir) === dir ? [] : withParents(path.dirname(dir))),
];

const serverMayEnter = ({ uid, gid, mode }: fs.Stats) =>
  (mode & (uid === NOBODY ? 0o100 : gid === NOBODY ? 0o010 : 0o001)) > 0;

function checkPrograms(dataDir: string, major?: number): Diagnosis[] {
  try {
    const { folder, version, packaged } = choosePrograms(machineFolders(), dataDir, major);
    if (!packaged) return [ok(`The programs of PostgreSQL ${version} are in ${folder}.`)];
    const finding = `The only programs are those of the @embedded-postgres package, which are fit only for a trial.`;
    return [warning(finding, `Install PostgreSQL${major ? ` ${major}` : ''}, or set DATABASE_URL.`)];
  } catch (error) {
    return failuresOf(error, 'Deskhand looks for initdb and postgres in /usr/lib/postgresql and on the PATH.');
  }
}
