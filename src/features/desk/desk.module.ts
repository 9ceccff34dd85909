import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../../connectors/connectors.module.js';
import { GraphModule } from '../../graph/graph.module.js';
import { HarnessModule } from '../../harness/harness.module.js';
import { tables } from '../../platform/database/tables.js';
import { TicketsModule } from '../../tickets/tickets.module.js';
import { WorkflowModule } from '../../workflow/workflow.module.js';
import { Photos } from './photos.js';
import { Queries } from './queries.js';
import { TicketContexts } from './ticket-context.js';
import { Presence, TicketList } from './ticket-list.js';

/** What staff see of tickets and reviews. */
@Module({
  imports: [GraphModule, HarnessModule, ConnectorsModule, TicketsModule, WorkflowModule, tables(Presence)],
  providers: [Photos, Queries, TicketContexts, TicketList],
  exports: [Photos, Queries, TicketContexts, TicketList],
})
export class DeskModule {}
