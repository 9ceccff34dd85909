import { Injectable } from '@nestjs/common';
import { actionOf } from '../../actions/calls.js';
import { Runs } from '../../graph/runs.js';
import { Approvals } from '../../harness/approvals/approvals.js';
import type { LedgerEntry, LedgerStatus } from '../../harness/ledger/ledger-entry.js';
import { Ledger } from '../../harness/ledger/ledger.js';
import { Settler } from '../../harness/ledger/settler.js';
import { CustomerMemory } from '../../knowledge/customer-memory.js';
import { describeAction } from '../../orders/order-action.js';
import type { Transaction } from '../../platform/database/database.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Action } from '../../tickets/action.js';
import { ANSWER_UNSENT } from '../../tickets/answer.js';
import { textOfReply } from '../../tickets/enclosures.js';
import { addFailure, clearDoubt } from '../../tickets/failures.js';
import type { HandOff } from '../../tickets/hand-off.js';
import { HelpdeskUpkeep } from '../../tickets/helpdesk-upkeep.js';
import { SEND_REPLY } from '../../tickets/helpdesk-writes.js';
import { Lifecycle, notify } from '../../tickets/lifecycle.js';
import { addMessage, closeMessages, reopenMessages } from '../../tickets/messages.js';
import { awaitsTask, MANUAL_TASK } from '../../tickets/tasks.js';
import { TicketStore } from '../../tickets/ticket-store.js';
import type { Ticket } from '../../tickets/ticket.js';
import { move } from '../../tickets/transitions.js';
import { isRule } from '../../tickets/verdicts.js';
import { actionRecollection, memoryKeyOf, replyRecollection } from '../memory/recollections.js';
import { dossierOf } from '../review/dossier.js';
import { LastChecks } from './last-checks.js';
import { setbackOf } from './setback.js';

const wentThrough = (status: LedgerStatus) => status === 'succeeded' || status === 'accepted';

/** What a settled write means for its ticket, whether or not the run that asked for it is still live. */
@Injectable()
export class Settlements {
  constructor(
    private readonly tickets: TicketStore,
    private readonly lifecycle: Lifecycle,
    private readonly approvals: Approvals,
    private readonly ledger: Ledger,
    private readonly runs: Runs,
    private readonly customers: CustomerMemory,
    private readonly upkeep: HelpdeskUpkeep,
    settler: Settler,
    checks: LastChecks,
  ) {
    settler.serve({
      changes: (entry, context) => checks.changes(entry, context),
      veto: (tx, entry) => checks.overCap(tx, entry),
      lock: (tx, entry) => tickets.lock(tx, entry.subject),
      settled: (tx, entry, before) => this.apply(tx, entry, before),
    });
  }

  private apply(tx: Transaction, entry: LedgerEntry, before: LedgerStatus): Promise<void> {
    return this.tickets.change(tx, entry.subject, async (ticket) => {
      const action = actionOf(entry);
      if (wentThrough(entry.status) && !wentThrough(before)) await this.remember(tx, ticket, entry, action);
      if (wentThrough(before) && !wentThrough(entry.status)) await this.customers.withdraw(tx, entry.id);
      if (entry.status === 'delegated') return openTask(ticket, entry);
      if (before === 'delegated') return this.taskAnswered(tx, ticket, entry);
      if (before === 'in_doubt') return this.doubtSettled(tx, ticket, entry);
      if (entry.rule !== null && entry.revoked) return;

      const setback = setbackOf(entry, before, action);
      if (setback) {
        const kind = entry.rule !== null ? 'note' : action ? 'action' : 'reply';
        const failure = { ticketId: ticket.id, entryId: entry.id, inDoubt: entry.status === 'in_doubt' };
        await addFailure(tx, { ...failure, kind, code: setback.reason, detail: setback.summary });
      }
      // The ticket may be given back, and the same action proposed to someone who has not seen the shop's reason.
      if (setback?.reason === 'action_declined') notify(ticket, setback.summary);
      if (entry.rule !== null) return;
      if (before === 'accepted') return setback && this.reopen(tx, ticket, entry, setback);
      return this.goOn(tx, ticket, entry, setback);
    });
  }

  private async remember(tx: Transaction, ticket: Ticket, entry: LedgerEntry, action?: Action): Promise<void> {
    const { memory } = ticket;
    const customer = memoryKeyOf(entry.scope);
    if (action && customer) await this.customers.confirm(tx, customer, actionRecollection(entry, action));
    if (action) {
      const announcement = action.tool ? await this.announcementOf(tx, entry, action) : undefined;
      memory.untold = [...(memory.untold ?? []), { ...action, announcement, entryId: entry.id }];
    }
    if (entry.tool !== SEND_REPLY) return;
    const text = textOfReply(entry, entry.args.enclosures ? await this.ledger.entriesOf(ticket.id, tx) : []);
    await addMessage(tx, { ticketId: ticket.id, kind: 'reply', text, replyId: entry.id });
    const approval = entry.approvalId === null ? undefined : await this.approvals.find(entry.approvalId, tx);
    if (!approval) return;
    if (customer) await this.customers.confirm(tx, customer, replyRecollection(entry, ticket));

    const { language, orderNumbers, messageIds, asks, asked, code, handOff, answer } = dossierOf(approval);
    await closeMessages(tx, ticket.id, 'replied', { ids: messageIds });
    const timesAsked = asks ? (memory.earlier?.timesAsked ?? 0) + 1 : 0;
    const acted = (memory.untold?.length ?? 0) > 0;
    memory.earlier = { language, orderNumbers, openMessages: asks ? messageIds : [], timesAsked, acted, asked };
    if (code) memory.earlier.sentCode = { code, sentAt: new Date().toISOString() };
    if (isRule(entry.approvedBy) && !asks) memory.earlier.answeredByRule = true;
    delete memory.untold;
    if (!asks) delete memory.corrections;
    delete memory.edit;
    if (answer && memory.owed?.reason === ANSWER_UNSENT) delete memory.owed;
    if (handOff) memory.owed = handOff;
  }

  private async announcementOf(tx: Transaction, { approvalId }: LedgerEntry, { orderId, rule }: Action) {
    const { actions } = dossierOf((await this.approvals.find(approvalId!, tx))!);
    return actions.find((action) => action.orderId === orderId && action.rule === rule)?.announcement;
  }

  /** A reply that turns out to have arrived has answered what a newer draft would answer again. */
  private async doubtSettled(tx: Transaction, ticket: Ticket, entry: LedgerEntry): Promise<void> {
    const arrived = entry.status === 'succeeded' && !actionOf(entry);
    await clearDoubt(tx, entry.id, inEnglish('doubt_settled', { outcome: entry.status, said: entry.detail }), arrived);
    if (!arrived || entry.rule !== null) return;
    if (ticket.status === 'handed_off' || (ticket.runId === null && ticket.status !== 'working')) {
      delete ticket.memory.owed;
      return;
    }
    delete ticket.memory.notices;
    await this.lifecycle.restart(tx, ticket, {
      code: 'reply_arrived',
      note: inEnglish('reply_arrived'),
    });
  }

  private async taskAnswered(tx: Transaction, ticket: Ticket, entry: LedgerEntry): Promise<void> {
    const tasks = ticket.memory.tasks?.filter((id) => id !== entry.id);
    ticket.memory.tasks = tasks?.length ? tasks : undefined;
    if (ticket.runId === entry.runId) {
      move(ticket, 'taskAnswered');
      const summary = inEnglish('task_not_done', { action: describeAction(actionOf(entry)!), said: entry.detail });
      return this.goOn(tx, ticket, entry, entry.status === 'failed' ? { reason: 'task_not_done', summary } : undefined);
    }
    if (!awaitsTask(ticket)) return this.goOn(tx, ticket, entry);
    if (ticket.runId === null && !ticket.memory.tasks)
      await this.lifecycle.restart(tx, ticket, { code: 'task_answered', note: inEnglish('task_answered') });
  }

  /** The shop took an action on, and it has failed since. The customer may have been told otherwise. */
  private async reopen(tx: Transaction, ticket: Ticket, entry: LedgerEntry, setback: HandOff): Promise<void> {
    ticket.memory.untold = ticket.memory.untold?.filter(({ entryId }) => entryId !== entry.id);
    const approval = await this.approvals.find(entry.approvalId!, tx);
    await reopenMessages(tx, ticket.id, dossierOf(approval!).messageIds);
    await this.lifecycle.interrupt(tx, ticket, { code: setback.reason, note: setback.summary });
    await this.lifecycle.handOff(tx, ticket, setback);
  }

  private async goOn(tx: Transaction, ticket: Ticket, entry: LedgerEntry, setback?: HandOff): Promise<void> {
    const live = ticket.runId === entry.runId;
    if (entry.status === 'stale' && live) {
      notify(ticket, inEnglish('lapsed', { said: entry.detail }));
      return this.lifecycle.restart(tx, ticket, { code: 'facts_changed', note: entry.detail ?? '' });
    }
    // A reply that was overtaken is no loss, since the next one covers the same ground.
    if (setback && entry.tool === SEND_REPLY && !live) notify(ticket, setback.summary);
    else if (setback) ticket.memory.owed = setback;

    if (live && entry.tool === SEND_REPLY && !setback) await this.upkeep.setStatus(tx, ticket, entry.args.ticketStatus);
    if (live) return this.runs.resume(tx, ticket.runId!, { setback: setback ?? null });
    if (ticket.runId !== null) return;
    if (ticket.status === 'working' || ticket.memory.owed) return this.lifecycle.proceed(tx, ticket);
    if (ticket.status === 'handed_off') return this.lifecycle.reportUntold(tx, ticket);
    return this.lifecycle.rest(tx, ticket, ticket.reason ?? 'closed');
  }
}

function openTask(ticket: Ticket, entry: LedgerEntry): void {
  ticket.memory.tasks = [...(ticket.memory.tasks ?? []), entry.id];
  if (ticket.status !== 'working') return;
  const summary = inEnglish('do_by_hand', { action: describeAction(actionOf(entry)!) });
  move(ticket, 'taskOpened', { reason: MANUAL_TASK, summary });
}
