import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { NotifiersModule } from '../connectors/notifiers/notifiers.module.js';
import { OwnToolsModule } from '../extensions/tools/own-tools.module.js';
import { GraphModule } from '../graph/graph.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { KnowledgeModule } from '../knowledge/knowledge.module.js';
import { LoopModule } from '../loop/loop.module.js';
import { SloModule } from '../slo/slo.module.js';
import { ComplaintNodes } from './complaint/complaint-nodes.js';
import { Controls } from './controls.js';
import { HelpdeskTools } from './deliver/helpdesk-tools.js';
import { HelpdeskUpkeep } from './deliver/helpdesk-upkeep.js';
import { LastChecks } from './deliver/last-checks.js';
import { Settlements } from './deliver/settlements.js';
import { StatusWriter } from './deliver/status-writer.js';
import { TicketContexts } from './desk/ticket-context.js';
import { TicketList } from './desk/ticket-list.js';
import { Eraser } from './erasure/eraser.js';
import { Forgetting } from './erasure/forgetting.js';
import { Retention } from './erasure/retention.js';
import { FaqNodes } from './faq/faq-nodes.js';
import { KnowledgeTools } from './faq/knowledge-tools.js';
import { ModelSearch } from './faq/model-search.js';
import { AuditExport } from './insights/audit-export.js';
import { Insights } from './insights/insights.js';
import { Arrivals } from './intake/arrivals.js';
import { Backlog } from './intake/backlog.js';
import { Inbox } from './intake/inbox.js';
import { Polling } from './intake/polling.js';
import { Reopening } from './intake/reopening.js';
import { ThreadQueue } from './intake/thread-queue.js';
import { ThreadReader } from './intake/thread-reader.js';
import { Lifecycle } from './lifecycle.js';
import { BreakerAlerts } from './load/breaker-alerts.js';
import { CustomerWorth } from './load/customer-worth.js';
import { LoadShedding } from './load/load-shedding.js';
import { MemoryTools } from './memory/memory-tools.js';
import { ShopTools } from './orders/shop-tools.js';
import { Queries } from './queries.js';
import { CanaryWatch } from './releases/canary-watch.js';
import { ReleaseFigures } from './releases/release-figures.js';
import { ReleaseReport } from './releases/release-report.js';
import { OverdueReviews } from './review/overdue-reviews.js';
import { ReviewDesk } from './review/review-desk.js';
import { Reviews } from './review/reviews.js';
import { TicketStore } from './store/ticket-store.js';
import { Trial } from './trial.js';
import { AutoSender } from './trust/auto-sender.js';
import { AutomationReport } from './trust/automation-report.js';
import { ReplyKinds } from './trust/reply-kinds.js';
import { TrackRecords } from './trust/track-records.js';
import { DecidingNodes, TicketWorkflow } from './workflow.js';
import { TicketMetrics } from './ticket-metrics.js';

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
