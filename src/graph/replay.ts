import { digest, jsonb } from '../platform/json.js';
import { FORGETFUL, type Checkpoint } from './checkpointer.js';
import { begin, type Cursor } from './cursor.js';
import { Execution, type ExecutionOptions } from './execution.js';
import { failure, FAILURE_FIELD, nodeFailure, pause, type NodeContext, type Outcome, type State } from './node.js';
import type { RecordedStep, RunRecord, RunStep } from './run-history.js';
import type { RunRow } from './run-row.js';
import { isGraph, type Graph, type Step } from './workflow.js';

/**
 * Gives each node the answers and the time that it had. Nodes run one at a time, in the order in which they finished,
 * because which of two parallel branches came first decides what a failure leaves of the other.
 */
export class Replay {
  readonly steps: RunStep[] = [];
  private readonly gates = new Map<string, () => void>();
  private readonly paused = new Set<string>();
  private cursor!: Cursor;
  private turn?: string;
  /** Set on reaching the place where a run was cancelled, or is still at work. */
  private cutShort = false;

  constructor(
    private readonly run: RunRow,
    private readonly record: RunRecord,
  ) {}

  get divergence(): number | undefined {
    const { steps } = this.record;
    const lacking = this.steps.length < steps.length ? this.steps.length : undefined;
    return this.firstDifference() ?? lacking;
  }

  async perform(options: ExecutionOptions, input: State): Promise<State> {
    const checkpointer = {
      ...FORGETFUL,
      commit: (checkpoint: Checkpoint) => Promise.resolve(this.committed(checkpoint)),
    };
    const directed = { ...options, checkpointer, graph: this.directed(options.graph, '') };
    this.cursor = begin(options.graph, input);
    for (let state = input; ;) {
      this.paused.clear();
      this.passTurn();
      const execution = new Execution(directed, state, this.cursor);
      const status = await execution.run();
      state = execution.state;
      // What a person decided about one result says nothing of another.
      const goesOn = this.firstDifference() === undefined && this.steps.length < this.record.steps.length;
      if (status !== 'paused' || !goesOn) return state;
    }
  }

  private firstDifference(): number | undefined {
    const hash = (step?: RunStep) => step && digest(JSON.parse(jsonb([step.node, step.outcome, step.patch])));
    const at = this.steps.findIndex((step, index) => hash(step) !== hash(this.record.steps[index]));
    return at < 0 ? undefined : at;
  }

  private directed(graph: Graph, prefix: string): Graph {
    const nodes = [...graph.nodes].map(([name, node]) => {
      const [path, { body }] = [prefix + name, node];
      if (isGraph(body)) return [name, { ...node, body: this.directed(body, `${path}/`) }] as const;
      const run = (input: State, context: NodeContext) => this.visit(path, body, input, context);
      return [name, { ...node, body: { ...body, kind: { ...body.kind, run } } }] as const;
    });
    return { ...graph, nodes: new Map<string, (typeof nodes)[number][1]>(nodes) };
  }

  private async visit(path: string, step: Step, input: State, context: NodeContext): Promise<Outcome> {
    if (this.turn !== path) await new Promise<void>((open) => this.gates.set(path, open));
    const { steps, recording } = this.record;
    const recorded = this.nextVisit(path);
    const isUnfinished = this.run.status === 'cancelled' || this.run.status === 'active';
    this.cutShort ||= isUnfinished && steps.at(-1)?.outcome !== 'pause' && this.hasUsedRecord();
    const time = (recorded ?? steps[this.steps.length] ?? steps.at(-1))?.startedAt ?? this.run.createdAt;
    const mode = { kind: 'replay', recording: new Map([...recording, ...(recorded?.recording ?? [])]) } as const;

    const outcome = this.cutShort
      ? pause<State>()
      : ((recorded && this.fromOutside(recorded, step)) ??
        (await step.kind.run(input, { ...context, mode, now: () => time })));
    if (outcome.kind === 'pause') {
      this.paused.add(path);
      this.passTurn();
    }
    return outcome;
  }

  /** What a node made of being resumed, or of its worker dying, is not the code's doing, and is taken as it was. */
  private fromOutside({ node, outcome, patch }: RecordedStep, { writes }: Step): Outcome | undefined {
    const cause = outcome === 'failure' ? nodeFailure.safeParse(patch[FAILURE_FIELD]).data : undefined;
    const wasResumed = this.steps.findLast((step) => step.node === node)?.outcome === 'pause';
    if (!wasResumed && cause?.code !== 'crashed') return undefined;
    if (outcome === 'failure') return cause && failure(cause.code, cause.message);
    const written = Object.entries(writes).filter(([, field]) => field in patch);
    return { kind: outcome, patch: Object.fromEntries(written.map(([own, field]) => [own, patch[field]])) };
  }

  private committed({ node, patch, cursor, status }: Checkpoint): void {
    if (this.cutShort) return;
    const outcome = status === 'paused' ? 'pause' : FAILURE_FIELD in patch ? 'failure' : 'done';
    this.steps.push({ node, outcome, patch });
    this.cursor = cursor;
    for (const path of this.gates.keys()) if (!cursor.active.includes(path)) this.gates.delete(path);
    if (status === 'active') this.passTurn();
  }

  /** To the active node that the record has first. One that it lacks comes last. */
  private passTurn(): void {
    const { steps } = this.record;
    const ready = this.cursor.active.filter((path) => !this.paused.has(path));
    this.turn = steps.find((step) => ready.includes(step.node) && step === this.nextVisit(step.node))?.node ?? ready[0];
    if (this.turn === undefined) return;
    this.gates.get(this.turn)?.();
    this.gates.delete(this.turn);
  }

  private nextVisit(path: string): RecordedStep | undefined {
    const visits = this.steps.filter(({ node }) => node === path).length;
    return this.record.steps.filter(({ node }) => node === path)[visits];
  }

  private hasUsedRecord(): boolean {
    return this.record.steps.every(({ node }) => this.nextVisit(node) === undefined);
  }
}
