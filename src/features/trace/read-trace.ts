import type { INestApplicationContext } from '@nestjs/common';
import { actionOf } from '../../actions/calls.js';
import { nodeFailure } from '../../graph/node.js';
import { RunHistory } from '../../graph/run-history.js';
import type { CheckpointRow, RunRow } from '../../graph/run-row.js';
import type { Approval } from '../../harness/approvals/approval.js';
import { recordedCall } from '../../harness/call-hooks.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { Ledger } from '../../harness/ledger/ledger.js';
import { describeAction } from '../../orders/order-action.js';
import { Database } from '../../platform/database/database.js';
import { EVIDENCE, evidencePath } from '../../platform/journal/evidence.js';
import type { Evidence } from '../../platform/journal/evidence.js';
import { Journal } from '../../platform/journal/journal.js';
import type { StoredEvent } from '../../platform/journal/journal.js';
import { TicketStore } from '../../tickets/ticket-store.js';
import type { Ticket } from '../../tickets/ticket.js';
import { explainRun } from './explain-run.js';
import type { Explanation } from './explanation.js';
import { AS_IT_IS, Redaction, type Shown } from './redaction.js';
import type { Target } from './target.js';

export interface TraceEvent extends Pick<StoredEvent, 'seq' | 'at' | 'runId' | 'layer' | 'name' | 'data'> {
  /** Of a call: a tool's arguments redacted, or a model's prompt as it was sent. */
  readonly input?: unknown;
  readonly result?: unknown;
  /** A script's step or log, or a server's error, with the API's path of its screenshot. */
  readonly evidence?: { readonly text: string; readonly screenshot?: string };
  readonly erased?: true;
  /** Why a node failed, what a review proposed, or why it ended. */
  readonly detail?: string;
}

export interface TraceRun extends Pick<RunRow, 'id' | 'releaseId' | 'status' | 'createdAt'> {
  /** Counted from 1 within the ticket. */
  readonly number: number;
  /** The nodes that it is at, or was at when it was cancelled. */
  readonly at: readonly string[];
  /** Of an active run that no worker has: when one may take it. */
  readonly dueAt?: Date;
  readonly explanation: Explanation;
}

/** All that is stored under a trace id. */
export interface Trace {
  readonly traceId: string;
  readonly ticket: Pick<
    Ticket,
    'id' | 'helpdesk' | 'externalId' | 'status' | 'reason' | 'summary' | 'intents' | 'erasedAt'
  > | null;
  readonly runs: readonly TraceRun[];
  /** The writes as they stand now. */
  readonly ledger: readonly Pick<LedgerEntry, 'id' | 'runId' | 'tool' | 'status' | 'code' | 'detail'>[];
  readonly events: readonly TraceEvent[];
}

type Review = Pick<Approval, 'id' | 'runId' | 'calls' | 'status' | 'decidedBy' | 'note'> & { rules: string[] | null };

interface Sources {
  readonly database: Database;
  readonly journal: Journal;
  readonly tickets: TicketStore;
  readonly history: RunHistory;
  readonly ledger: Ledger;
}

/** For the command line, whose output is pasted into chats and bug reports, and so is always masked. */
export function readTrace(app: INestApplicationContext, target: Target) {
  const [database, journal, tickets] = [app.get(Database), app.get(Journal), app.get(TicketStore)];
  return readTraceFrom(
    { database, journal, tickets, history: app.get(RunHistory), ledger: app.get(Ledger) },
    target,
    true,
  );
}

export async function readTraceFrom(
  { database, ...sources }: Sources,
  { traceId, ticketId }: Target,
  masked: boolean,
): Promise<{ trace: Trace; redaction: Shown }> {
  // The events come first, so that the rows which are read after them know of every run and name that they mention.
  const stored = await sources.journal.stored(traceId);
  const subject = ticketId ?? '';
  const [ticket, runs, ledger, reviews, steps] = await Promise.all([
    ticketId ? sources.tickets.find(database, ticketId) : undefined,
    sources.history.runsOf(subject),
    sources.ledger.entriesOf(subject),
    database.query<Review>(
      `select id, run_id, calls, status, decided_by, note, evidence->'rules' as rules from approvals
       where subject = $1 order by seq`,
      [subject],
    ),
    database.query<Pick<CheckpointRow, 'runId' | 'node' | 'patch'>>(
      `select run_id, node, patch from checkpoints c join runs r on r.id = run_id where subject = $1 order by c.version`,
      [subject],
    ),
  ]);
  const redaction = masked ? new Redaction(ticket, runs, stored, steps) : AS_IT_IS;
  const hidden = (text: string | null) => text && redaction.text(text);
  const failures = steps.filter(({ patch }) => patch.failure !== undefined);
  const explain = (id: string) => {
    const own = <Row extends { runId: string | null }>(rows: readonly Row[]) =>
      rows.filter(({ runId }) => runId === id);
    return explainRun(
      { steps: own(steps), events: own(stored), reviews: own(reviews), ledger: own(ledger) },
      redaction,
    );
  };

  const detailOf = ({ name, runId, data }: StoredEvent): string | undefined => {
    if (name === 'node.finished' && data.outcome === 'failure') {
      const at = failures.findIndex((failure) => failure.runId === runId && failure.node === data.node);
      return at < 0 ? undefined : nodeFailure.safeParse(failures.splice(at, 1)[0]!.patch.failure).data?.message;
    }
    const review = name === 'approval.changed' ? reviews.find(({ id }) => id === data.approvalId) : undefined;
    if (!review || data.status === 'approved') return undefined;
    return data.status === 'pending' ? proposalOf(review) : (review.note ?? undefined);
  };
  const events = stored.map((event): TraceEvent => {
    const { seq, at, runId, layer, name, data } = event;
    const detail = detailOf(event);
    const cause = typeof data.cause === 'string' && { cause: redaction.text(data.cause) };
    const shown = { seq, at, runId, layer, name, data: { ...data, ...cause } };
    return { ...shown, ...bodiesOf(event, redaction), detail: detail && redaction.text(detail) };
  });

  const trace = {
    traceId,
    ticket: ticket ? { ...headOf(ticket), summary: hidden(ticket.summary) } : null,
    runs: runs.map(({ id, releaseId, status, createdAt, cursor, leased, dueAt }, index) => ({
      id,
      number: index + 1,
      releaseId,
      status,
      createdAt,
      at: cursor.active,
      dueAt: (status === 'active' && !leased && dueAt) || undefined,
      explanation: explain(id),
    })),
    ledger: ledger.map(({ id, runId, tool, status, code, detail }) => ({
      id,
      runId,
      tool,
      status,
      code,
      detail: hidden(detail),
    })),
    events,
  };
  return { trace, redaction };
}

/** Only what belongs to one run, if one is named. */
export function narrowed(trace: Trace, runId: string | null): Trace {
  if (runId === null) return trace;
  return {
    ...trace,
    runs: trace.runs.filter(({ id }) => id === runId),
    ledger: trace.ledger.filter((entry) => entry.runId === runId),
    events: trace.events.filter((event) => event.runId === runId),
  };
}

function headOf({ id, helpdesk, externalId, status, reason, intents, erasedAt }: Ticket) {
  return { id, helpdesk, externalId, status, reason, intents, erasedAt };
}

function bodiesOf({ name, data, payload, traceId }: StoredEvent, redaction: Shown): Partial<TraceEvent> {
  if (!(name.endsWith('.called') || data.evidence) || data.payloadId === undefined) return {};
  if (!payload) return { erased: true };
  if (payload.key === EVIDENCE) {
    const { text, image } = payload.body as Evidence;
    const screenshot = image && evidencePath(traceId, String(data.payloadId));
    return { evidence: { text: redaction.text(text), screenshot } };
  }
  const { input, result } = recordedCall(payload.body);
  if (name === 'tool.called') return { input: redaction.value(input), result: redaction.value(result) };
  if (result.kind === 'error') return { input, result: redaction.value(result) };
  // A model's side of the exchange is recorded as it crossed the wire, and so is masked already.
  return { input, result: data.target === 'embedding' ? undefined : result };
}

function proposalOf({ calls, rules }: Review): string {
  const what = calls.map((call) => {
    const action = actionOf(call);
    return action ? describeAction(action) : call.tool;
  });
  return what.join(', ') + (rules?.length ? `; rules: ${rules.join(', ')}` : '');
}

export const listIn = (joined: unknown): string[] => (typeof joined === 'string' && joined ? joined.split(',') : []);
