import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tickets1798700000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table tickets (
        id uuid primary key,
        helpdesk text not null,
        external_id text not null,
        trace_id text not null,
        subject text not null default '',
        sender text,
        revision integer not null default 0,
        run_id uuid,
        status text not null check (status in ('working', 'awaiting_review', 'replied', 'handed_off', 'ignored')),
        reason text,
        summary text,
        language text not null default 'und',
        intents jsonb not null default '[]',
        order_numbers jsonb not null default '[]',
        memory jsonb not null default '{}',
        glance jsonb not null default '{}',
        queued boolean not null default false,
        priority smallint not null default 2,
        waiting_since timestamptz(3) not null default now(),
        search tsvector not null default '',
        created_at timestamptz not null default now(),
        updated_at timestamptz not null default now(),
        unique (helpdesk, external_id)
      );
      create index on tickets (sender, created_at) where sender is not null;
      create index on tickets (priority, waiting_since, id) where queued;
      create index on tickets (waiting_since, id) where status = 'handed_off';
      create index on tickets (waiting_since, id);
      create index on tickets (created_at);
      create index on tickets using gin (search);

      create table messages (
        id bigint generated always as identity primary key,
        ticket_id uuid not null references tickets on delete cascade,
        external_id text,
        kind text not null check (kind in ('customer', 'colleague', 'note', 'machine', 'echo', 'reply', 'close')),
        text text not null,
        html text,
        attachments jsonb not null default '[]',
        requester jsonb,
        order_numbers jsonb not null default '[]',
        reply_id text,
        outcome text,
        created_at timestamptz not null,
        received_at timestamptz not null default now(),
        unique (ticket_id, external_id)
      );

      create table failures (
        id uuid primary key,
        seq bigint generated always as identity,
        ticket_id uuid not null references tickets on delete cascade,
        kind text not null check (kind in ('run', 'action', 'reply', 'note')),
        entry_id text references ledger,
        in_doubt boolean not null,
        code text not null,
        detail text not null,
        created_at timestamptz not null default now(),
        closed_at timestamptz
      );
      create index on failures (seq) where closed_at is null;
      create index on failures (ticket_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table failures, messages, tickets');
  }
}
