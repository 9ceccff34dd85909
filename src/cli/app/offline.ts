import { Module } from '@nestjs/common';
import type { INestApplicationContext, Provider } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import pino from 'pino';
import { ownToolSettings } from '../../app.module.js';
import { installPlugins } from '../../extensions/plugins/install.js';
import { OWN_TOOL_SETTINGS, OwnTools } from '../../extensions/tools/own-tools.js';
import { GRAPH_SETTINGS } from '../../graph/graph-settings.js';
import { Rehearsals } from '../../graph/rehearsals.js';
import { Releases } from '../../graph/releases.js';
import { Workflows } from '../../graph/workflows.js';
import { Governor } from '../../harness/governor.js';
import { HARNESS_SETTINGS } from '../../harness/harness-settings.js';
import { ModelGateway } from '../../harness/model/model-gateway.js';
import { MODEL_SETTINGS } from '../../harness/model/model-settings.js';
import { RateLimits } from '../../harness/rate-limits.js';
import { Resilience } from '../../harness/resilience.js';
import { ToolReader } from '../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { LOOP_SETTINGS } from '../../loop/limits.js';
import { LoopRunner } from '../../loop/loop-runner.js';
import { Database } from '../../platform/database/database.js';
import type { Sql } from '../../platform/database/database.js';
import { Journal } from '../../platform/journal/journal.js';
import type { Environment } from '../../platform/settings/settings-file.js';
import { Log } from '../../platform/telemetry/log.js';
import { loadOfflineSettings, loadPlugins } from '../../settings.js';
import type { OfflineSettings } from '../../settings.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import { releaseFiles } from '../../workflow/config-dir/release-files.js';
import { ModelReader } from '../../workflow/understand/model/model-reader.js';
import { LocalRateLimits } from './local-rate-limits.js';

const none = () => new Error('this command has no database');
export const NO_DATABASE: Sql = {
  query: () => Promise.reject(none()),
  table: () => {
    throw none();
  },
};

@Module({})
class OfflineModule {}

/** The model gateway and the `more` providers that are built on it, with no database. */
export function openGateway(
  { harness, models }: Pick<OfflineSettings, 'harness' | 'models'>,
  more: Provider[] = [],
): Promise<INestApplicationContext> {
  const providers: Provider[] = [
    { provide: HARNESS_SETTINGS, useValue: harness },
    { provide: MODEL_SETTINGS, useValue: models },
    { provide: Log, useValue: new Log('error', pino.destination(2)) },
    { provide: Database, useValue: NO_DATABASE },
    { provide: RateLimits, useClass: LocalRateLimits },
    Resilience,
    Governor,
    ModelGateway,
    ...more,
  ];
  const options = { logger: false, abortOnError: false } as const;
  return NestFactory.createApplicationContext({ module: OfflineModule, providers }, options);
}

/** The three layers and the providers of a `workflow`, with the configured models, and nothing that they could change. */
export async function openOffline(environment: Environment, workflow: Provider[]): Promise<INestApplicationContext> {
  const settings = loadOfflineSettings(environment);
  const app = await openGateway(settings, [
    { provide: GRAPH_SETTINGS, useValue: settings.graph },
    { provide: LOOP_SETTINGS, useValue: settings.loop },
    { provide: TICKET_SETTINGS, useValue: settings.tickets },
    { provide: OWN_TOOL_SETTINGS, useValue: ownToolSettings(settings, environment) },
    Journal,
    ToolRegistry,
    ToolReader,
    LoopRunner,
    Workflows,
    Releases,
    Rehearsals,
    OwnTools,
    ModelReader,
    ...workflow,
  ]);
  installPlugins(app, await loadPlugins(environment));
  app.get(Releases).preview(releaseFiles(settings));
  return app;
}
