import type { Schemas } from '../api/client';

export type Event = Schemas['Trace']['events'][number];
export type Outline = Schemas['Outlines']['items'][number];

export const isWithin = (node: string | undefined, path: string): boolean =>
  node !== undefined && (path === '' || node === path || node.startsWith(`${path}/`));

export const pathOf = ({ path }: Outline, name: string): string => (path ? `${path}/${name}` : name);

/** The nodes of one graph that a run reached, and the edges (as `from>to`) that it took. */
export function pathThrough(outline: Outline, events: readonly Event[]) {
  const own = (node: string | undefined) =>
    outline.nodes.find(({ name }) => isWithin(node, pathOf(outline, name)))?.name;
  const finished = events.filter(({ name, node }) => name === 'node.finished' && own(node));
  const reached = new Set(
    events.flatMap(({ node, next = '' }) => [node, ...next.split(',')].flatMap((path) => own(path) ?? [])),
  );
  const failed = new Set(finished.filter(({ error }) => error).map(({ node }) => own(node)));

  const taken = new Set<string>();
  for (const { node, next = '', outcome } of finished) {
    const from = own(node)!;
    const targets = next.split(',').flatMap((path) => own(path) ?? []);
    const isStep = node === pathOf(outline, from);
    for (const to of targets) if (to !== from || isStep) taken.add(`${from}>${to}`);
    if (targets.length > 0 || outcome !== 'done') continue;
    // It led nowhere in this graph: the graph has ended, or it is a branch whose join still waits for another.
    const onward = outline.edges.filter((edge) => edge.from === from && edge.kind === 'next').map((edge) => edge.to);
    const to = onward.includes('end') ? 'end' : onward.find((name) => onward.length === 1 && reached.has(name));
    if (to && (isStep || next !== '' || to !== 'end' || finished.at(-1)?.node === node)) taken.add(`${from}>${to}`);
  }
  for (const { from, to } of outline.edges) if (from === 'start' && reached.has(to)) taken.add(`start>${to}`);
  return { reached, failed, taken };
}

export interface Step {
  readonly event: Event;
  /** The calls and loop steps within it. */
  readonly inner: readonly Event[];
}

/** Each finished node with what happened in it, in the order of finishing. What belongs to no node stands alone. */
export function stepsOf(events: readonly Event[]): Step[] {
  const open = new Map<string, Event[]>();
  const steps = events.flatMap((event): Step[] => {
    if (event.node === undefined) return [{ event, inner: [] }];
    const inner = open.get(event.node) ?? [];
    const ends = event.layer === 'graph';
    open.set(event.node, ends ? [] : [...inner, event]);
    return ends ? [{ event, inner }] : [];
  });
  return [...steps, ...[...open.values()].flat().map((event) => ({ event, inner: [] }))];
}
