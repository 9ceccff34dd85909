import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { AutoSender } from '../../features/auto-send/auto-sender.js';
import { ReplyKinds } from '../../features/auto-send/reply-kinds.js';
import type { ApprovalRequest } from '../../harness/approvals/approval.js';
import { Approvals } from '../../harness/approvals/approvals.js';
import type { Transaction } from '../../platform/database/database.js';
import { describeAction } from '../../tickets/action.js';
import type { Conversation } from '../../tickets/conversation.js';
import { HelpdeskUpkeep } from '../../tickets/helpdesk-upkeep.js';
import { setAside, SHADOW } from '../../tickets/shadow.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import type { Ticket } from '../../tickets/ticket.js';
import type { Evidence } from './evidence.js';

export interface Submission extends Pick<ApprovalRequest, 'runId' | 'scope' | 'role' | 'calls'> {
  readonly evidence: Evidence;
  readonly conversation: Conversation;
  readonly releaseId: string;
}

/** Where a finished draft goes: to a reviewer, to auto-send, or in shadow mode nowhere. */
@Injectable()
export class ReviewDesk {
  constructor(
    private readonly approvals: Approvals,
    private readonly kinds: ReplyKinds,
    private readonly autoSender: AutoSender,
    private readonly upkeep: HelpdeskUpkeep,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  /** `ticket` is locked, and will be saved. */
  async submit(tx: Transaction, ticket: Ticket, { conversation, releaseId, evidence, ...request }: Submission) {
    if (this.settings.shadow) {
      Object.assign(ticket, { status: 'ignored', reason: SHADOW });
      const details = { actions: evidence.actions.map(describeAction), handoff: evidence.handOff?.reason ?? null };
      return setAside(tx, ticket.id, evidence.draft, details);
    }
    const [id, kind] = [randomUUID(), this.kinds.of(conversation, evidence, releaseId)];
    await this.approvals.request(tx, { ...request, id, subject: ticket.id, evidence: { ...evidence, kind } });
    if (await this.autoSender.takes(tx, ticket, id, kind)) return;
    ticket.status = 'awaiting_review';
    await this.upkeep.showDraft(tx, ticket, evidence);
  }
}
