import type { MigrationInterface, QueryRunner } from 'typeorm';

const resourceIndex = (operators: string) => `
  drop index ledger_resource_idx;
  create index ledger_resource_idx on ledger (resource ${operators}) where resource is not null;`;

const proposes = (type: string) => `glance->'actions' @> '[{"type": "${type}"}]'`;

/**
 * Lets the ledger be searched by how a resource begins, whatever the database's collation, and gives each open ticket
 * the urgency of its actions.
 */
export class Resources1798700000060 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(resourceIndex('text_pattern_ops'));
    await runner.query(`
      update tickets set glance = glance ||
        jsonb_build_object('urgency', case when ${proposes('cancel_order')} then 'racing' else 'pressing' end)
      where status not in ('replied', 'ignored') and (${proposes('cancel_order')} or ${proposes('expedite')})`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(resourceIndex(''));
  }
}
