import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { NotifiersModule } from '../connectors/notifiers/notifiers.module.js';
import { OwnToolsModule } from '../extensions/tools/own-tools.module.js';
import { AutoSender } from '../features/auto-send/auto-sender.js';
import { AutomationReport } from '../features/auto-send/automation-report.js';
import { ReplyKinds } from '../features/auto-send/reply-kinds.js';
import { TrackRecords } from '../features/auto-send/track-records.js';
import { Queries } from '../features/desk/queries.js';
import { TicketContexts } from '../features/desk/ticket-context.js';
import { TicketList } from '../features/desk/ticket-list.js';
import { AuditExport } from '../features/insights/audit-export.js';
import { Insights } from '../features/insights/insights.js';
import { BreakerAlerts } from '../features/load/breaker-alerts.js';
import { CustomerWorth } from '../features/load/customer-worth.js';
import { LoadShedding } from '../features/load/load-shedding.js';
import { Eraser } from '../features/privacy/eraser.js';
import { Forgetting } from '../features/privacy/forgetting.js';
import { Retention } from '../features/privacy/retention.js';
import { CanaryWatch } from '../features/rollout/canary-watch.js';
import { ReleaseFigures } from '../features/rollout/release-figures.js';
import { ReleaseReport } from '../features/rollout/release-report.js';
import { GraphModule } from '../graph/graph.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { Arrivals } from '../inbox/arrivals.js';
import { Backlog } from '../inbox/backlog.js';
import { HelpdeskTools } from '../inbox/helpdesk-tools.js';
import { Inbox } from '../inbox/inbox.js';
import { Polling } from '../inbox/polling.js';
import { Reopening } from '../inbox/reopening.js';
import { StatusWriter } from '../inbox/status-writer.js';
import { ThreadQueue } from '../inbox/thread-queue.js';
import { ThreadReader } from '../inbox/thread-reader.js';
import { KnowledgeModule } from '../knowledge/knowledge.module.js';
import { LoopModule } from '../loop/loop.module.js';
import { ShopTools } from '../orders/shop-tools.js';
import { SloModule } from '../slo/slo.module.js';
import { LastChecks } from '../workflow/deliver/last-checks.js';
import { Settlements } from '../workflow/deliver/settlements.js';
import { MemoryTools } from '../workflow/memory/memory-tools.js';
import { ComplaintNodes } from '../workflow/resolve/complaint/complaint-nodes.js';
import { FaqNodes } from '../workflow/resolve/faq/faq-nodes.js';
import { KnowledgeTools } from '../workflow/resolve/faq/knowledge-tools.js';
import { ModelSearch } from '../workflow/resolve/faq/model-search.js';
import { OverdueReviews } from '../workflow/review/overdue-reviews.js';
import { ReviewDesk } from '../workflow/review/review-desk.js';
import { Reviews } from '../workflow/review/reviews.js';
import { Trial } from '../workflow/trial.js';
import { DecidingNodes, TicketWorkflow } from '../workflow/workflow.js';
import { Controls } from './controls.js';
import { HelpdeskUpkeep } from './helpdesk-upkeep.js';
import { Lifecycle } from './lifecycle.js';
import { TicketMetrics } from './ticket-metrics.js';
import { TicketStore } from './ticket-store.js';

const exported = [
  Inbox,
  Reviews,
  Controls,
  Queries,
  TicketList,
  TicketContexts,
  Insights,
  AuditExport,
  ReleaseReport,
  TrackRecords,
  AutoSender,
  AutomationReport,
  Trial,
];

/** The support domain: everything that knows what a ticket, an order or a refund is. */
@Module({
  imports: [
    GraphModule,
    LoopModule,
    HarnessModule,
    ConnectorsModule,
    NotifiersModule,
    KnowledgeModule,
    SloModule,
    OwnToolsModule,
  ],
  providers: [
    ...exported,
    TicketStore,
    Lifecycle,
    OverdueReviews,
    Eraser,
    Forgetting,
    Retention,
    TicketMetrics,
    LastChecks,
    Settlements,
    ShopTools,
    HelpdeskTools,
    HelpdeskUpkeep,
    Arrivals,
    Backlog,
    ThreadReader,
    Reopening,
    StatusWriter,
    ThreadQueue,
    Polling,
    CustomerWorth,
    LoadShedding,
    ReleaseFigures,
    CanaryWatch,
    ReviewDesk,
    ReplyKinds,
    BreakerAlerts,
    KnowledgeTools,
    MemoryTools,
    ModelSearch,
    FaqNodes,
    ComplaintNodes,
    DecidingNodes,
    TicketWorkflow,
  ],
  exports: [...exported, TicketStore],
})
export class TicketsModule {}
