import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { ActionTools } from './action-tools.js';

/** What can be done to an order. Each kind of action is one folder, and a line in `kinds.ts`. */
@Module({ imports: [HarnessModule, ConnectorsModule], providers: [ActionTools], exports: [ActionTools] })
export class ActionsModule {}
