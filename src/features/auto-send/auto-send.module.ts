import { Module } from '@nestjs/common';
import { GraphModule } from '../../graph/graph.module.js';
import { HarnessModule } from '../../harness/harness.module.js';
import { tables } from '../../platform/database/tables.js';
import { TicketsModule } from '../../tickets/tickets.module.js';
import { WorkflowModule } from '../../workflow/workflow.module.js';
import { AutoReply, AutoSender } from './auto-sender.js';
import { AutomationReport } from './automation-report.js';
import { ReplyKinds } from './reply-kinds.js';
import { AutoSendSwitch, TrackRecordRow, TrackRecords } from './track-records.js';

/** Lets the kinds of reply that have earned it go out with no review. */
@Module({
  imports: [
    GraphModule,
    HarnessModule,
    TicketsModule,
    WorkflowModule,
    tables(AutoSendSwitch, TrackRecordRow, AutoReply),
  ],
  providers: [AutoSender, AutomationReport, ReplyKinds, TrackRecords],
  exports: [AutoSender, AutomationReport, TrackRecords],
})
export class AutoSendModule {}
