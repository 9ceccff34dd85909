import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The columns that `platform/queue` needs of a table whose rows are work. */
const WORK_COLUMNS = `
  epoch integer not null default 0,
  due_at timestamptz,
  leased boolean not null default false,
  lost_leases integer not null default 0,
  attempts integer not null default 0,
  failing_since timestamptz`;

export class Engine1798700000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table journal (
        seq bigint generated always as identity,
        trace_id text not null,
        run_id uuid,
        at timestamptz not null,
        layer text not null,
        name text not null,
        data jsonb not null,
        primary key (trace_id, seq)
      );

      create index on journal (at) where name = 'model.called';
      create index on journal (seq) include (at) where name in
        ('approval.changed', 'ledger.changed', 'pause.changed', 'ticket.controlled', 'account.changed');

      create function refuse_change() returns trigger language plpgsql as $$
      begin
        raise exception '% on % is not allowed', tg_op, tg_table_name;
      end $$;
      create trigger append_only before update or delete on journal
        for each statement execute function refuse_change();

      create table payloads (
        id uuid primary key,
        trace_id text not null,
        run_id uuid,
        key text not null,
        body jsonb not null
      );
      create index on payloads (trace_id);

      create function append_journal(events jsonb) returns void language plpgsql as $$
      begin
        insert into journal (trace_id, run_id, at, layer, name, data)
          select e->>'traceId', (e->>'runId')::uuid, (e->>'at')::timestamptz, e->>'layer', e->>'name', e->'data'
          from jsonb_array_elements(events) e;
        insert into payloads (id, trace_id, run_id, key, body)
          select (e->'data'->>'payloadId')::uuid, e->>'traceId', (e->>'runId')::uuid,
                 e->'payload'->>'key', e->'payload'->'body'
          from jsonb_array_elements(events) e where e ? 'payload';
      end $$;

      create table releases (
        id text primary key,
        files jsonb not null,
        created_at timestamptz not null default now()
      );

      create table runs (
        id uuid primary key,
        workflow text not null,
        release_id text not null references releases,
        subject text not null,
        scope jsonb not null,
        status text not null check (status in ('active', 'paused', 'completed', 'failed', 'cancelled')),
        version integer not null default 0,
        cursor jsonb,
        state jsonb not null default '{}',
        state_version integer not null default -1,
        progress jsonb not null default '{}',
        paused_node text,
        resumed_with jsonb,
        created_at timestamptz not null default clock_timestamp(),
        ${WORK_COLUMNS}
      );
      create index on runs (due_at) where due_at is not null;
      create index on runs (subject, created_at);

      create table checkpoints (
        run_id uuid not null references runs on delete cascade,
        version integer not null,
        node text,
        patch jsonb not null,
        at timestamptz not null default now(),
        primary key (run_id, version)
      );

      create table approvals (
        id uuid primary key,
        seq bigint generated always as identity,
        subject text not null,
        run_id uuid,
        scope jsonb not null,
        status text not null default 'pending' check (status in ('pending', 'approved', 'rejected', 'superseded')),
        role text not null,
        calls jsonb not null,
        evidence jsonb not null,
        approved_calls jsonb,
        decided_by text,
        decided_at timestamptz,
        note text,
        escalated_at timestamptz,
        created_at timestamptz not null default now()
      );
      create unique index on approvals (subject) where status = 'pending';
      create index on approvals (status, seq);
      create index on approvals (created_at) where status = 'pending' and escalated_at is null;
      create index on approvals (subject, seq);
      create index on approvals (decided_at) where decided_at is not null;
      create trigger immutable before update of calls, evidence, role on approvals
        for each statement execute function refuse_change();

      create table ledger (
        id text primary key,
        seq bigint generated always as identity,
        subject text not null,
        run_id uuid,
        scope jsonb not null,
        approval_id uuid references approvals,
        rule text,
        approved_by text not null,
        tool text not null,
        args jsonb not null,
        resource text,
        holding boolean not null default false,
        revoked boolean not null default false,
        status text not null default 'queued' check (status in
          ('queued', 'sent', 'accepted', 'succeeded', 'failed', 'stale', 'withdrawn', 'in_doubt')),
        code text,
        detail text,
        result jsonb,
        first_sent_at timestamptz,
        created_at timestamptz not null default now(),
        ${WORK_COLUMNS},
        check ((approval_id is null) <> (rule is null))
      );
      create unique index ledger_one_holder on ledger (resource) where holding;
      create index on ledger (resource) where resource is not null;
      create index on ledger (due_at) where due_at is not null;
      create index on ledger (subject, seq);
      create index on ledger (created_at) where rule is not null;
      create index on ledger (tool, first_sent_at);

      create table rate_limits (
        service text primary key,
        next_at timestamptz not null
      );

      create table pauses (
        channel text primary key,
        paused_by text not null,
        paused_at timestamptz not null default now()
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table pauses, rate_limits, ledger, approvals, checkpoints, runs, releases, payloads, journal;
      drop function append_journal, refuse_change;
    `);
  }
}
