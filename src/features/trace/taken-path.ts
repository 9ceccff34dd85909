import { pathOf, type TakenPath } from '../../graph/mermaid.js';
import type { Outline } from '../../graph/run-history.js';
import { END } from '../../graph/workflow.js';
import { listIn, type TraceEvent, type TraceRun } from './read-trace.js';

/** The nodes and edges of a run. Its events name only steps, so the edges between graphs are worked out from those. */
export function takenPath(outlines: readonly Outline[], run: TraceRun, events: readonly TraceEvent[]): TakenPath {
  const nodes = new Map<string, 'taken' | 'failed' | 'stopped'>();
  const edges = new Set<Outline['edges'][number]>();
  const ownIn = (outline: Outline, path: string) =>
    outline.nodes.find(({ name }) => isWithin(path, pathOf(outline, name)))?.name;
  const take = (outline: Outline, from: string, to: string | undefined, kind = 'next') => {
    const edge = outline.edges.find(
      (candidate) => candidate.from === from && candidate.to === to && candidate.kind === kind,
    );
    if (edge) edges.add(edge);
  };

  const active = new Set<string>();
  for (const { data } of events.filter(({ name }) => name === 'node.finished')) {
    const [node, next] = [String(data.node), listIn(data.next)];
    const failed = data.outcome === 'failure';
    if (!active.delete(node)) for (const outline of outlines) take(outline, 'start', ownIn(outline, node));
    for (const successor of next) active.add(successor);
    if (nodes.get(node) !== 'failed') nodes.set(node, failed ? 'failed' : 'taken');
    if (data.outcome === 'pause') {
      active.add(node);
      continue;
    }
    for (const outline of outlines) {
      const from = ownIn(outline, node);
      const targets = next.flatMap((successor) => ownIn(outline, successor) ?? []);
      if (from === undefined) {
        for (const to of targets) take(outline, 'start', to);
        continue;
      }
      const isStep = node === pathOf(outline, from);
      for (const to of targets) if (isStep || to !== from) take(outline, from, to, failed ? 'failure' : 'next');
      if (failed || targets.length > 0 || [...active].some((step) => ownIn(outline, step) === from)) continue;
      // It led to nothing in this graph: the graph has ended, or it is a branch whose join waits for another.
      const onward = outline.edges.filter((edge) => edge.from === from && edge.kind === 'next');
      take(outline, from, onward.length === 1 ? onward[0]!.to : END);
    }
  }
  for (const node of run.at) nodes.set(node, 'stopped');
  return { nodes, edges };
}

export const isWithin = (node: string, path: string): boolean => path === '' || `${node}/`.startsWith(`${path}/`);
