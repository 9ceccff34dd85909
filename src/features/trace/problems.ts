import { counted } from '../../platform/wording.js';
import { ERASED } from '../../tickets/ticket.js';
import type { Trace, TraceEvent } from './read-trace.js';

const SETBACKS = new Set(['failed', 'stale', 'in_doubt']);

/** Each says in words what is wrong with an event, if anything. The gravest come first. */
const CHECKS: readonly ((event: TraceEvent) => string | false)[] = [
  ({ name, data, detail }) =>
    name === 'node.finished' &&
    data.outcome === 'failure' &&
    `${data.node} failed (${data.error})${detail ? `: ${detail}` : ''}`,
  ({ name, data }) => name === 'run.audited' && `the checkpoints do not add up to the stored state (${data.error})`,
  ({ name, data }) =>
    name.endsWith('.called') &&
    data.outcome === 'error' &&
    data.error !== 'cancelled' &&
    `${name === 'tool.called' ? 'the tool' : 'the model'} ${data.target} failed${within(data)} (${data.error}): ${data.cause ?? ERASED}`,
  ({ name, data }) =>
    name === 'loop.ended' &&
    data.reason !== 'finished' &&
    data.reason !== 'cancelled' &&
    `the loop ${data.loop} stopped${within(data)} (${data.reason})`,
  ({ name, data }) => name === 'loop.runaway' && `the loop ${data.loop} showed a sign of runaway (${data.sign})`,
  ({ name, data }) => name === 'node.retrying' && `${data.node} had to be tried again (${data.error})`,
  ({ name }) => name === 'run.held' && 'the throttle held the run back',
  ({ name }) => name === 'approval.overdue' && 'the review was overdue',
  ({ name, data }) => name === 'run.rested' && data.status === 'failed' && 'the run failed',
  ({ name, data }) => name === 'run.rested' && data.status === 'cancelled' && `the run was cancelled (${data.reason})`,
];

const within = ({ node }: TraceEvent['data']) => (node ? ` in ${node}` : '');

/** What went wrong, each thing once, the newest run first. */
export function problemsIn({ ticket, runs, ledger, events }: Trace): string[] {
  const writes = ledger
    .filter(({ status, code }) => SETBACKS.has(status) || (code !== null && (status === 'queued' || status === 'sent')))
    .map(({ tool, status, code, detail }) =>
      [`the write ${tool} is ${status}`, code && ` (${code})`, detail && `: ${detail}`].filter(Boolean).join(''),
    );
  const found = [...runs.toReversed(), undefined].flatMap((run) => {
    const own = events.filter(({ runId }) => runId === (run?.id ?? null));
    const label = run && runs.length > 1 ? `run ${run.number}: ` : '';
    return CHECKS.flatMap((check) => own.flatMap((event) => check(event) || [])).map((problem) => label + problem);
  });
  const times = new Map<string, number>();
  for (const problem of found) times.set(problem, (times.get(problem) ?? 0) + 1);
  return [
    ...writes,
    ...[...times].map(([text, count]) => (count > 1 ? `${text} [${counted(count, 'time')}]` : text)),
    ...(ticket?.status === 'handed_off' ? [`the ticket was handed off (${ticket.reason}): ${ticket.summary}`] : []),
  ];
}
