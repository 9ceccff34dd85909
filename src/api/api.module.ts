import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TerminusModule } from '@nestjs/terminus';
import { AccountsModule } from '../accounts/accounts.js';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { TicketsModule } from '../tickets/tickets.module.js';
import { AccessGuard } from './access.js';
import { FailuresController } from './failures.controller.js';
import { OperationsController } from './operations.controller.js';
import { ReviewsController } from './reviews.controller.js';
import { TicketsController } from './tickets.controller.js';
import { WebhooksController } from './webhooks.controller.js';

/** What every serving process has, a bare worker too: health, metrics, and the guard on all routes. */
@Module({
  imports: [AccountsModule, TerminusModule],
  controllers: [OperationsController],
  providers: [{ provide: APP_GUARD, useClass: AccessGuard }],
})
export class OperationsModule {}

@Module({
  imports: [OperationsModule, TicketsModule, ConnectorsModule],
  controllers: [WebhooksController, TicketsController, ReviewsController, FailuresController],
})
export class ApiModule {}
