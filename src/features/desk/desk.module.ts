import { Module } from '@nestjs/common';
import { GraphModule } from '../../graph/graph.module.js';
import { HarnessModule } from '../../harness/harness.module.js';
import { tables } from '../../platform/database/tables.js';
import { TicketsModule } from '../../tickets/tickets.module.js';
import { Queries } from './queries.js';
import { TicketContexts } from './ticket-context.js';
import { Presence, TicketList } from './ticket-list.js';

/** What staff see of tickets and reviews. */
@Module({
  imports: [GraphModule, HarnessModule, TicketsModule, tables(Presence)],
  providers: [Queries, TicketContexts, TicketList],
  exports: [Queries, TicketContexts, TicketList],
})
export class DeskModule {}
