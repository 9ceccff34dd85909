import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../connectors/connectors.module.js';
import { GraphModule } from '../graph/graph.module.js';
import { HarnessModule } from '../harness/harness.module.js';
import { Controls } from './controls.js';
import { HelpdeskUpkeep } from './helpdesk-upkeep.js';
import { Lifecycle } from './lifecycle.js';
import { TicketMetrics } from './ticket-metrics.js';
import { TicketStore } from './ticket-store.js';
import { Verdicts } from './verdicts.js';

const exported = [TicketStore, Lifecycle, Controls, Verdicts, HelpdeskUpkeep];

/** A ticket's rows, and the ways in which it changes hands. */
@Module({
  imports: [GraphModule, HarnessModule, ConnectorsModule],
  providers: [...exported, TicketMetrics],
  exports: exported,
})
export class TicketsModule {}
