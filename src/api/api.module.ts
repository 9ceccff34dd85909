import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { TerminusModule } from '@nestjs/terminus';
import { AccountsModule } from '../accounts/accounts.module.js';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { AutoSendModule } from '../features/auto-send/auto-send.module.js';
import { DeskModule } from '../features/desk/desk.module.js';
import { InsightsModule } from '../features/insights/insights.module.js';
import { RolloutModule } from '../features/rollout/rollout.module.js';
import { StudioModule } from '../features/studio/studio.module.js';
import { WaitsModule } from '../features/waits/waits.module.js';
import { GraphModule } from '../graph/graph.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { InboxModule } from '../inbox/inbox.module.js';
import { ChangeFeed } from '../platform/journal/change-feed.js';
import { EvidenceStore } from '../platform/journal/evidence-store.js';
import { SloModule } from '../slo/slo.module.js';
import { TicketsModule } from '../tickets/tickets.module.js';
import { WorkflowModule } from '../workflow/workflow.module.js';
import { AccessGuard } from './access.js';
import { AccountsController } from './accounts.controller.js';
import { AnswersController } from './answers.controller.js';
import { ArticlesController } from './articles.controller.js';
import { AutomationController } from './automation.controller.js';
import { DeskController } from './desk.controller.js';
import { EventsController } from './events.controller.js';
import { ExplanationsController } from './explanations.controller.js';
import { FailuresController } from './failures.controller.js';
import { InsightsController } from './insights.controller.js';
import { OperationsController } from './operations.controller.js';
import { PausesController } from './pauses.controller.js';
import { ReleasesController } from './releases.controller.js';
import { ReviewsController } from './reviews.controller.js';
import { SessionController } from './session.controller.js';
import { SloController } from './slo.controller.js';
import { StudioController } from './studio.controller.js';
import { TicketsController } from './tickets.controller.js';
import { TracesController } from './traces.controller.js';
import { WaitsController } from './waits.controller.js';
import { WebhooksController } from './webhooks.controller.js';

/** What every serving process has, a bare worker too: health, metrics, and the guard on all routes. */
@Module({
  imports: [AccountsModule, TerminusModule],
  controllers: [OperationsController],
  providers: [{ provide: APP_GUARD, useClass: AccessGuard }],
})
export class OperationsModule {}

@Module({
  imports: [
    OperationsModule,
    AccountsModule,
    TicketsModule,
    GraphModule,
    HarnessModule,
    ConnectorsModule,
    SloModule,
    WorkflowModule,
    InboxModule,
    AutoSendModule,
    DeskModule,
    InsightsModule,
    RolloutModule,
    StudioModule,
    WaitsModule,
  ],
  controllers: [
    WebhooksController,
    TicketsController,
    DeskController,
    AnswersController,
    EventsController,
    TracesController,
    ExplanationsController,
    ReviewsController,
    FailuresController,
    PausesController,
    SloController,
    WaitsController,
    ReleasesController,
    StudioController,
    ArticlesController,
    AutomationController,
    InsightsController,
    SessionController,
    AccountsController,
  ],
  providers: [ChangeFeed, EvidenceStore],
})
export class ApiModule {}
