import { Inject, Injectable } from '@nestjs/common';
import type { Order, ShopAction } from '../../connectors/shops/shop.js';
import { TrackRecords } from '../../features/auto-send/track-records.js';
import type { Approval } from '../../harness/approvals/approval.js';
import { Approvals } from '../../harness/approvals/approvals.js';
import { BY_HAND, cameToNothing } from '../../harness/ledger/ledger-entry.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { data } from '../../harness/result.js';
import type { CodedError, Data } from '../../harness/result.js';
import { ToolReader } from '../../harness/tools/tool-reader.js';
import { ThreadReader } from '../../inbox/thread-reader.js';
import { orderChanges } from '../../orders/order-changes.js';
import { actionOf, ShopTools } from '../../orders/shop-tools.js';
import { recordsOfTasks } from '../../orders/task-records.js';
import type { CallContext } from '../../platform/call-context.js';
import { Database } from '../../platform/database/database.js';
import type { Transaction } from '../../platform/database/database.js';
import { describeAction } from '../../tickets/action.js';
import { AUTO_SEND } from '../../tickets/auto-send-settings.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { firstError } from '../call-failure.js';
import { evidenceOf } from '../review/evidence.js';
import { overDailyCap } from './daily-cap.js';

/** What is checked between an approval and its call. */
@Injectable()
export class LastChecks {
  constructor(
    private readonly approvals: Approvals,
    private readonly reader: ToolReader,
    private readonly shop: ShopTools,
    private readonly threads: ThreadReader,
    private readonly records: TrackRecords,
    private readonly database: Database,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  /**
   * An approval's first call checks every order that the review showed, and each later action its own. A reply that
   * follows its actions at once checks nothing more, but one that has had to wait checks them all again.
   */
  async changes(entry: LedgerEntry, context: CallContext): Promise<Data<string[]> | CodedError> {
    const { approvalId, id } = entry;
    const approval = approvalId === null ? undefined : await this.approvals.find(approvalId);
    if (!approval) return data([]);
    const { kind } = evidenceOf(approval);
    if (entry.approvedBy === AUTO_SEND && !(kind && (await this.records.mayAutoSend(this.database, kind)))) {
      return data(['Auto-send has been stopped for it.']);
    }
    // The helpdesk's own tools do this as they read back. What it finds revokes the entry, like a webhook.
    const thread = actionOf(entry) && (await this.threads.read(ticketOf(approval), context));
    if (thread?.kind === 'error') return thread;
    const checksAll = id === `${approvalId}-0` || (!actionOf(entry) && entry.status === 'queued' && entry.attempts > 0);
    const evidence = evidenceOf(approval);
    const orders = evidence.orders.filter((order) => checksAll || order.id === actionOf(entry)?.orderId);
    const fresh = await Promise.all(
      orders.map((order) => this.reader.read(this.shop.getOrder, { orderId: order.id }, context, { fresh: true })),
    );
    const error = firstError(fresh);
    if (error) return error;

    const entries = await Promise.all(orders.map((order) => this.shop.entriesOn(order.id)));
    const inShop = orders.flatMap((before, index) => {
      const now = fresh[index]!;
      if (now.kind !== 'data') return [`Order ${before.number} is gone.`];
      return orderChanges(before, now.data, ownedBy(approval, entries[index]!, before, now.data));
    });
    const shown = new Set(
      fresh.flatMap((now) => (now.kind === 'data' ? now.data.actions.map(({ reference }) => reference) : [])),
    );
    const inLedger = entries.flat().flatMap((other) => {
      const what = describeAction(actionOf(other)!);
      if (evidence.countsOn.includes(other.id)) return cameToNothing(other) ? [`The ${what} did not go through.`] : [];
      // One that is still queued will see ours when its turn comes. If each gave way to the other, neither would run.
      const counts = other.approvalId !== approvalId && other.status !== 'queued' && !cameToNothing(other);
      return counts && !shown.has(other.id) ? [`Another ticket's ${what} has been sent.`] : [];
    });
    return data([...inShop, ...inLedger]);
  }

  overCap(tx: Transaction, entry: LedgerEntry): ReturnType<typeof overDailyCap> {
    return overDailyCap(tx, entry, this.settings.dailyRefundCap);
  }
}

/** Tells an approval's own actions in the shop: those with its reference, and the records of its tasks. */
function ownedBy({ id }: Approval, entries: readonly LedgerEntry[], before: Order, now: Order) {
  const tasks = entries
    .filter((entry) => entry.approvalId === id && entry.code === BY_HAND && entry.status === 'succeeded')
    .map((entry) => ({ ...actionOf(entry)!, at: entry.createdAt.toISOString() }));
  const added = now.actions.filter((action) => !before.actions.some((each) => each.id === action.id));
  const records = [...recordsOfTasks(tasks, added).values()];
  return (action: ShopAction) => records.includes(action) || (action.reference?.startsWith(id) ?? false);
}

/** An approval's last call is its reply. */
function ticketOf({ calls }: Approval) {
  const { helpdesk, ticketId } = calls.at(-1)!.args;
  return { helpdesk: String(helpdesk), externalId: String(ticketId) };
}
