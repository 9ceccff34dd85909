import { Module } from '@nestjs/common';
import { ActionsModule } from '../actions/actions.module.js';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { NotifiersModule } from '../connectors/notifiers/notifiers.module.js';
import { OwnToolsModule } from '../extensions/tools/own-tools.module.js';
import { GraphModule } from '../graph/graph.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { KnowledgeModule } from '../knowledge/knowledge.module.js';
import { LoopModule } from '../loop/loop.module.js';
import { OrdersModule } from '../orders/orders.module.js';
import { TicketsModule } from '../tickets/tickets.module.js';
import { Answers } from './answer/answers.js';
import { TicketOrders } from './answer/ticket-orders.js';
import { LastChecks } from './deliver/last-checks.js';
import { Settlements } from './deliver/settlements.js';
import { KnowledgeTools } from './knowledge-tools.js';
import { MemoryTools } from './memory/memory-tools.js';
import { ComplaintNodes } from './resolve/complaint/complaint-nodes.js';
import { FaqNodes } from './resolve/faq/faq-nodes.js';
import { ModelSearch } from './resolve/faq/model-search.js';
import { RuleSearch } from './resolve/faq/rule-search.js';
import { OverdueReviews } from './review/overdue-reviews.js';
import { ReviewDesk } from './review/review-desk.js';
import { Reviews } from './review/reviews.js';
import { Trial } from './trial.js';
import { ModelReader } from './understand/model/model-reader.js';
import { RecordFinder } from './understand/model/records.js';
import { DecidingNodes, TicketWorkflow } from './workflow.js';

const exported = [Answers, TicketOrders, Reviews, ReviewDesk, LastChecks, Trial];

/** The node kinds that take a ticket from the customer's words to a delivered reply. */
@Module({
  imports: [
    GraphModule,
    LoopModule,
    HarnessModule,
    ConnectorsModule,
    NotifiersModule,
    KnowledgeModule,
    OwnToolsModule,
    OrdersModule,
    TicketsModule,
    ActionsModule,
  ],
  providers: [
    ...exported,
    OverdueReviews,
    Settlements,
    KnowledgeTools,
    RecordFinder,
    ModelReader,
    MemoryTools,
    ModelSearch,
    RuleSearch,
    FaqNodes,
    ComplaintNodes,
    DecidingNodes,
    TicketWorkflow,
  ],
  exports: exported,
})
export class WorkflowModule {}
