import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Lets a session that was ended for its owner say why. */
export class SessionEnds1798700000095 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('alter table sessions add column ended_by text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('alter table sessions drop column ended_by');
  }
}
