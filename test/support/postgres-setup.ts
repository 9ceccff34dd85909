import fs from 'node:fs';
import type { TestProject } from 'vitest/node';
import { connect } from '../../src/platform/database/connect.js';
import { EmbeddedPostgres } from '../../src/platform/database/embedded-postgres.js';
import { Log } from '../../src/platform/telemetry/log.js';
import { query, reachableDir, TEMPLATE, urlOf } from './postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

/** One real server for the whole run, with a migrated template that each test clones. */
export default async function setup(project: TestProject) {
  const dir = reachableDir();
  const server = await EmbeddedPostgres.open(dir);
  await query(server.url, `create database ${TEMPLATE}`);
  await (await connect(urlOf(server.url, TEMPLATE), new Log('silent'))).destroy();
  project.provide('postgresUrl', server.url);
  return async () => {
    await server.close();
    fs.rmSync(dir, { recursive: true, force: true });
  };
}
