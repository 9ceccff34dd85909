import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { NestFactory } from '@nestjs/core';
import { z } from 'zod';
import { AppModule } from '../src/app.module.js';
import { done, nodeKind, pause } from '../src/graph/node.js';
import type { State } from '../src/graph/node.js';
import { Releases } from '../src/graph/releases.js';
import { Runs } from '../src/graph/runs.js';
import { Workflows } from '../src/graph/workflows.js';
import { newTraceId } from '../src/platform/call-context.js';
import { Database } from '../src/platform/database/database.js';
import { Journal } from '../src/platform/journal/journal.js';
import { WorkQueue } from '../src/platform/queue/work-queue.js';
import { Log } from '../src/platform/telemetry/log.js';
import { loadSettings } from '../src/settings.js';
import { releaseFiles } from '../src/workflow/config-dir/release-files.js';
import { assertWhole, DRAFTS, STEPS, textFor } from './sample-graph.js';
import type { Executor } from './sample-graph.js';

const FILES = {
  'workflows/sample.yaml': `
    start: intake
    nodes:
      intake: { graph: sample-intake, next: resolve }
      resolve: { graph: sample-resolve, next: reply }
      reply: { graph: sample-reply, next: review }
      review: { kind: sample-review, next: send }
      send: { kind: sample-send }`,
  'workflows/sample-intake.yaml': `
    start: read
    nodes: { read: { kind: sample-read, next: find }, find: { kind: sample-find } }`,
  'workflows/sample-resolve.yaml': `
    start: fetch
    nodes: { fetch: { kind: sample-fetch, next: decide }, decide: { kind: sample-decide } }`,
  'workflows/sample-reply.yaml': `
    start: write
    nodes:
      write: { kind: sample-write, next: check }
      check:
        kind: sample-check
        next: [{ to: write, when: 'checks < ${DRAFTS}', max: ${DRAFTS} }, { to: end }]`,
};

const KINDS = [
  ...Object.entries(STEPS).map(([name, { reads, writes }]) =>
    nodeKind({
      name: `sample-${name}`,
      reads: { [reads]: z.string() },
      writes: { [writes]: z.string() },
      retryable: true,
      run: () => done({ [writes]: textFor(writes) }),
    }),
  ),
  nodeKind({
    name: 'sample-check',
    reads: { checks: z.number() },
    writes: { checks: z.number() },
    retryable: true,
    run: ({ checks }) => done({ checks: checks + 1 }),
  }),
  nodeKind({
    name: 'sample-review',
    reads: {},
    writes: { decision: z.string() },
    retryable: true,
    run: (_, { resumedWith }) => (typeof resumedWith === 'string' ? done({ decision: resumedWith }) : pause()),
  }),
];

/**
 * A whole worker with its default settings, and so with its queue, leases, journal, audit, log and metrics. With
 * `alwaysQueued`, each start and resumption goes through the queue, as it does when it comes from another process.
 */
export async function deskhandExecutor(databaseUrl: string, alwaysQueued: boolean): Promise<Executor> {
  const environment = process.env;
  const settings = loadSettings(environment);
  const log = new Log(settings.logLevel);
  const module = AppModule.forRoot({ role: 'worker', settings, databaseUrl, environment, log });
  const app = await NestFactory.create(module, { logger: log.forNest() });
  app.get(Workflows).addKinds(...KINDS);
  app.get(Workflows).define({ name: 'sample', input: { message: z.string(), checks: z.number() } });
  await app.get(Releases).adopt({ ...releaseFiles(settings), ...FILES });
  await app.init();
  if (alwaysQueued) app.get(WorkQueue).takeHere = undefined;

  const [database, runs] = [app.get(Database), app.get(Runs)];
  // A worker leaves a run once its last checkpoint is committed.
  const left = new EventEmitter().setMaxListeners(0);
  app.get(Journal).listen(({ name, traceId }) => name === 'run.left' && left.emit(traceId));

  return {
    async run() {
      const scope = { traceId: newTraceId(), principal: { id: 'bench', roles: [] }, maskTerms: [] };
      const input = { message: textFor('message'), checks: 0 };
      const request = { workflow: 'sample', subject: randomUUID(), scope, input };
      const [id] = await Promise.all([
        database.transaction((tx) => runs.start(tx, request)),
        once(left, scope.traceId),
      ]);
      await Promise.all([database.transaction((tx) => runs.resume(tx, id, 'approved')), once(left, scope.traceId)]);
    },
    async settle() {
      const unaudited = "select from runs where status <> 'active' and audited_version <> version limit 1";
      while ((await database.query(unaudited)).length > 0) await sleep(100);
      for (const { state } of await database.query<{ state: State }>('select state from runs')) assertWhole(state);
    },
    close: () => app.close(),
  };
}
