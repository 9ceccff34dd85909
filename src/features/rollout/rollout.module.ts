import { Module } from '@nestjs/common';
import { NotifiersModule } from '../../connectors/notifiers/notifiers.module.js';
import { GraphModule } from '../../graph/graph.module.js';
import { tables } from '../../platform/database/tables.js';
import { CanaryWatch } from './canary-watch.js';
import { FigureRow, ReleaseFigures } from './release-figures.js';
import { ReleaseReport } from './release-report.js';

/** Watches a canary, and compares releases. */
@Module({
  imports: [GraphModule, NotifiersModule, tables(FigureRow)],
  providers: [CanaryWatch, ReleaseFigures, ReleaseReport],
  exports: [ReleaseReport],
})
export class RolloutModule {}
