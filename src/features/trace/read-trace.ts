import type { INestApplicationContext } from '@nestjs/common';
import { actionOf } from '../../actions/calls.js';
import { nodeFailure } from '../../graph/node.js';
import { RunHistory } from '../../graph/run-history.js';
import type { RunRow } from '../../graph/run-row.js';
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
import { Redaction } from './redaction.js';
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
}

/** All that is stored under a trace id, with nothing personal left in it. */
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

type Review = Pick<Approval, 'id' | 'calls' | 'note'> & { rules: string[] | null };

export async function readTrace(
  app: INestApplicationContext,
  { traceId, ticketId }: Target,
): Promise<{ trace: Trace; redaction: Redaction }> {
  const database = app.get(Database);
  // The events come first, so that the rows which are read after them know of every run and name that they mention.
  const stored = await app.get(Journal).stored(traceId);
  const subject = ticketId ?? '';
  const [ticket, runs, ledger, reviews, failures] = await Promise.all([
    ticketId ? app.get(TicketStore).find(database, ticketId) : undefined,
    app.get(RunHistory).runsOf(subject),
    app.get(Ledger).entriesOf(subject),
    database.query<Review>(`select id, calls, note, evidence->'rules' as rules from approvals where subject = $1`, [
      subject,
    ]),
    database.query<{ runId: string; node: string; failure: unknown }>(
      `select run_id, node, patch->'failure' as failure from checkpoints c join runs r on r.id = run_id
       where subject = $1 and patch ? 'failure' order by c.version`,
      [subject],
    ),
  ]);
  const redaction = new Redaction(ticket, runs, stored);
  const hidden = (text: string | null) => text && redaction.text(text);

  const detailOf = ({ name, runId, data }: StoredEvent): string | undefined => {
    if (name === 'node.finished' && data.outcome === 'failure') {
      const at = failures.findIndex((failure) => failure.runId === runId && failure.node === data.node);
      return at < 0 ? undefined : nodeFailure.safeParse(failures.splice(at, 1)[0]!.failure).data?.message;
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

function bodiesOf({ name, data, payload, traceId }: StoredEvent, redaction: Redaction): Partial<TraceEvent> {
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
