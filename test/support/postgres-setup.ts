import { runMigrations } from 'bullmq';
import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import pg from 'pg';
import type { TestProject } from 'vitest/node';
import { connect } from '../../src/platform/database/connect.js';
import { EmbeddedPostgres } from '../../src/platform/database/embedded-postgres.js';
import { Log } from '../../src/platform/telemetry/log.js';
import { query, reachableDir, TEMPLATE, urlOf, WITHOUT_QUEUE } from './postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** One real server for the whole run, with a migrated template that each test clones. */
export default async function setup(project: TestProject) {
  const dir = reachableDir();
  const server = await EmbeddedPostgres.open(dir);
  if (project.name !== 'bench') await favourSpeed(server.url);
  await createTemplates(server.url);
  project.provide('postgresUrl', server.url);
  return async () => {
    await server.close();
    fs.rmSync(dir, { recursive: true, force: true });
  };
}

async function createTemplates(server: string): Promise<void> {
  await query(server, `create database ${WITHOUT_QUEUE}`);
  await (await connect(urlOf(server, WITHOUT_QUEUE), new Log('silent'))).destroy();
  await query(server, `create database ${TEMPLATE} template ${WITHOUT_QUEUE}`);
  const client = new pg.Client(urlOf(server, TEMPLATE));
  await client.connect();
  await runMigrations(client).finally(() => client.end());
}

/** Tests kill Deskhand and never this server, so nothing needs to reach the disk. */
async function favourSpeed(server: string): Promise<void> {
  for (const setting of ['fsync', 'full_page_writes', 'autovacuum', 'jit'])
    await query(server, `alter system set ${setting} = off`);
  await query(server, 'select pg_reload_conf()');
  await query(server, `alter role current_user password '${quickVerifier(new URL(server).password)}'`);
}

/** SCRAM with one round, where each connection would pay for 4,096. The password is random, and needs no stretching. */
function quickVerifier(password: string): string {
  const salt = randomBytes(16);
  const key = (name: string) =>
    createHmac('sha256', pbkdf2Sync(password, salt, 1, 32, 'sha256'))
      .update(name)
      .digest();
  const stored = createHash('sha256').update(key('Client Key')).digest('base64');
  return `SCRAM-SHA-256$1:${salt.toString('base64')}$${stored}:${key('Server Key').toString('base64')}`;
}
