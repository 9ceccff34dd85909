import { Module } from '@nestjs/common';
import { GraphModule } from '../../graph/graph.module.js';
import { HarnessModule } from '../../harness/harness.module.js';
import { TicketsModule } from '../../tickets/tickets.module.js';
import { WorkflowModule } from '../../workflow/workflow.module.js';
import { AutoSender } from './auto-sender.js';
import { AutomationReport } from './automation-report.js';
import { ReplyKinds } from './reply-kinds.js';
import { TrackRecords } from './track-records.js';

/** Lets the kinds of reply that have earned it go out with no review. */
@Module({
  imports: [GraphModule, HarnessModule, TicketsModule, WorkflowModule],
  providers: [AutoSender, AutomationReport, ReplyKinds, TrackRecords],
  exports: [AutoSender, AutomationReport, TrackRecords],
})
export class AutoSendModule {}
