import { Injectable } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { z } from 'zod';
import type { Recording } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import type { Sql } from '../platform/database/database.js';
import type { StoredEvent } from '../platform/journal/journal.js';
import type { Outcome, State } from './node.js';
import { Releases } from './releases.js';
import { CheckpointRow, currentState, RunRow } from './run-row.js';
import { isGraph } from './workflow.js';
import type { Graph, Route } from './workflow.js';
import { Workflows } from './workflows.js';

/** One graph of a workflow, for drawing. Edges lead from a node or from `start`, to a node or to `end`. */
export const outline = z.object({
  path: z.string().describe('Of the node that holds it; empty for the root.'),
  nodes: z.array(z.object({ name: z.string(), isGraph: z.boolean() })),
  edges: z.array(
    z.object({ from: z.string(), to: z.string(), kind: z.enum(['next', 'failure']), when: z.string().optional() }),
  ),
});
export type Outline = z.output<typeof outline>;

/** What one checkpoint holds. */
export interface RunStep {
  readonly node: string;
  readonly outcome: Outcome['kind'];
  readonly patch: State;
}

export interface RecordedStep extends RunStep {
  /** When the try that counted began. */
  readonly startedAt: Date;
  /** Where the node was tried again, the last try's answers stand. */
  readonly recording: Recording;
}

export interface RunRecord {
  readonly input: State;
  readonly steps: readonly RecordedStep[];
  /** What any node was answered, for a call that has moved to another node. */
  readonly recording: Recording;
  /** Whether answers are missing because their payloads have been erased. */
  readonly erased: boolean;
}

/** Reads runs. Nothing here changes one. */
@Injectable()
export class RunHistory {
  constructor(
    private readonly database: Database,
    private readonly releases: Releases,
    private readonly workflows: Workflows,
  ) {}

  /** The state of the subject's newest run, or of its newest of one workflow. */
  async latestState(subject: string, workflow?: string): Promise<State | undefined> {
    const run = await this.database
      .table(RunRow)
      .findOne({ where: { subject, ...(workflow && { workflow }) }, order: { createdAt: 'DESC' } });
    return run ? currentState(this.database, run) : undefined;
  }

  /** Oldest first. */
  runsOf(subject: string): Promise<RunRow[]> {
    return this.database.table(RunRow).find({ where: { subject }, order: { createdAt: 'ASC' } });
  }

  /** The graphs of a run's workflow, as its own release has them. */
  async outlines(runId: string): Promise<Outline[] | undefined> {
    const run = await this.database.table(RunRow).findOneBy({ id: runId });
    return run ? outlinesOf(this.workflows.graph(run.workflow, await this.releases.get(run.releaseId))) : undefined;
  }
}

/** Pairs a run's checkpoints with its events. Nothing, if its input is no longer stored. */
export async function recordOf(
  sql: Sql,
  run: Pick<RunRow, 'id' | 'version'>,
  events: readonly StoredEvent[],
): Promise<RunRecord | undefined> {
  const where = { runId: run.id, version: LessThanOrEqual(run.version) };
  const [first, ...checkpoints] = await sql.table(CheckpointRow).find({ where, order: { version: 'ASC' } });
  if (first?.version !== 0) return undefined;
  // The ledger's calls are the run's too, but no node's: they read the same orders later.
  const pending = events.filter(({ data }) => data.node !== undefined && data.error !== 'cancelled');
  const recordingOf = (some: readonly StoredEvent[]) =>
    new Map(some.flatMap(({ payload }) => (payload ? [[payload.key, payload.body] as const] : [])));
  const recording = recordingOf(pending.filter(({ layer }) => layer === 'harness'));
  const erased = pending.some(({ data, payload }) => data.payloadId !== undefined && !payload);

  const taken = new Set<StoredEvent>();
  const steps = checkpoints.map(({ node, patch, at }): RecordedStep => {
    const left = events.filter((event) => event.data.node === node && !taken.has(event));
    const own = left.slice(0, left.findIndex(({ name }) => name === 'node.finished') + 1);
    for (const event of own) taken.add(event);
    const end = own.at(-1);
    return {
      node: node!,
      patch,
      outcome: (end?.data.outcome ?? 'failure') as Outcome['kind'],
      startedAt: end ? new Date(end.at.getTime() - Number(end.data.ms)) : at,
      recording: recordingOf(own.filter((event) => pending.includes(event))),
    };
  });
  return { input: first.patch, steps, recording, erased };
}

/** `path` is that of the node that holds the graph. */
export function outlinesOf(graph: Graph, path = ''): Outline[] {
  const nodes = [...graph.nodes.values()];
  const own: Outline = {
    path,
    nodes: nodes.map(({ name, body }) => ({ name, isGraph: isGraph(body) })),
    edges: [
      ...edgesOf('start', graph.start),
      ...nodes.flatMap(({ name, next }) => edgesOf(name, next)),
      ...nodes.flatMap(({ name, onFailure }) =>
        onFailure ? [{ from: name, to: onFailure, kind: 'failure' as const }] : [],
      ),
    ],
  };
  return [
    own,
    ...nodes.flatMap(({ name, body }) => (isGraph(body) ? outlinesOf(body, path ? `${path}/${name}` : name) : [])),
  ];
}

function edgesOf(from: string, route: Route): Outline['edges'] {
  const edges =
    route.kind === 'join'
      ? [{ to: route.join, condition: undefined }]
      : route.kind === 'fork'
        ? route.branches
        : route.edges;
  return edges.map(({ to, condition }) => ({ from, to, kind: 'next', when: condition }));
}
