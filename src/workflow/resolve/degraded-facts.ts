import { z } from 'zod';
import type { State } from '../../graph/node.js';
import { degraded, degradedStep } from '../../harness/tools/degraded.js';
import type { OrderRecord } from '../../orders/order-record.js';
import { inEnglish } from '../../sentences/sentences.js';

export const degradedFact = degraded.extend({ fact: z.string().describe("An order's parcels, or a step's field.") });
export type DegradedFact = z.output<typeof degradedFact>;

const marked = z.object({ degraded });

/** All that a run knows only from a fallback: its orders' parcels, its plug-ins' reads, and each field with a mark. */
export function degradedIn(records: readonly OrderRecord[], state: State): DegradedFact[] {
  const parcels = records.flatMap(({ order, degraded: mark }) =>
    mark ? [{ fact: inEnglish('parcels_of', { order: order.number }), ...mark }] : [],
  );
  const fields = Object.keys(state)
    .toSorted()
    .flatMap((fact) => {
      const { step, reads = [] } = degradedStep.safeParse(state[fact]).data ?? {};
      if (step) return reads.map((mark) => ({ fact: inEnglish('the_step', { step }), ...mark }));
      const { data } = marked.safeParse(state[fact]);
      return data ? [{ fact, ...data.degraded }] : [];
    });
  return distinctFacts([...parcels, ...fields]);
}

export const distinctFacts = (facts: readonly DegradedFact[]): DegradedFact[] => [
  ...new Map(facts.map((mark) => [`${mark.fact} ${mark.tool}`, mark])).values(),
];

/** For the reviewer. */
export function describeDegraded({ fact, tool, standIn, ageSeconds = 0, cause }: DegradedFact): string {
  const instead = standIn
    ? inEnglish('stand_in', { tool: standIn })
    : inEnglish('old_answer', { span: lengthOf(ageSeconds) });
  return inEnglish('degraded', { fact, tool, cause, instead });
}

function lengthOf(seconds: number): string {
  const [size, unit] = seconds < 120 ? [1, 'second'] : seconds < 7200 ? [60, 'minute'] : [3600, 'hour'];
  return new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' }).format(Math.ceil(seconds / size));
}
