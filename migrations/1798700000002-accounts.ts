import type { MigrationInterface, QueryRunner } from 'typeorm';

const ROLE = `role text not null check (role in ('viewer', 'reviewer', 'lead', 'admin'))`;

export class Accounts1798700000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table accounts (
        name text primary key,
        ${ROLE},
        password_hash text,
        disabled boolean not null default false,
        created_at timestamptz not null default now()
      );

      create table sessions (
        hash text primary key,
        account text not null references accounts,
        csrf_token text not null,
        expires_at timestamptz not null
      );

      create table links (
        hash text primary key,
        purpose text not null check (purpose in ('setup', 'password', 'sign_in')),
        account text references accounts,
        expires_at timestamptz not null
      );

      create table api_tokens (
        name text primary key,
        ${ROLE},
        hash text not null unique,
        created_by text not null,
        created_at timestamptz not null default now(),
        revoked_at timestamptz
      );

      create table sign_in_attempts (
        key text primary key,
        count integer not null,
        until timestamptz not null
      );

      create unlogged table presence (
        account text primary key,
        ticket_id uuid not null,
        until timestamptz not null
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table presence, sign_in_attempts, api_tokens, links, sessions, accounts');
  }
}
