import type { Fields, NodeKind, State } from './node.js';

/** What code declares of a workflow: the graph that it starts in, and the fields that a run is given. */
export interface WorkflowDeclaration {
  readonly name: string;
  readonly input: Fields;
  /** Graphs that code gives it, in the place of any of the same name in a release. */
  readonly files?: Readonly<Record<string, string>>;
}

/** The target of an edge that ends its graph. */
export const END = 'end';

export interface Edge {
  readonly to: string;
  readonly when?: (state: State) => boolean;
  /** `when`, as it is written. */
  readonly condition?: string;
  /** How often it may be taken. After that it is passed over. */
  readonly max?: number;
}

export type Route =
  /** The first edge that applies is taken. The last always applies. */
  | { readonly kind: 'choice'; readonly edges: readonly Edge[] }
  /** Every branch that applies starts; `join` follows when those have finished. */
  | { readonly kind: 'fork'; readonly branches: readonly Edge[]; readonly join: string }
  /** The way on from a branch. */
  | { readonly kind: 'join'; readonly join: string };

export interface Step {
  readonly kind: NodeKind;
  /** For each field of the kind, the field of the state that it stands for. */
  readonly reads: Readonly<Record<string, string>>;
  readonly writes: Readonly<Record<string, string>>;
}

export interface GraphNode {
  readonly name: string;
  readonly body: Step | Graph;
  readonly next: Route;
  readonly onFailure?: string;
}

export interface Graph {
  readonly name: string;
  readonly start: Route;
  readonly nodes: ReadonlyMap<string, GraphNode>;
}

export const isGraph = (body: Step | Graph): body is Graph => 'nodes' in body;

/** The nodes that a route can start. */
export function targetsOf(route: Route): string[] {
  if (route.kind === 'choice') return route.edges.map((edge) => edge.to).filter((to) => to !== END);
  return route.kind === 'fork' ? [...route.branches.map((edge) => edge.to), route.join] : [route.join];
}

/** The step at a path such as `reply/draft`. */
export function stepAt(root: Graph, path: string): Step {
  const body = path.split('/').reduce<Step | Graph | undefined>((parent, name) => {
    return parent && isGraph(parent) ? parent.nodes.get(name)?.body : undefined;
  }, root);
  if (!body || isGraph(body)) throw new Error(`${root.name} has no step ${path}`);
  return body;
}
