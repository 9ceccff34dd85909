import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import { DataSource, type QueryRunner } from 'typeorm';
import { digest } from '../json.js';

export type Statement = string | { readonly name: string; readonly text: string };

export interface Sql {
  /** The rows that a statement selects or returns, with `snake_case` columns as `camelCase` keys. */
  query<Row = unknown>(statement: Statement, parameters?: unknown[]): Promise<Row[]>;
}

export interface Transaction extends Sql {
  /** For what must not happen if the transaction rolls back, such as waking a worker. */
  afterCommit(effect: () => void): void;
}

const named = new Map<string, Statement>();

/**
 * A statement that each connection parses and plans once. It is for those that every ticket runs, and that find their
 * rows by a key: a search or a list needs a plan that is made for its values.
 */
export function prepared(text: string): Statement {
  // Named by its text, so that no other statement can answer to the name behind a pooler.
  if (!named.has(text)) named.set(text, { name: digest(text), text });
  return named.get(text)!;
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
  if (typeof statement !== 'string' && hasOutgrownPlans(client)) await client.query('discard plans');
  const config = typeof statement === 'string' ? { text: statement } : statement;
  const { rows, fields } = await client.query<unknown[]>({ ...config, values, rowMode: 'array' });
  const keys = rows.length > 0 ? fields.map(({ name }) => camelCase(name)) : [];
  return rows.map((columns) => {
    const row: Record<string, unknown> = {};
    keys.forEach((key, place) => (row[key] = columns[place]));
    return row as Row;
  });
}

const uses = new WeakMap<PoolClient, number>();

/**
 * A plan that was made for a nearly empty table reads all of it, and PostgreSQL keeps that plan until it next analyses
 * the table, which is too late for a burst. So a connection plans anew each time that its work has doubled.
 */
function hasOutgrownPlans(client: PoolClient): boolean {
  const count = (uses.get(client) ?? 0) + 1;
  uses.set(client, count);
  return count >= 64 && Number.isInteger(Math.log2(count));
}

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
