import { DEFAULT_SCHEMA as QUEUE_SCHEMA } from 'bullmq';
import { migrations } from '../../../migrations/index.js';
import { failure, ok, warning } from '../../connectors/check.js';
import type { BareSql } from '../../platform/database/database.js';
import { OLDEST_MAJOR } from '../../platform/database/postgres-programs.js';
import { counted, listed } from '../../platform/wording.js';
import { present } from './section.js';
import type { Diagnosis } from './section.js';

interface Server {
  major: number;
  encoding: string;
  /** The names are quoted, for use in a statement. */
  database: string;
  user: string;
  schema: string | null;
  readOnly: boolean;
  createsSchemas: boolean;
  createsTables: boolean | null;
}

const SERVER = `
  select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding,
    quote_ident(current_database()) as database, quote_ident(current_user) as "user",
    quote_ident(current_schema()) as schema,
    pg_is_in_recovery() or current_setting('default_transaction_read_only')::boolean as "readOnly",
    has_database_privilege(current_database(), 'create') as "createsSchemas",
    has_schema_privilege(current_schema(), 'create') as "createsTables"`;

interface Table {
  name: string;
  owner: string;
  ofQueue: boolean;
  owned: boolean;
  usable: boolean;
}

/** Other applications may share the schema. Ours are the tables with the same owner as the list of migrations. */
const TABLES = `
  select relname as name, quote_ident(pg_get_userbyid(relowner)) as owner, nspname = $1 as "ofQueue",
    pg_has_role(relowner, 'usage') as owned,
    (select bool_and(has_table_privilege(c.oid, needed)) from unnest('{select,insert,update,delete}'::text[]) needed) as usable
  from pg_class c join pg_namespace n on n.oid = relnamespace
  where relkind = 'r' and (nspname = $1 or (relnamespace, relowner) =
    (select relnamespace, relowner from pg_class where oid = to_regclass('migrations')))
  order by "ofQueue", name`;

/** What `serve` needs of a database, found out from the catalogue alone. */
export async function checkSchema(sql: BareSql): Promise<Diagnosis[]> {
  const server = (await sql.query<Server>(SERVER))[0]!;
  const tables = await sql.query<Table>(TABLES, [QUEUE_SCHEMA]);
  const list = tables.find(({ name, ofQueue }) => name === 'migrations' && !ofQueue);
  if (list && !list.usable) return [...checkServer(server), ...checkRights(server, tables, false)];

  const rows = list ? await sql.query<{ name: string }>('select name from migrations') : [];
  const applied = rows.map(({ name }) => name);
  const known = migrations.map(({ name }) => name);
  const pending = known.filter((name) => !applied.includes(name));
  const unknown = applied.filter((name) => !known.includes(name));
  return [
    ...checkServer(server),
    ...checkRights(server, tables, pending.length > 0),
    checkMigrations(pending, unknown),
  ];
}

function checkServer({ major, encoding, database, user, readOnly }: Server): Diagnosis[] {
  return present([
    major >= OLDEST_MAJOR
      ? ok(`PostgreSQL ${major} answers: database ${database}, user ${user}.`)
      : failure(`The server is PostgreSQL ${major}.`, `Use PostgreSQL ${OLDEST_MAJOR} or newer.`),
    encoding !== 'UTF8' &&
      failure(
        `The database's encoding is ${encoding}, and customers' text needs UTF8.`,
        "Use a database made with CREATE DATABASE … ENCODING 'UTF8' TEMPLATE template0.",
      ),
    readOnly &&
      failure(
        'The database is read-only.',
        'Point DATABASE_URL at the primary server, and see that default_transaction_read_only is off.',
      ),
  ]);
}

/** The queue creates its schema and alters a table of its own at every start, so it always needs those rights. */
function checkRights(server: Server, tables: Table[], migrating: boolean): Diagnosis[] {
  const { user, database } = server;
  const schema = server.schema ?? 'public';
  const barred = tables.filter(({ usable, owned, ofQueue }) => !usable || (!owned && (ofQueue || migrating)));
  const [owner, names] = [barred[0]?.owner, barred.map(({ name }) => name)];
  const problems = present([
    !server.createsSchemas &&
      failure(`${user} may not create the queue's schema.`, `GRANT CREATE ON DATABASE ${database} TO ${user};`),
    migrating &&
      !server.createsTables &&
      failure(`${user} may not create tables in ${schema}.`, `GRANT USAGE, CREATE ON SCHEMA ${schema} TO ${user};`),
    owner !== undefined &&
      failure(
        `${user} lacks rights to the tables ${listed(names, 3)}.`,
        owner === user
          ? `GRANT ALL ON ALL TABLES IN SCHEMA ${barred[0]!.ofQueue ? QUEUE_SCHEMA : schema} TO ${user};`
          : `Connect as their owner, ${owner}, or make ${user} their owner.`,
      ),
  ]);
  return problems.length > 0 ? problems : [ok('The user has the rights that Deskhand needs.')];
}

function checkMigrations(pending: string[], unknown: string[]): Diagnosis {
  if (unknown.length > 0) {
    return failure(
      `The database is from a newer Deskhand, or from another application: it has the migration ${listed(unknown, 1)}.`,
      'Upgrade Deskhand, or give this release a database of its own.',
    );
  }
  if (pending.length === 0) return ok('The tables are up to date.');
  if (pending.length === migrations.length)
    return ok('It has no tables of Deskhand\'s yet. "deskhand serve" will create them.');
  return warning(
    `It lacks ${counted(pending.length, 'migration')}: ${listed(pending)}.`,
    'Take a backup, then run "deskhand serve", which migrates as it starts.',
  );
}
