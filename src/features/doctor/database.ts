import { failure } from '../../connectors/check.js';
import { CallError } from '../../harness/result.js';
import type { BareSql } from '../../platform/database/database.js';
import { defaultDataDir } from '../../platform/database/embedded-postgres.js';
import { lookAt } from '../../platform/database/look.js';
import { writeObstacle } from '../../platform/database/writable.js';
import type { Environment } from '../../platform/settings/settings-file.js';
import { messageOf } from '../../platform/text.js';
import { checkDataDir } from './data-dir.js';
import { checkSchema } from './schema.js';
import { present, section, sentence, within } from './section.js';
import type { Diagnosis, Section } from './section.js';

const TIMEOUT_MS = 10_000;

const ADDRESS = 'Check that PostgreSQL runs, and the host and port in DATABASE_URL.';
const FORM =
  'Write it as postgres://user:password@host:5432/database, with any / ? # or @ in the password percent-encoded.';
const NOT_A_URL = failure('DATABASE_URL cannot be read as a URL.', FORM);
const DISK_FULL = failure(
  "The database's disk is full, so no ticket or decision can be stored.",
  'Free some space there, or enlarge it. Deskhand then goes on by itself.',
);

/** In words of our own: in a URL that is written wrongly, the driver takes parts of the password for names. */
const BY_CODE: Readonly<Record<string, Diagnosis>> = {
  ERR_INVALID_URL: NOT_A_URL,
  '28P01': failure('PostgreSQL refuses the user or the password.', `Check them in DATABASE_URL. ${FORM}`),
  '28000': failure(
    'PostgreSQL does not let this user in from here.',
    "Check the user in DATABASE_URL and the server's pg_hba.conf. If the server demands TLS, add ?sslmode=verify-full.",
  ),
  '3D000': failure(
    'The server has no database of the name in DATABASE_URL.',
    `Mend the name, or run CREATE DATABASE … OWNER … ENCODING 'UTF8'. "deskhand serve" creates only the tables.`,
  ),
  '42501': failure(
    'The user lacks a right to the database.',
    'Make the user in DATABASE_URL the owner of the database.',
  ),
  '53100': DISK_FULL,
  '53300': failure('PostgreSQL has no connection to spare.', 'Raise its max_connections, or end idle clients.'),
  '57P03': failure('PostgreSQL is starting or stopping.', 'Try again in a moment.'),
};

export function databaseSection({ DATABASE_URL: url, DESKHAND_DATA_DIR: dataDir }: Environment): Promise<Section> {
  return section('database', 'Database', () => {
    if (!url) return checkDataDir(dataDir || defaultDataDir(), inspect);
    return /^(\w+:)?\//.test(url) ? inspect(url).catch((error: unknown) => [explain(error)]) : [NOT_A_URL];
  });
}

async function diagnose(sql: BareSql): Promise<Diagnosis[]> {
  await sql.query('begin read only');
  return present([...(await checkSchema(sql)), (await writeObstacle(sql)) === 'disk_full' && DISK_FULL]);
}

const inspect = (url: string) => within(TIMEOUT_MS, (signal) => lookAt(url, signal, diagnose));

function explain(error: unknown): Diagnosis {
  if (error instanceof CallError) return failure(sentence(error.message), `${ADDRESS} A firewall may be in the way.`);
  if (error instanceof URIError) return NOT_A_URL;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  const known = BY_CODE[code];
  if (known) return known;
  const unreached = error instanceof AggregateError || syscall === 'connect' || syscall === 'getaddrinfo';
  if (unreached) return failure(`PostgreSQL cannot be reached (${code}).`, ADDRESS);
  return failure(`Cannot use PostgreSQL: ${messageOf(error)}`, 'Check DATABASE_URL: its password, port and sslmode.');
}
