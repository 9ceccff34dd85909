import { Module } from '@nestjs/common';
import { ConnectorsModule } from '../../connectors/connectors.module.js';
import { NotifiersModule } from '../../connectors/notifiers/notifiers.module.js';
import { GraphModule } from '../../graph/graph.module.js';
import { HarnessModule } from '../../harness/harness.module.js';
import { SloModule } from '../../slo/slo.module.js';
import { BreakerAlerts } from './breaker-alerts.js';
import { CustomerWorth } from './customer-worth.js';
import { LoadShedding } from './load-shedding.js';

/** What the breaker's levels mean for tickets and for whoever is on call. */
@Module({
  imports: [GraphModule, HarnessModule, ConnectorsModule, NotifiersModule, SloModule],
  providers: [BreakerAlerts, CustomerWorth, LoadShedding],
})
export class LoadModule {}
