import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database, type Transaction } from '../platform/database/database.js';
import { PassageIndex } from './passage-index.js';
import { articleOf } from './passage.js';

const MOST_FACTS = 200;

/** Something that has happened for certain. Nothing that a customer or a model has merely said is one. */
const fact = z.object({
  id: z.string(),
  kind: z.string(),
  /** What it happened to, such as an order. */
  subject: z.string().nullable(),
  text: z.string(),
  /** The day on which it was confirmed, in UTC. */
  on: z.string(),
});
export type Fact = z.output<typeof fact>;
export const facts = z.array(fact);

export interface NewFact extends Omit<Fact, 'on'> {
  /** The ticket that it comes from, and is deleted with. */
  readonly source: string;
  /** The facts that it speaks of. It is withdrawn with any of them. */
  readonly restsOn: readonly string[];
}

/** What is known of each customer across tickets. Facts are added one by one and never rewritten. */
@Injectable()
export class CustomerMemory {
  constructor(private readonly database: Database) {}

  /**
   * Adds the fact as the next version of the customer's memory. Where another writer has taken that version first, it
   * reads the version again. Confirming an id a second time does nothing.
   */
  async confirm(tx: Transaction, customer: string, { id, source, kind, subject, text, restsOn }: NewFact) {
    while ((await tx.query('select from customer_facts where id = $1', [id])).length === 0) {
      await tx.query(
        `insert into customer_facts (id, customer, version, source, kind, subject, text, rests_on)
         select $1, $2, coalesce(max(version), 0) + 1, $3, $4, $5, $6, $7 from customer_facts where customer = $2
         on conflict do nothing`,
        [id, customer, source, kind, subject, text, restsOn],
      );
    }
  }

  /** For what has turned out not to be so. Its row stays, so that its version is never taken again. */
  async withdraw(tx: Transaction, id: string): Promise<void> {
    await tx.query('update customer_facts set withdrawn_at = now() where id = $1 or rests_on @> array[$1]', [id]);
  }

  /** Newest first. */
  factsOf(customer: string): Promise<Fact[]> {
    return this.database.query(
      `select id, kind, subject, text, to_char(confirmed_at at time zone 'UTC', 'YYYY-MM-DD') as "on"
       from customer_facts where customer = $1 and withdrawn_at is null order by version desc limit $2`,
      [customer, MOST_FACTS],
    );
  }
}

/** The facts that share words with the query, the best first, by the search that finds articles. */
export function searchFacts(among: readonly Fact[], query: string): { fact: Fact; confident: boolean }[] {
  const index = new PassageIndex(among.map(({ kind, text }, n) => ({ id: `${n}#1`, title: kind, heading: '', text })));
  return index
    .search(query, among.length)
    .map((hit) => ({ fact: among[Number(articleOf(hit))]!, confident: hit.confident }));
}
