import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Knowledge1798700000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table embeddings (
        key text primary key,
        vector real[],
        claimed_until timestamptz not null
      );

      create table customer_facts (
        id text primary key,
        customer text not null,
        version integer not null,
        source uuid not null references tickets on delete cascade,
        kind text not null,
        subject text,
        text text not null,
        rests_on text[] not null,
        confirmed_at timestamptz not null default now(),
        withdrawn_at timestamptz,
        unique (customer, version)
      );
      create index on customer_facts (source);
      create index on customer_facts using gin (rests_on);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table customer_facts, embeddings');
  }
}
