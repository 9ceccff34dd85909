import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { onTestFinished } from 'vitest';
import { GRAPH_SETTINGS, type GraphSettings } from '../../src/graph/graph-settings.js';
import { GraphModule } from '../../src/graph/graph.module.js';
import { RELEASE_SETTINGS } from '../../src/graph/release-signature.js';
import { HARNESS_SETTINGS, type HarnessSettings } from '../../src/harness/harness-settings.js';
import { HarnessModule } from '../../src/harness/harness.module.js';
import { MODEL_SETTINGS, modelSettings } from '../../src/harness/model/model-settings.js';
import { LOOP_SETTINGS } from '../../src/loop/limits.js';
import { LoopModule } from '../../src/loop/loop.module.js';
import { createContext, newTraceId, type CallContext, type Scope } from '../../src/platform/call-context.js';
import type { JournalEntry } from '../../src/platform/journal/journal-event.js';
import { PlatformModule } from '../../src/platform/platform.module.js';
import { WORKER_SETTINGS } from '../../src/platform/queue/work.js';
import { Log } from '../../src/platform/telemetry/log.js';
import { freshDatabase } from './fixtures.js';

export interface EngineOptions {
  readonly databaseUrl?: string;
  readonly worker?: boolean;
  readonly models?: object;
  readonly harness?: Partial<HarnessSettings>;
  readonly graph?: Partial<GraphSettings>;
}

@Module({})
class EngineModule {}

/** The three layers with no tickets above them. The toy domain of their tests is a greenhouse. */
export async function createEngine(options: EngineOptions = {}) {
  const databaseUrl = options.databaseUrl ?? (await freshDatabase());
  const breaker = { failures: 3, firstProbe: 200, longestProbe: 400 };
  const values: [symbol, unknown][] = [
    [
      HARNESS_SETTINGS,
      { toolTimeout: 20_000, modelTimeout: 20_000, retries: 3, retryDelay: 1, breaker, ...options.harness },
    ],
    [MODEL_SETTINGS, modelSettings.parse(options.models ?? {})],
    [LOOP_SETTINGS, { steps: 10, tokens: 20_000, reserve: 500, timeout: 60_000, repairs: 3, failures: 3, repeats: 3 }],
    [GRAPH_SETTINGS, { nodeTimeout: 60_000, retryFor: 60_000, crashes: 5, ...options.graph }],
    [RELEASE_SETTINGS, { publicKeys: [] }],
    [WORKER_SETTINGS, { concurrency: 20, lease: 10_000, retryDelay: 20 }],
  ];
  const platform = PlatformModule.forRoot({
    databaseUrl,
    log: new Log('silent'),
    worker: options.worker ?? false,
    settings: values.map(([provide, useValue]) => ({ provide, useValue })),
  });
  const module = { module: EngineModule, imports: [platform, HarnessModule, LoopModule, GraphModule] };
  // A worker starts at `app.init()`, so a test can register its tools and nodes first.
  const app = await NestFactory.create(module, { logger: false, abortOnError: false });
  onTestFinished(() => app.close());
  return { app, databaseUrl };
}

export const gardener = (): Scope => ({
  traceId: newTraceId(),
  principal: { id: 'robot', roles: ['gardener'], onBehalfOf: { plot: 'north' } },
  maskTerms: [],
});

export function contextFor(parts: Partial<CallContext> = {}) {
  const events: JournalEntry[] = [];
  return { events, context: createContext(gardener(), { record: (entry) => events.push(entry), ...parts }) };
}
