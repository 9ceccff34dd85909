import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { GraphModule } from '../graph/graph.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { tables } from '../platform/database/tables.js';
import { Controls } from './controls.js';
import { Failure } from './failures.js';
import { HelpdeskUpkeep } from './helpdesk-upkeep.js';
import { Lifecycle } from './lifecycle.js';
import { MessageRow } from './messages.js';
import { TicketMetrics } from './ticket-metrics.js';
import { TicketStore } from './ticket-store.js';
import { Ticket } from './ticket.js';
import { Verdicts } from './verdicts.js';

const exported = [TicketStore, Lifecycle, Controls, Verdicts, HelpdeskUpkeep];

/** A ticket's rows, and the ways in which it changes hands. */
@Module({
  imports: [GraphModule, HarnessModule, ConnectorsModule, tables(Ticket, MessageRow, Failure)],
  providers: [...exported, TicketMetrics],
  exports: exported,
})
export class TicketsModule {}
