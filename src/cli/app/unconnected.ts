import { getQueueToken } from '@nestjs/bullmq';
import type { DynamicModule, INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { z } from 'zod';
import { AppModule } from '../../app.module.js';
import { shopSettings } from '../../connectors/shops/kinds.js';
import { installPlugins } from '../../extensions/plugins/install.js';
import type { Plugins } from '../../extensions/plugins/plugins.js';
import { knowledgeSettings } from '../../knowledge/knowledge-settings.js';
import { Database } from '../../platform/database/database.js';
import { PlatformModule } from '../../platform/platform.module.js';
import { QUEUE } from '../../platform/queue/work-queue.js';
import { Log } from '../../platform/telemetry/log.js';
import { LAYER_SETTINGS, readDefaults, type Settings } from '../../settings.js';
import { NO_DATABASE } from './offline.js';

const NO_QUEUE = { on() {}, waitUntilReady: () => Promise.resolve() };

/** What compiles does not depend on the settings, so the defaults serve even when the operator's file is wrong. */
function standIn(defaults: unknown): Settings {
  const parts = z.object({ knowledge: knowledgeSettings, ...LAYER_SETTINGS });
  const shop = shopSettings.parse({ kind: 'http', url: 'http://shop.invalid', token: 'unused' });
  return {
    ...parts.parse(defaults),
    shop,
    helpdesks: {},
    models: {},
    notifiers: {},
    plugins: [],
    proxies: 0,
    logLevel: 'silent',
  };
}

/** The whole application, since its providers declare the node kinds, but cut off from the database and the queue. */
export async function openUnconnected(plugins: Plugins): Promise<INestApplicationContext> {
  const settings = standIn(readDefaults());
  const root = AppModule.forRoot({
    role: 'command',
    settings,
    databaseUrl: '',
    environment: {},
    log: new Log('silent'),
  });
  const cutOff = (platform: DynamicModule): DynamicModule => ({
    ...platform,
    imports: [],
    providers: [
      ...(platform.providers ?? []).filter((provider) => provider !== Database),
      { provide: Database, useValue: NO_DATABASE },
      { provide: getQueueToken(QUEUE), useValue: NO_QUEUE },
    ],
  });
  const imports = root.imports?.map((imported) =>
    'module' in imported && imported.module === PlatformModule ? cutOff(imported) : imported,
  );
  const app = await NestFactory.createApplicationContext({ ...root, imports }, { logger: false, abortOnError: false });
  installPlugins(app, plugins);
  return app;
}
