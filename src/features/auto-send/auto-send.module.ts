import { Module } from '@nestjs/common';
import { GraphModule } from '../../graph/graph.module.js';
import { HarnessModule } from '../../harness/harness.module.js';
import { KnowledgeModule } from '../../knowledge/knowledge.module.js';
import { tables } from '../../platform/database/tables.js';
import { TicketsModule } from '../../tickets/tickets.module.js';
import { WorkflowModule } from '../../workflow/workflow.module.js';
import { AutoReply, AutoSender } from './auto-sender.js';
import { AutomationReport } from './automation-report.js';
import { ReplyKinds } from './reply-kinds.js';
import { AutoSendSwitch, TrackRecordRow, TrackRecords } from './track-records.js';
import { Unattended } from './unattended.js';

/** Lets the kinds of reply that have earned it go out with no review. */
@Module({
  imports: [
    GraphModule,
    HarnessModule,
    KnowledgeModule,
    TicketsModule,
    WorkflowModule,
    tables(AutoSendSwitch, TrackRecordRow, AutoReply),
  ],
  providers: [AutoSender, AutomationReport, ReplyKinds, TrackRecords, Unattended],
  exports: [AutoSender, AutomationReport, TrackRecords, Unattended],
})
export class AutoSendModule {}
