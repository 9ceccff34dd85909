import { problemsIn } from '../../features/trace/problems.js';
import { narrowed, type Trace, type TraceEvent, type TraceRun } from '../../features/trace/read-trace.js';
import { duration, oneLine } from '../../platform/wording.js';
import { indented } from '../terminal/text.js';
import { eventLines } from './event-lines.js';
import { explanationLines } from './explanation-lines.js';
import { pathLines } from './path.js';

const TIME_WIDTH = 14;

/** A trace for a person: what went wrong, and then each run. */
export function report(trace: Trace, full: boolean): string[] {
  const { traceId, ticket, runs, events } = trace;
  const problems = problemsIn(trace).map((problem) => `  - ${oneLine(problem, full ? 4000 : 400)}`);
  const outside = events.filter(({ runId }) => !runs.some(({ id }) => id === runId));
  return [
    ticket
      ? `Ticket ${ticket.id} is ${ticket.status}${ticket.reason ? ` (${ticket.reason})` : ''}`
      : `Trace ${traceId} belongs to no ticket`,
    ...(problems.length > 0 ? ['', 'What went wrong', ...problems] : ['Nothing went wrong.']),
    '',
    ...(ticket
      ? [
          `Helpdesk  ${ticket.helpdesk}, ticket ${oneLine(ticket.externalId)}`,
          `Trace     ${traceId}`,
          `Intents   ${ticket.intents.join(', ') || 'none'}`,
          ...(ticket.erasedAt ? [`Erased    ${ticket.erasedAt.toISOString()}`] : []),
        ]
      : []),
    'Times are in UTC.',
    ...runs.flatMap((run) => runLines(run, narrowed(trace, run.id).events, full)),
    ...(outside[0] ? ['', `Outside any run, from ${outside[0].at.toISOString()}`, ...timeline(outside, full)] : []),
  ];
}

/** One event by itself, as it comes in. */
export function liveLines(event: TraceEvent, full: boolean): string[] {
  const { node } = event.data;
  const [head, ...bodies] = eventLines(event, full);
  return timed(event.at, [node && event.layer !== 'graph' ? `${node}: ${head}` : head!, ...bodies]);
}

function runLines(run: TraceRun, events: readonly TraceEvent[], full: boolean): string[] {
  const since = (event: TraceEvent, from: Date) => duration(Math.max(0, +startOf(event) - +from));
  const held = events.find(({ name }) => name === 'run.held');
  const first = events.find(({ data }) => data.node !== undefined);
  const rest = events.find(({ name }) => name === 'run.rested');
  const reason = events.findLast(({ name }) => name === 'run.rested')?.data.reason;
  const times = [
    `started ${run.createdAt.toISOString()}`,
    first && (held ? `held by the throttle for ${since(first, held.at)}` : `queued for ${since(first, run.createdAt)}`),
    rest && `${rest.data.status} after ${since(rest, run.createdAt)}`,
    run.dueAt && `waits for a worker, due ${run.dueAt.toISOString()}`,
  ];
  const path = pathLines(events);
  const why = explanationLines(run.explanation, full);
  const where = run.at.length > 0 ? ` at ${run.at.join(', ')}` : '';
  return [
    '',
    `Run ${run.number}  ${run.id}  ${run.status}${where}${reason ? ` (${reason})` : ''}  release ${run.releaseId.slice(0, 8)}`,
    `  ${times.filter(Boolean).join(', ')}`,
    ...(why.length > 0 ? ['', ...indented(why, 2)] : []),
    ...(path.length > 0 ? ['', ...indented(path, 2)] : []),
    '',
    ...timeline(events, full),
  ];
}

/** Each try of a node with its loops and calls under it, so that parallel branches do not interleave. */
function timeline(events: readonly TraceEvent[], full: boolean): string[] {
  const open = new Map<unknown, Block>();
  const blocks: Block[] = [];
  for (const event of events) {
    const { node } = event.data;
    const block = open.get(node) ?? { inner: [] };
    if (!open.has(node)) blocks.push(block);
    if (node === undefined || event.layer === 'graph') {
      block.head = event;
      open.delete(node);
    } else {
      block.inner.push(event);
      open.set(node, block);
    }
  }
  return blocks.flatMap(({ head, inner }) => [
    ...timed(
      earliest(head ? [head, ...inner] : inner),
      head ? eventLines(head, full) : [`${inner[0]!.data.node} did not finish`],
    ),
    ...inner.flatMap((event) => timed(startOf(event), indented(eventLines(event, full), 2))),
  ]);
}

interface Block {
  head?: TraceEvent;
  readonly inner: TraceEvent[];
}

/** A node or a call is journalled when it ends. */
const startOf = ({ at, data }: TraceEvent) => new Date(+at - Number(data.ms ?? 0));

const earliest = (events: readonly TraceEvent[]) => new Date(Math.min(...events.map((event) => +startOf(event))));

function timed(at: Date, [first, ...rest]: readonly string[]): string[] {
  return indented([at.toISOString().slice(11, 23).padEnd(TIME_WIDTH) + first, ...indented(rest, TIME_WIDTH)], 2);
}
