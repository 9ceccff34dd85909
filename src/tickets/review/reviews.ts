import { Injectable } from '@nestjs/common';
import { Runs } from '../../graph/runs.js';
import type { Approval, Decision } from '../../harness/approvals/approval.js';
import { Approvals } from '../../harness/approvals/approvals.js';
import type { Principal } from '../../platform/call-context.js';
import { Database, type Transaction } from '../../platform/database/database.js';
import { SEND_REPLY } from '../deliver/helpdesk-tools.js';
import { Lifecycle } from '../lifecycle.js';
import { refuse, type Refusal } from '../refusal.js';
import { TicketStore } from '../store/ticket-store.js';
import type { Ticket } from '../store/ticket.js';

/** A reviewer's three decisions. Each is stored, with what it sets going, in one transaction. */
@Injectable()
export class Reviews {
  constructor(
    private readonly database: Database,
    private readonly approvals: Approvals,
    private readonly tickets: TicketStore,
    private readonly lifecycle: Lifecycle,
    private readonly runs: Runs,
  ) {}

  /** `text` replaces the draft. */
  approve(id: string, by: Principal, text?: string): Promise<Approval | Refusal> {
    const signed = ({ calls }: Approval): Decision => ({
      status: 'approved',
      calls: calls.map(({ tool, args }) => ({
        tool,
        args: tool === SEND_REPLY ? { ...args, text: text ?? args.text, approvedBy: by.id } : args,
      })),
    });
    return this.decide(id, by, signed, (tx, ticket) =>
      this.resume(tx, ticket, { reviewId: id, status: 'approved', by: by.id }),
    );
  }

  reject(id: string, by: Principal, reason: string): Promise<Approval | Refusal> {
    return this.decide(
      id,
      by,
      () => ({ status: 'rejected', note: reason }),
      (tx, ticket) => {
        ticket.memory.owed = { reason: 'rejected', summary: `${by.id} rejected the draft: ${reason}` };
        return this.resume(tx, ticket, { reviewId: id, status: 'rejected', by: by.id, reason });
      },
    );
  }

  redraft(id: string, by: Principal, instruction: string): Promise<Approval | Refusal> {
    const note = `${by.id} asked for another draft.`;
    return this.decide(
      id,
      by,
      () => ({ status: 'superseded', note }),
      (tx, ticket) => {
        ticket.memory.instruction = instruction;
        return this.lifecycle.restart(tx, ticket, { code: 'redraft', note });
      },
    );
  }

  private resume(tx: Transaction, ticket: Ticket, decision: object): Promise<void> {
    ticket.status = 'working';
    return this.runs.resume(tx, ticket.runId!, decision);
  }

  private async decide(
    id: string,
    by: Principal,
    decisionOn: (review: Approval) => Decision,
    then: (tx: Transaction, ticket: Ticket) => Promise<void>,
  ): Promise<Approval | Refusal> {
    const review = await this.approvals.find(id);
    if (!review) return refuse('not_found', 'There is no such review.');
    return this.database.transaction((tx) =>
      this.tickets.change(tx, review.subject, async (ticket) => {
        const result = await this.approvals.decide(tx, id, decisionOn(review), by);
        if (result.kind === 'needs_role') return refuse('forbidden', `Approving this takes the ${result.role} role.`);
        if (result.kind === 'not_pending') return refuse('conflict', whyNotPending(result.approval));
        await then(tx, ticket);
        return result.approval;
      }),
    );
  }
}

function whyNotPending({ status, decidedBy, note }: Approval): string {
  return status === 'superseded'
    ? `This review is superseded. ${note}`
    : `${decidedBy} has already ${status} this review.`;
}
