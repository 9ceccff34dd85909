import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../platform/database/database.js';
import type { State } from './node.js';
import { Releases } from './releases.js';
import { currentState, type RunRow } from './run-row.js';
import { isGraph, type Graph, type Route } from './workflow.js';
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

/** Reads runs. Nothing here changes one. */
@Injectable()
export class RunHistory {
  constructor(
    private readonly database: Database,
    private readonly releases: Releases,
    private readonly workflows: Workflows,
  ) {}

  /** The state of the subject's newest run. */
  async latestState(subject: string): Promise<State | undefined> {
    const [run] = await this.database.query<RunRow>(
      'select * from runs where subject = $1 order by created_at desc limit 1',
      [subject],
    );
    return run && currentState(this.database, run);
  }

  /** The graphs of a run's workflow, as its own release has them. */
  async outlines(runId: string): Promise<Outline[] | undefined> {
    const [run] = await this.database.query<RunRow>('select workflow, release_id from runs where id = $1', [runId]);
    return run && outlinesOf(this.workflows.graph(run.workflow, await this.releases.get(run.releaseId)), '');
  }
}

function outlinesOf(graph: Graph, path: string): Outline[] {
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
