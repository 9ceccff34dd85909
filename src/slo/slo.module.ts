import { Module } from '@nestjs/common';
import { tables } from '../platform/database/tables.js';
import { Breaker, BreakerRow } from './breaker.js';
import { SloReport } from './slo-report.js';
import { Tallies, TallyRow } from './tallies.js';

/** The objectives, and the breaker that publishes a level from them. */
@Module({
  imports: [tables(BreakerRow, TallyRow)],
  providers: [Tallies, Breaker, SloReport],
  exports: [Breaker, SloReport],
})
export class SloModule {}
