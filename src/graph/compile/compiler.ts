import { Conditions } from '../../platform/conditions.js';
import { YamlFile } from '../../platform/settings/yaml-file.js';
import { SetupError } from '../../platform/setup-error.js';
import { STATE_PREFIX } from '../node.js';
import type { NodeKind, Release, State } from '../node.js';
import { END, targetsOf } from '../workflow.js';
import type { Edge, Graph, GraphNode, Route, Step, WorkflowDeclaration } from '../workflow.js';
import { checkDataFlow, fieldsOf } from './data-flow.js';
import { graphFile } from './graph-file.js';
import type { NodeSource, RouteSource } from './graph-file.js';
import { checkStructure, reachableFrom } from './structure.js';
import type { Report } from './structure.js';

const MOST_LEVELS = 3;

type Path = readonly PropertyKey[];
/** Reports a problem in the file that is being read. */
type Complain = (path: Path, message: string) => undefined;

/** Turns a workflow's files into a graph that can run, or throws every problem found, each with its file and line. */
export function compile(workflow: WorkflowDeclaration, files: Release['files'], kinds: ReadonlyMap<string, NodeKind>) {
  return new Compiler({ ...files, ...workflow.files }, kinds).compile(workflow);
}

class Compiler {
  private readonly problems = new Set<string>();
  private readonly sources = new Map<Graph, YamlFile>();
  /** The names of the graphs whose own file has a problem. */
  private readonly broken = new Set<string>();
  /** A condition can be compiled only when every field is known. */
  private readonly unlinked: ((conditions: Conditions, fields: readonly string[]) => void)[] = [];

  constructor(
    private readonly files: Release['files'],
    private readonly kinds: ReadonlyMap<string, NodeKind>,
  ) {}

  compile({ name, input }: WorkflowDeclaration): Graph {
    const report: Report = (graph, path, message) => this.problems.add(this.sources.get(graph)!.problem(path, message));
    const root = this.graph(name, 1);
    if (!root) throw new SetupError(`workflows/${name}.yaml is missing`);
    // Each pass relies on the one before: there is no use in tracing data through a node that does not exist.
    for (const graph of this.sources.keys()) if (!this.broken.has(graph.name)) checkStructure(graph, report);
    this.refuseOnProblems();
    checkDataFlow(root, input, report);
    const fields = fieldsOf(root, input);
    const conditions = new Conditions(Object.fromEntries(fields.map((field) => [field, 'dyn'])));
    for (const link of this.unlinked) link(conditions, fields);
    this.refuseOnProblems();
    return root;
  }

  private refuseOnProblems(): void {
    if (this.problems.size > 0) throw new SetupError(...this.problems);
  }

  private graph(name: string, level: number): Graph | undefined {
    const text = this.files[`workflows/${name}.yaml`];
    if (text === undefined) return undefined;
    try {
      return this.graphIn(new YamlFile(`workflows/${name}.yaml`, text), name, level);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      this.problems.add(error.message);
      return { name, start: { kind: 'choice', edges: [] }, nodes: new Map() };
    }
  }

  private graphIn(file: YamlFile, name: string, level: number): Graph {
    const source = file.parse(graphFile);
    const complain: Complain = (path, message) => {
      this.broken.add(name);
      this.problems.add(file.problem(path, message));
    };
    const known = (target: string | undefined, path: Path) => {
      if (target !== undefined && !Object.hasOwn(source.nodes, target)) complain(path, `there is no node ${target}`);
    };
    const route = (given: RouteSource | undefined, path: Path) => this.route(given, path, known, complain);

    const start = route(source.start, ['start']);
    const routes = new Map(
      Object.entries(source.nodes).map(([n, node]) => [n, route(node.next, ['nodes', n, 'next'])]),
    );
    for (const fork of [start, ...routes.values()].filter((first) => first.kind === 'fork')) {
      for (const { to } of fork.branches) {
        if (source.nodes[to]?.next) complain(['nodes', to, 'next'], `${to} is a parallel branch: its join comes next`);
        routes.set(to, { kind: 'join', join: fork.join });
      }
    }
    known(source.onFailure, ['onFailure']);
    // The default failure edge is not for its own target and what follows that, where it would make a cycle.
    const handling = reachableFrom(source.onFailure ? [source.onFailure] : [], (from) =>
      routes.has(from) ? targetsOf(routes.get(from)!) : [],
    );

    const nodes = new Map<string, GraphNode>();
    for (const [nodeName, node] of Object.entries(source.nodes)) {
      known(node.onFailure, ['nodes', nodeName, 'onFailure']);
      const body = this.body(node, level, (path, message) => complain(['nodes', nodeName, ...path], message));
      const onFailure = node.onFailure ?? (handling.has(nodeName) ? undefined : source.onFailure);
      if (body) nodes.set(nodeName, { name: nodeName, body, next: routes.get(nodeName)!, onFailure });
    }
    const graph = { name, start, nodes };
    this.sources.set(graph, file);
    return graph;
  }

  private body(node: NodeSource, level: number, complain: Complain): Step | Graph | undefined {
    if (node.graph !== undefined) {
      if (level === MOST_LEVELS) return complain(['graph'], `graphs nest more than ${MOST_LEVELS} levels deep`);
      return this.graph(node.graph, level + 1) ?? complain(['graph'], `there is no graph ${node.graph}`);
    }
    const kind = this.kinds.get(node.kind!);
    if (!kind) return complain(['kind'], `there is no node kind ${node.kind}`);
    const mapped = (side: 'reads' | 'writes') => {
      for (const field of Object.keys(node[side] ?? {})) {
        if (!Object.hasOwn(kind[side], field)) complain([side, field], `${kind.name} ${side} no field ${field}`);
      }
      return Object.fromEntries(Object.keys(kind[side]).map((field) => [field, node[side]?.[field] ?? field]));
    };
    const reads = mapped('reads');
    // Added after the data flow is checked, since the node must do without those that are not there.
    if (kind.seesState)
      this.unlinked.push((_, fields) => fields.forEach((field) => (reads[STATE_PREFIX + field] = field)));
    return { kind: this.configured(kind, node.with, complain), reads, writes: mapped('writes') };
  }

  private configured(kind: NodeKind, given: NodeSource['with'], complainOfNode: Complain): NodeKind {
    const complain: Complain = (path, message) => complainOfNode(['with', ...path], message);
    if (given && !kind.configure) complain([], `${kind.name} takes no options`);
    const run = kind.configure?.({
      files: this.files,
      complain,
      withFields: (link) => this.unlinked.push((_, fields) => link(fields)),
      options(schema) {
        const { data, error } = schema.safeParse(given ?? {});
        for (const { path, message } of error?.issues ?? [])
          complain(path, `${['with', ...path].join('.')}: ${message}`);
        return data;
      },
    });
    return run ? { ...kind, run } : kind;
  }

  private route(
    source: RouteSource | undefined,
    path: Path,
    known: (target: string, path: Path) => void,
    complain: Complain,
  ): Route {
    const edge = ({ to, when, max }: { to: string; when?: string; max?: number }, at: Path): Edge => {
      if (when === undefined) return { to, max };
      let test: (state: State) => boolean;
      this.unlinked.push((conditions) => (test = conditions.compile(when, (message) => complain(at, message))));
      return { to, max, condition: when, when: (state) => test(state) };
    };
    if (typeof source !== 'object' || Array.isArray(source)) {
      const edges = Array.isArray(source) ? source : [{ to: source ?? END }];
      for (const [index, { to }] of edges.entries()) if (to !== END) known(to, [...path, index]);
      const last = edges.at(-1)!;
      if (last.when ?? last.max) complain(path, 'this router has no fallback: its last edge must have no when or max');
      return { kind: 'choice', edges: edges.map((branch, index) => edge(branch, [...path, index])) };
    }
    known(source.join, [...path, 'join']);
    for (const [index, { to }] of source.parallel.entries()) known(to, [...path, 'parallel', index]);
    const branches = source.parallel.map((branch, index) => edge(branch, [...path, 'parallel', index]));
    return { kind: 'fork', branches, join: source.join };
  }
}
