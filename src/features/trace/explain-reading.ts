import { z } from 'zod';
import type { CheckpointRow } from '../../graph/run-row.js';
import type { StoredEvent } from '../../platform/journal/journal.js';
import { isRecord } from '../../platform/json.js';
import { requests, type Request } from '../../tickets/request.js';
import type { Explanation } from './explanation.js';
import { recordsIn, type Shown } from './redaction.js';

export type Step = Pick<CheckpointRow, 'node' | 'patch'>;
type Explained = Explanation['readings'][number];

const words = z.array(z.string()).catch([]);
/** As much of a Reading as is shown, in a shape that every stored format has. */
const storedReading = z.object({
  language: z.string(),
  intents: words,
  questions: words,
  unexplained: words,
  passedOn: z.array(z.object({ quote: z.string() })).catch([]),
  requests: requests.catch([]),
  aside: z.string().nullable().catch(null),
  handOff: z.object({ reason: z.string() }).nullable().catch(null),
});
const ADDRESS_PARTS = ['name', 'line1', 'line2', 'city', 'region', 'postalCode', 'country'] as const;
const withCorrections = z.object({ corrections: z.array(z.unknown()).min(1) });

/** One for each time that the run passed through the node that reads first. `steps` begins with the run's input. */
export function explainReadings(steps: readonly Step[], events: readonly StoredEvent[], shown: Shown): Explained[] {
  const first = steps.find(({ patch }) => patch.reading)?.node;
  const starts = steps.flatMap(({ node, patch }, at) => (patch.reading && node === first ? [at] : []));
  const asked = new Set(events.filter(({ name }) => name === 'model.called').map(({ data }) => data.node));
  const names = namesIn([steps, events]);

  return starts.flatMap((start, index) => {
    const own = steps.slice(start, starts[index + 1]);
    const last = (field: string) => own.findLast(({ patch }) => patch[field] !== undefined)?.patch[field];
    const reading = storedReading.safeParse(last('reading')).data;
    if (!reading) return [];
    // Once the orders are looked up, each branch has its own.
    const found = requests.safeParse([last('refundRequests'), last('logisticsRequests')].flat()).data;
    const fault = z.string().safeParse(last('triageFault')).data;
    const byModel = !fault && own.some(({ node, patch }) => patch.reading && asked.has(node));
    const unasked = reading.handOff ? 'escalated' : 'not_asked';
    const why = fault ? 'model_failed' : last('hasModel') === false ? 'no_model' : unasked;
    return {
      by: byModel ? 'model' : 'rules',
      why: byModel ? null : why,
      fault: fault ? shown.text(fault) : null,
      corrected: withCorrections.safeParse(steps[0]!.patch.conversation).success,
      language: reading.language,
      intents: reading.intents,
      requests: (found ?? reading.requests).flatMap((request) => [
        explainRequest(request, false, names, shown),
        ...(request.otherwise ? [explainRequest(request.otherwise, true, names, shown)] : []),
      ]),
      questions: reading.questions.map((question) => shown.text(question)),
      passedOn: reading.passedOn.map(({ quote }) => shown.text(quote)),
      unexplained: reading.unexplained.map((sentence) => shown.text(sentence)),
      aside: reading.aside,
      handOff: reading.handOff?.reason ?? null,
    };
  });
}

function explainRequest(
  { wishes, problem, order, unknownNumber, items, address, onlyIf, quote }: Request,
  isFallback: boolean,
  names: ReadonlyMap<string, string>,
  shown: Shown,
): Explained['requests'][number] {
  const text = (value: string | null | undefined) => (value ? shown.text(value) : null);
  return {
    wishes,
    problem,
    order: text(order?.number),
    unknownNumber: text(unknownNumber),
    scope: Array.isArray(items) ? 'lines' : items,
    lines: (Array.isArray(items) ? items : []).map((item) => ({
      name: shown.text(names.get(`${order?.id} ${item.lineId}`) ?? item.quote ?? item.lineId),
      quantity: item.quantity === 'all' ? null : item.quantity,
      to: text(item.to && (names.get(item.to) ?? item.to)),
    })),
    address: text(ADDRESS_PARTS.flatMap((part) => address?.[part] || []).join(', ')),
    onlyIf: onlyIf ?? null,
    isFallback,
    quote: text(quote),
  };
}

/** What the run's records call each line, under its order's id and its own, and each variant, under its id. */
function namesIn(stored: unknown): Map<string, string> {
  const names = new Map<string, string>();
  for (const { id, lines, options } of recordsIn(stored)) {
    if (typeof id !== 'string') continue;
    if (isRecord(options)) names.set(id, Object.values(options).join(' / '));
    for (const line of Array.isArray(lines) ? lines.filter(isRecord) : [])
      if (typeof line.name === 'string') names.set(`${id} ${String(line.id)}`, line.name);
  }
  return names;
}
