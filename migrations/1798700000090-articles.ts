import type { MigrationInterface, QueryRunner } from 'typeorm';

const AUDITED = `'approval.changed', 'ledger.changed', 'pause.changed', 'ticket.controlled', 'account.changed',
  'breaker.changed', 'release.changed'`;
const auditIndex = (names: string) => `
  drop index journal_seq_at_idx;
  create index journal_seq_at_idx on journal (seq) include (at) where name in (${names});`;

/** The articles that are written in the dashboard, and their place in the audit trail. */
export class Articles1798700000090 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table articles (
        name text primary key,
        title text not null,
        text text not null,
        version uuid not null,
        answers jsonb not null,
        changed_by text not null,
        changed_at timestamptz not null
      );
      ${auditIndex(`${AUDITED}, 'article.changed'`)}
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`${auditIndex(AUDITED)} drop table articles;`);
  }
}
