import { DataSource } from 'typeorm';
import { describe, expect, it } from 'vitest';
import { Pause } from '../../src/harness/ledger/pauses.js';
import { Database } from '../../src/platform/database/database.js';
import { PayloadRow } from '../../src/platform/journal/journal-rows.js';
import { storable } from '../../src/platform/text.js';
import { createEngine } from '../support/engine.js';
import { World } from '../support/world.js';

const COLUMNS = `
  select relname || '.' || attname || ' ' || format_type(atttypid, null)
    || case when attnotnull then '' else ' null' end
    || case when attnum = any(conkey) then ' key' else '' end as line
  from pg_class t join pg_attribute on attrelid = t.oid and attnum > 0 and not attisdropped
    left join pg_constraint on conrelid = t.oid and contype = 'p'
  where relnamespace = current_schema()::regnamespace and relkind = 'r' and relname <> 'migrations'`;
/** TypeORM wants a key for a table that has none. */
const PRETENDED_KEY = 'slo_samples.at';

describe('the entities', () => {
  it('that the service registers are the migrated schema: each table, column, type, null and key', async () => {
    const { app } = (await World.start()).service;
    const { entityMetadatas, driver } = app.get(DataSource);
    const declared = entityMetadatas.flatMap(({ tableName, columns }) =>
      columns.map((column) => {
        const name = `${tableName}.${column.databaseName}`;
        const type = driver.normalizeType(column) + (column.isArray ? '[]' : '');
        const isKey = column.isPrimary && name !== PRETENDED_KEY;
        return `${name} ${type}${column.isNullable ? ' null' : ''}${isKey ? ' key' : ''}`;
      }),
    );
    const migrated = await app.get(Database).query<{ line: string }>(COLUMNS);
    expect(declared).toContain('tickets.external_id text');
    expect(declared.toSorted()).toEqual(migrated.map(({ line }) => line).toSorted());
  });
});

describe('a repository', () => {
  it('is part of the transaction that it came from', async () => {
    const database = (await createEngine()).app.get(Database);
    const work = database.transaction(async (tx) => {
      await tx.table(Pause).insert({ channel: 'hose', pausedBy: 'robot' });
      throw new Error(`${(await tx.query('select from pauses')).length} seen`);
    });
    await expect(work).rejects.toThrow('1 seen');
    expect(await database.table(Pause).count()).toBe(0);
  });

  it('stores JSON that holds what PostgreSQL would refuse', async () => {
    const payloads = (await createEngine()).app.get(Database).table(PayloadRow);
    const body = { text: 'a\u0000b\ud800' };
    await payloads.insert({ id: crypto.randomUUID(), traceId: 'trace', key: 'seed', body });
    expect(await payloads.find()).toMatchObject([{ body: { text: storable(body.text) } }]);
  });
});
