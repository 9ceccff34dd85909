import { Injectable } from '@nestjs/common';
import { actionOf } from '../../actions/calls.js';
import type { Approval, ApprovalStatus } from '../../harness/approvals/approval.js';
import { Approvals } from '../../harness/approvals/approvals.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { Ledger } from '../../harness/ledger/ledger.js';
import { PAUSED } from '../../harness/ledger/pauses.js';
import { MODEL_CALLED, usageIn } from '../../harness/model/usage.js';
import type { Principal } from '../../platform/call-context.js';
import { Database } from '../../platform/database/database.js';
import type { Sql } from '../../platform/database/database.js';
import type { Page, PageRequest } from '../../platform/database/page.js';
import { Journal } from '../../platform/journal/journal.js';
import { enclosing } from '../../tickets/enclosures.js';
import { openFailures } from '../../tickets/failures.js';
import type { Failure } from '../../tickets/failures.js';
import { placeOf } from '../../tickets/listing.js';
import { TicketStore } from '../../tickets/ticket-store.js';
import { dossierOf } from '../../workflow/review/dossier.js';
import { flagsOn } from '../../workflow/review/edit-check.js';
import type { EditFlag } from '../../workflow/review/edit-check.js';
import { autoSendTimes } from './auto-send-times.js';
import { withCodesHidden } from './hidden-codes.js';
import { shadowPairs } from './shadow-pairs.js';
import type { ShadowPair } from './shadow-pairs.js';
import type { FailureView, ReviewView, TicketView, TraceView } from './views.js';

/** What the API shows. Nothing here writes. */
@Injectable()
export class Queries {
  constructor(
    private readonly database: Database,
    private readonly tickets: TicketStore,
    private readonly approvals: Approvals,
    private readonly ledger: Ledger,
    private readonly journal: Journal,
  ) {}

  shownTo<View>(reader: Principal, view: View, ...ticketIds: string[]): Promise<View> {
    return withCodesHidden(this.database, view, ticketIds, reader);
  }

  ticket(id: string): Promise<TicketView | undefined> {
    return this.database.transaction(async (tx) => {
      // One snapshot, or a ticket could be shown as awaiting a review that has just gone.
      await tx.query('set transaction isolation level repeatable read, read only');
      const ticket = await this.tickets.find(tx, id);
      if (!ticket) return undefined;
      const { helpdesk, externalId, status, reason, summary, traceId, language, intents, orderNumbers } = ticket;
      const pending = await this.approvals.pendingFor(id, tx);
      const entries = await this.ledger.entriesOf(id, tx);
      return {
        id,
        helpdesk,
        externalId,
        status,
        reason: reason ?? undefined,
        summary: summary ?? undefined,
        traceId,
        language,
        intents,
        orderNumbers,
        queued: placeOf(ticket).queued,
        review: pending ? (await viewsOfReviews(tx, [pending]))[0]! : null,
        tasks: entries.filter((entry) => entry.status === 'delegated').map((entry) => viewOfTask(entry, ticket.runId)),
        ledger: entries.map(viewOfEntry),
        usage: usageIn(await this.journal.trace(traceId, MODEL_CALLED, tx)),
        createdAt: ticket.createdAt.toISOString(),
        updatedAt: ticket.updatedAt.toISOString(),
        erasedAt: ticket.erasedAt?.toISOString(),
      };
    });
  }

  async trace(id: string): Promise<TraceView | undefined> {
    const ticket = await this.tickets.find(this.database, id);
    if (!ticket) return undefined;
    const events = await this.journal.trace(ticket.traceId);
    return {
      traceId: ticket.traceId,
      events: events.map(({ at, layer, name, runId, data }) => ({ at: at.toISOString(), layer, name, runId, ...data })),
    };
  }

  async review(id: string): Promise<ReviewView | undefined> {
    const approval = await this.approvals.find(id);
    return approval && (await viewsOfReviews(this.database, [approval]))[0];
  }

  async flags(reviewId: string, text: string): Promise<EditFlag[] | undefined> {
    const approval = await this.approvals.find(reviewId);
    return approval && flagsOn(text, dossierOf(approval));
  }

  async reviews(status: ApprovalStatus | undefined, page: PageRequest): Promise<Page<ReviewView>> {
    const { items, next } = await this.approvals.list(status, page);
    return { items: await viewsOfReviews(this.database, items), next };
  }

  shadowPairs(page: PageRequest): Promise<Page<ShadowPair>> {
    return shadowPairs(this.database, page);
  }

  async failures(page: PageRequest): Promise<Page<FailureView>> {
    const { items, next } = await openFailures(this.database, page);
    return { items: items.map(viewOfFailure), next };
  }
}

export function viewOfFailure({ id, ticketId, kind, inDoubt, code, detail, createdAt }: Failure): FailureView {
  return { id, ticketId, kind, inDoubt, code, detail, createdAt: createdAt.toISOString() };
}

function viewOfTask(entry: LedgerEntry, liveRun: string | null) {
  const { orderId: _, ...action } = actionOf(entry)!;
  return { id: entry.id, ...action, replyWaits: entry.runId === liveRun };
}

function viewOfEntry({ id, tool, status, approvedBy, code, detail }: LedgerEntry) {
  // Stored entries that were withdrawn during a pause may still have its code.
  return { id, tool, status, approvedBy, code: code === PAUSED && status === 'withdrawn' ? null : code, detail };
}

async function viewsOfReviews(sql: Sql, approvals: readonly Approval[]): Promise<ReviewView[]> {
  const times = await autoSendTimes(
    sql,
    approvals.map(({ id }) => id),
  );
  return approvals.map((approval) => viewOfReview(approval, times.get(approval.id)));
}

export function viewOfReview(approval: Approval, autoSendAt?: Date): ReviewView {
  const {
    draft,
    draftedBy,
    actions,
    quality,
    handOff,
    facts,
    rules,
    degraded,
    warnings,
    links = [],
    translation = null,
    answer = null,
  } = dossierOf(approval);
  const { id, subject, status, role, escalatedAt, approvedCalls, decidedBy, note, createdAt, decidedAt } = approval;
  const { enclosures = [] } = enclosing.parse(approval.calls.at(-1)!.args);
  return {
    id,
    ticketId: subject,
    status,
    draft,
    draftedBy,
    enclosures: enclosures.map(({ field, lead }) => ({ field, lead })),
    actions: actions.map(({ orderId: _, announcement: _said, restsOn: _prices, type, ...rest }) => ({ type, ...rest })),
    quality,
    handoff: handOff?.reason ?? null,
    facts,
    links,
    translation,
    answer,
    rules,
    degraded,
    warnings,
    role,
    overdue: escalatedAt !== null,
    autoSendAt: autoSendAt?.toISOString() ?? null,
    approvedText: approvedCalls && String(approvedCalls.at(-1)?.args.text),
    decidedBy,
    note,
    createdAt: createdAt.toISOString(),
    decidedAt: decidedAt?.toISOString() ?? null,
  };
}
