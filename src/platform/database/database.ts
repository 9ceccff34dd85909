import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import { DataSource, type ObjectLiteral, type QueryRunner, type Repository } from 'typeorm';
import { runPrepared, type Prepared } from './prepared.js';

type Statement = string | Prepared;

export interface Sql {
  /** The rows that a statement selects or returns, with `snake_case` columns as `camelCase` keys. */
  query<Row = unknown>(statement: Statement, parameters?: unknown[]): Promise<Row[]>;
  /** For ordinary reads and writes. In a transaction, they are part of it. */
  table<Row extends ObjectLiteral>(entity: new () => Row): Repository<Row>;
}

/** A connection with no entities behind it. */
export type BareSql = Pick<Sql, 'query'>;

export interface Transaction extends Sql {
  /** For what must not happen if the transaction rolls back, such as waking a worker. */
  afterCommit(effect: () => void): void;
}

/** Repositories and plain SQL on one pool. What is fenced, batched, a report or run for every ticket is written out. */
@Injectable()
export class Database implements Sql {
  constructor(private readonly source: DataSource) {}

  async query<Row = unknown>(statement: Statement, parameters?: unknown[]): Promise<Row[]> {
    const runner = this.source.createQueryRunner();
    try {
      return await rowsOf<Row>(runner, statement, parameters);
    } finally {
      await runner.release();
    }
  }

  table<Row extends ObjectLiteral>(entity: new () => Row): Repository<Row> {
    return this.source.getRepository(entity);
  }

  /** Inside `work`, use only `tx`: asking the pool for a second connection hangs once the pool is full. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const effects: (() => void)[] = [];
    const result = await this.source.transaction((manager) =>
      work({
        query: (statement, parameters) => rowsOf(manager.queryRunner!, statement, parameters),
        table: (entity) => manager.getRepository(entity),
        afterCommit: (effect) => effects.push(effect),
      }),
    );
    for (const effect of effects) effect();
    return result;
  }
}

async function rowsOf<Row>(runner: QueryRunner, statement: Statement, values?: unknown[]): Promise<Row[]> {
  // A runner goes on handing out its connection when that is back in the pool, and someone else's.
  if (runner.isReleased) throw new Error('the connection has been lost or given back');
  const client = (await runner.connect()) as PoolClient;
  const { rows, fields } = await (typeof statement === 'string'
    ? client.query<unknown[]>({ text: statement, values, rowMode: 'array' })
    : runPrepared(client, statement, values));
  const keys = rows.length > 0 ? fields.map(({ name }) => camelCase(name)) : [];
  return rows.map((columns) => {
    const row: Record<string, unknown> = {};
    keys.forEach((key, place) => (row[key] = columns[place]));
    return row as Row;
  });
}

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
