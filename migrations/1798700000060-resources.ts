import type { MigrationInterface, QueryRunner } from 'typeorm';

const resourceIndex = (operators: string) => `
  drop index ledger_resource_idx;
  create index ledger_resource_idx on ledger (resource ${operators}) where resource is not null;`;

/** Lets the ledger be searched by how a resource begins, whatever the database's collation. */
export class Resources1798700000060 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(resourceIndex('text_pattern_ops'));
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(resourceIndex(''));
  }
}
