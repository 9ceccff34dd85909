import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { createContext, type CallContext } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import type { JournalEntry } from '../platform/journal/journal-event.js';
import { Journal } from '../platform/journal/journal.js';
import { SetupError } from '../platform/setup-error.js';
import { Log } from '../platform/telemetry/log.js';
import { FORGETFUL, type RunStatus } from './checkpointer.js';
import { begin } from './cursor.js';
import { Execution } from './execution.js';
import { GRAPH_SETTINGS, type GraphSettings } from './graph-settings.js';
import type { Release, State } from './node.js';
import { Releases } from './releases.js';
import { Replay } from './replay.js';
import { recordOf, type RunStep } from './run-history.js';
import { RunRow } from './run-row.js';
import type { RunRequest } from './runs.js';
import { Workflows } from './workflows.js';

export interface Rehearsal {
  readonly status: RunStatus;
  readonly state: State;
  readonly events: readonly JournalEntry[];
}

/** A stored run beside its replay. Where they differ, both are given as far as their next pause. */
export interface Comparison {
  /** Every step came out the same, and every call was in the record. */
  readonly same: boolean;
  readonly before: { readonly steps: readonly RunStep[]; readonly state: State };
  readonly now: { readonly steps: readonly RunStep[]; readonly state: State };
  /** The index of the first step that differs in its node, outcome or patch, or that one side lacks. */
  readonly divergence?: number;
  /** The events of the calls that the record has no answer to. Each failed as `not_recorded`. */
  readonly unrecorded: readonly JournalEntry[];
  readonly erased: boolean;
}

export class RunErased extends SetupError {}

/** Executes a workflow and stores nothing: no run, no journal, none of the nodes' rows. */
@Injectable()
export class Rehearsals {
  constructor(
    private readonly workflows: Workflows,
    private readonly releases: Releases,
    private readonly database: Database,
    private readonly journal: Journal,
    private readonly log: Log,
    @Inject(GRAPH_SETTINGS) private readonly settings: GraphSettings,
  ) {}

  /** Up to its first pause, by default on the release of this process's files, with real reads. */
  async dryRun(request: RunRequest, signal?: AbortSignal, release = this.releases.fromFiles): Promise<Rehearsal> {
    const { options, input, events } = this.prepare(request, release, {
      mode: { kind: 'dry' },
      ...(signal && { signal }),
    });
    const execution = new Execution(options, input, begin(options.graph, input));
    return { status: await execution.run(), state: execution.state, events };
  }

  /** Replays all that is stored of a run on `release` (by default its own), calling nothing, and compares the two. */
  async compare(runId: string, release?: Release): Promise<Comparison> {
    const run = await this.database.table(RunRow).findOneBy({ id: runId });
    const record = run && (await recordOf(this.database, run, await this.journal.stored(run.scope.traceId, runId)));
    if (!record) throw new RunErased(`The run ${runId} is not stored, or its input has been erased.`);
    const request = { workflow: run.workflow, subject: run.subject, scope: run.scope, input: record.input };
    const { options, input, events } = this.prepare(request, release ?? (await this.releases.get(run.releaseId)), {});
    const replay = new Replay(run, record);
    const state = await replay.perform(options, input);

    const { steps, divergence } = replay;
    const pauseAt = record.steps.findIndex(({ outcome }, at) => at >= (divergence ?? Infinity) && outcome === 'pause');
    const before = pauseAt < 0 ? record.steps : record.steps.slice(0, pauseAt + 1);
    const unrecorded = events.filter(({ layer, data }) => layer === 'harness' && data.error === 'not_recorded');
    return {
      same: divergence === undefined && unrecorded.length === 0,
      before: {
        steps: before.map(({ node, outcome, patch }) => ({ node, outcome, patch })),
        state: Object.assign({}, record.input, ...before.map(({ patch }) => patch)) as State,
      },
      now: { steps, state },
      divergence,
      unrecorded,
      erased: record.erased,
    };
  }

  private prepare(request: RunRequest, release: Release, parts: Partial<CallContext>) {
    const { workflow, subject, scope } = request;
    const events: JournalEntry[] = [];
    const graph = this.workflows.graph(workflow, release);
    const input = this.workflows.inputOf(workflow, request.input);
    const context = createContext(scope, { ...parts, record: (entry) => entry.passing ?? events.push(entry) });
    const options = {
      graph,
      checkpointer: FORGETFUL,
      context: { ...context, runId: randomUUID(), subject, release, toolset: release.id },
      nodeTimeout: this.settings.nodeTimeout,
      onDefect: (error: unknown) => this.log.error('A node threw', error, { layer: 'graph', traceId: scope.traceId }),
    };
    return { options, input, events };
  }
}
