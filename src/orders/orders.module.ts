import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { OrderTools } from './order-tools.js';

/** Orders, money, and what has been claimed against them. */
@Module({ imports: [HarnessModule, ConnectorsModule], providers: [OrderTools], exports: [OrderTools] })
export class OrdersModule {}
