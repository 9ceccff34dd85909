import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import { DataSource, type QueryRunner } from 'typeorm';
import { runPrepared, type Prepared } from './prepared.js';

type Statement = string | Prepared;

export interface Sql {
  /** The rows that a statement selects or returns, with `snake_case` columns as `camelCase` keys. */
  query<Row = unknown>(statement: Statement, parameters?: unknown[]): Promise<Row[]>;
}

export interface Transaction extends Sql {
  /** For what must not happen if the transaction rolls back, such as waking a worker. */
  afterCommit(effect: () => void): void;
}

/** Plain SQL on TypeORM's pool. Locks and fences are the point of most statements, so they are written out. */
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

  /** Inside `work`, use only `tx`: asking the pool for a second connection hangs once the pool is full. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const effects: (() => void)[] = [];
    const result = await this.source.transaction(({ queryRunner }) =>
      work({
        query: (statement, parameters) => rowsOf(queryRunner!, statement, parameters),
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
