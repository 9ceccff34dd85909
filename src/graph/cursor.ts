import type { State } from './node.js';
import { END, isGraph, type Graph, type Route } from './workflow.js';

/** Where a run is. */
export interface Cursor {
  /** The paths of the steps that are to run, such as `reply/draft`. Empty when the run has ended. */
  readonly active: readonly string[];
  /** How often each bounded edge has been taken. */
  readonly laps: Readonly<Record<string, number>>;
}

/** A graph, and the path that leads into it: empty for the root, else ending in `/`. */
interface Frame {
  readonly graph: Graph;
  readonly prefix: string;
  readonly outer?: { readonly frame: Frame; readonly name: string };
}

export function begin(root: Graph, state: State): Cursor {
  return follow({ active: [], laps: {} }, { graph: root, prefix: '' }, '', root.start, state);
}

/** The cursor after the step at `path` has finished. Throws where a condition cannot be evaluated. */
export function advance(root: Graph, cursor: Cursor, path: string, state: State): Cursor {
  const { frame, name } = locate(root, path);
  return leave({ ...cursor, active: cursor.active.filter((other) => other !== path) }, frame, name, state);
}

/**
 * The cursor after the step at `path` has failed: on the nearest failure edge, with whatever else was running in that
 * graph abandoned. Nothing, if no graph around the step has one.
 */
export function divert(root: Graph, cursor: Cursor, path: string, state: State): Cursor | undefined {
  for (let at: Frame['outer'] = locate(root, path); at; at = at.frame.outer) {
    const { graph, prefix } = at.frame;
    const handler = graph.nodes.get(at.name)!.onFailure;
    const active = cursor.active.filter((other) => !other.startsWith(prefix));
    if (handler) return enter({ ...cursor, active }, at.frame, handler, state);
  }
  return undefined;
}

function locate(root: Graph, path: string): { frame: Frame; name: string } {
  const names = path.split('/');
  const frame = names.slice(0, -1).reduce(inside, { graph: root, prefix: '' });
  return { frame, name: names.at(-1)! };
}

function inside(frame: Frame, name: string): Frame {
  return {
    graph: frame.graph.nodes.get(name)!.body as Graph,
    prefix: `${frame.prefix}${name}/`,
    outer: { frame, name },
  };
}

function enter(cursor: Cursor, frame: Frame, name: string, state: State): Cursor {
  if (name === END) return frame.outer ? leave(cursor, frame.outer.frame, frame.outer.name, state) : cursor;
  const { body } = frame.graph.nodes.get(name)!;
  if (!isGraph(body)) return { ...cursor, active: [...cursor.active, frame.prefix + name] };
  const inner = inside(frame, name);
  const laps = Object.fromEntries(Object.entries(cursor.laps).filter(([edge]) => !edge.startsWith(inner.prefix)));
  return follow({ ...cursor, laps }, inner, '', body.start, state);
}

function leave(cursor: Cursor, frame: Frame, name: string, state: State): Cursor {
  return follow(cursor, frame, name, frame.graph.nodes.get(name)!.next, state);
}

function follow(cursor: Cursor, frame: Frame, from: string, route: Route, state: State): Cursor {
  switch (route.kind) {
    case 'choice': {
      const key = (to: string) => `${frame.prefix}${from}>${to}`;
      const taken = (to: string) => cursor.laps[key(to)] ?? 0;
      const edge = route.edges.find(({ to, when, max = Infinity }) => taken(to) < max && (!when || when(state)))!;
      const laps = edge.max ? { ...cursor.laps, [key(edge.to)]: taken(edge.to) + 1 } : cursor.laps;
      return enter({ ...cursor, laps }, frame, edge.to, state);
    }
    case 'fork': {
      const started = route.branches.filter(({ when }) => !when || when(state)).map(({ to }) => to);
      return (started.length > 0 ? started : [route.join]).reduce(
        (entered, to) => enter(entered, frame, to, state),
        cursor,
      );
    }
    case 'join':
      return cursor.active.some((other) => other.startsWith(frame.prefix))
        ? cursor
        : enter(cursor, frame, route.join, state);
  }
}
