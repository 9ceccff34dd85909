import type { NodeFailure, State } from '../../graph/node.js';
import type { Comparison } from '../../graph/rehearsals.js';
import type { RunStep } from '../../graph/run-history.js';
import { recordedCall } from '../../harness/call-hooks.js';
import { describeAction } from '../../orders/order-action.js';
import type { HandOff } from '../../tickets/hand-off.js';
import type { Proposal } from '../../workflow/review/review-node.js';
import { changesBetween } from './changes.js';
import type { Change } from './changes.js';
import type { Shown } from './redaction.js';

/** What a run came to. */
export interface Result {
  readonly path: readonly string[];
  readonly rules: readonly string[];
  readonly actions: readonly string[];
  readonly handOff: string | null;
  readonly draft: string | null;
}

type Place = Pick<RunStep, 'node' | 'outcome'>;

/** A comparison in a ticket's terms, redacted. */
export interface Replayed {
  readonly same: boolean;
  readonly divergence: {
    /** The last node at which both agree. */
    readonly after: string | null;
    /** Null where that side had ended. */
    readonly before: Place | null;
    readonly now: Place | null;
    /** In the patch, where both ran the same node. */
    readonly changes: readonly Change[];
  } | null;
  readonly unrecorded: readonly { node: string; kind: 'tool' | 'model'; name: string; input: unknown }[];
  readonly erased: boolean;
  readonly before: Result;
  readonly now: Result;
}

export function inTicketTerms(comparison: Comparison, redaction: Shown): Replayed {
  const { same, before, now, divergence, unrecorded, erased } = comparison;
  return {
    same,
    divergence: divergence === undefined ? null : divergenceAt(divergence, comparison, redaction),
    unrecorded: unrecorded.map(({ name, data, payload }) => {
      const { input } = recordedCall(payload!.body);
      const call = { node: String(data.node), name: String(data.target) };
      return name === 'model.called'
        ? { ...call, kind: 'model', input }
        : { ...call, kind: 'tool', input: redaction.value(input) };
    }),
    erased,
    before: resultOf(before.steps, before.state, redaction),
    now: resultOf(now.steps, now.state, redaction),
  };
}

function divergenceAt(at: number, comparison: Comparison, redaction: Shown): Replayed['divergence'] {
  const [before, now] = [comparison.before.steps[at], comparison.now.steps[at]];
  const placeOf = (step?: RunStep) => (step ? { node: step.node, outcome: step.outcome } : null);
  const changes = before?.node === now?.node ? changesBetween(before?.patch, now?.patch) : [];
  return {
    after: comparison.before.steps[at - 1]?.node ?? null,
    before: placeOf(before),
    now: placeOf(now),
    changes: changes.map((change) => ({
      ...change,
      before: redaction.value(change.before),
      now: redaction.value(change.now),
    })),
  };
}

function resultOf(steps: readonly RunStep[], state: State, redaction: Shown): Result {
  // Each field was validated when its node wrote it.
  const { plan, draft, failure, ...rest } = state as Partial<Proposal> & { handOff?: HandOff; failure?: NodeFailure };
  const handOff = rest.handOff ?? plan?.handOff ?? (failure && { reason: failure.code, summary: failure.message });
  const stops = steps.filter(({ node }, at) => steps[at - 1]?.outcome !== 'pause' || steps[at - 1]?.node !== node);
  return {
    path: stops.map(({ node, outcome }) => (outcome === 'failure' ? `${node} (failed)` : node)),
    rules: plan?.rules ?? [],
    actions: plan?.actions.map((action) => redaction.text(describeAction(action))) ?? [],
    handOff: handOff ? `${handOff.reason}: ${redaction.text(handOff.summary)}` : null,
    draft: draft ? redaction.text(draft.text) : null,
  };
}
