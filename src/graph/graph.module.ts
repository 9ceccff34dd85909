import { Module } from '@nestjs/common';
import { tables } from '../platform/database/tables.js';
import { GraphMetrics } from './graph-metrics.js';
import { Rehearsals } from './rehearsals.js';
import { Publisher } from './release/publisher.js';
import { StoredRollout } from './release/rollout-row.js';
import { Rollout } from './release/rollout.js';
import { ReleaseRow, Releases } from './releases.js';
import { RunAudit } from './run-audit.js';
import { RunGate } from './run-gate.js';
import { RunHistory } from './run-history.js';
import { CheckpointRow, RunRow } from './run-row.js';
import { RunWorker } from './run-worker.js';
import { Runs } from './runs.js';
import { Workflows } from './workflows.js';

const exported = [Workflows, Releases, Rollout, Publisher, Runs, RunGate, RunHistory, Rehearsals];

/** Durable sequencing: workflows in YAML, with a fenced checkpoint after each node. */
@Module({
  imports: [tables(RunRow, CheckpointRow, ReleaseRow, StoredRollout)],
  providers: [...exported, RunWorker, RunAudit, GraphMetrics],
  exports: exported,
})
export class GraphModule {}
