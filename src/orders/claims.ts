import type { Line, ShopAction } from '../connectors/shops/shop.js';
import { movesMoney } from '../tickets/action.js';
import type { Payment } from '../tickets/action.js';
import { sum } from './money.js';
import type { OrderRecord } from './order-record.js';
import type { LedgerAction } from './shop-tools.js';
import { recordsOfTasks } from './task-records.js';

export interface Claim extends Pick<
  ShopAction,
  'type' | 'createdAt' | 'lines' | 'amount' | 'expectedAt' | 'recordOnly'
> {
  /** `approved` is one of ours that the shop has not taken on yet, and may still decline. */
  readonly status: ShopAction['status'] | 'approved';
  /** Whether it was approved here, be it as a task. */
  readonly ours: boolean;
  /** A return that the shop lists with neither a reference nor an amount. Its lines are those still to be paid for. */
  readonly open?: boolean;
}

/** What the shop and our own ledger say has been done to an order. */
export type Books = Pick<OrderRecord, 'order' | 'ledger'>;

/** The actions that count against an order: the shop's, and those approved here that the shop does not show yet. */
export function claimsOn({ order, ledger }: Books): Claim[] {
  const records = recordsOfTasks(
    // An order is cancelled only once, so a cancellation with no reference is the one that we made.
    ledger.filter(({ byHand, type, status }) => byHand || (type === 'cancel_order' && status === 'succeeded')),
    order.actions,
  );
  const tasks = new Map([...records].map(([task, action]) => [action, task]));
  const unshown = ledger.filter(
    (entry) =>
      !entry.tool && !records.has(entry) && !order.actions.some(({ reference }) => reference === entry.reference),
  );
  return [
    ...order.actions.filter((each) => each.status !== 'failed').map((each) => completed(each, tasks.get(each))),
    ...unshown.map(({ type, lines, amount, at, status, byHand }) => ({
      type,
      ours: true,
      lines,
      amount,
      createdAt: at,
      status: byHand && status === 'succeeded' ? status : ('approved' as const),
    })),
  ];
}

/** A task says what the shop's record of it leaves out. A record with neither lines nor an amount may be for more. */
function completed(action: ShopAction, task?: LedgerAction): Claim {
  const { type, reference, lines, amount } = action;
  const open = type === 'start_return' && !reference && amount === undefined;
  const claim = { ...action, ours: Boolean(reference || task), open };
  if (!task || lines?.length) return { ...claim, amount: amount ?? task?.amount };
  return amount === undefined ? { ...claim, amount: task.amount } : { ...claim, lines: task.lines };
}

/** We never refund a unit that is being returned, so only the shop's own refund can be the payment for one. */
const mayPayFor = (returned: Claim, refund: Claim) =>
  refund.type === 'refund' && !refund.ours && Date.parse(refund.createdAt) >= Date.parse(returned.createdAt);

export const unitsOn = (line: Line, { lines = [] }: Pick<Claim, 'lines'>): number =>
  sum(lines.map(({ id, quantity }) => (id === line.id ? quantity : 0)));

/** What has been paid back, or is on its way back. A pending refund is on top of `refunded`, unless the sums show it in there. */
export function moneyClaimed(record: Books): number {
  const moving = claimsOn(record).filter(movesMoney);
  const total = (claims: Claim[]) => sum(claims.map((each) => each.amount ?? 0));
  const pending = total(moving.filter((each) => each.status !== 'succeeded'));
  const counted = record.order.refunded === total(moving);
  return Math.min(record.order.paid, Math.max(total(moving), record.order.refunded + (counted ? 0 : pending)));
}

/** What the shop will still pay when returned goods arrive. A refund that it has made itself since has paid for them. */
export function owedOnReturns(record: Books): number {
  const claims = claimsOn(record);
  const isPaid = (returned: Claim) => {
    const { lines = [], amount } = returned;
    const refunds = claims.filter((each) => each.type === 'refund');
    const covers = (refund: Claim) =>
      refund.lines?.some((line) => lines.some(({ id }) => id === line.id)) ?? refund.amount === amount;
    if (refunds.length > 0) return refunds.some((each) => mayPayFor(returned, each) && covers(each));
    return record.order.lines.some(
      ({ id, refundedQuantity }) => refundedQuantity > 0 && lines.some((line) => line.id === id),
    );
  };
  return sum(claims.map((each) => (each.type === 'start_return' && !isPaid(each) && each.amount) || 0));
}

/** What the shop's own tools have paid for the order. The order itself shows none of it. */
export const toolPayments = ({ ledger }: Books): Payment[] => ledger.flatMap(({ pays }) => pays ?? []);

export const paidByTools = (record: Books): number => sum(toolPayments(record).map(({ amount }) => amount));

/** All that the order has cost the shop since it was paid, or will when its returns arrive. */
export const moneySpent = (record: Books): number => moneyClaimed(record) + owedOnReturns(record) + paidByTools(record);

/** Refunds that staff have only written down. Those of our tasks were confirmed as paid by the person who did them. */
export const unconfirmedRefunds = (record: Books): Claim[] =>
  claimsOn(record).filter(({ recordOnly, ours }) => recordOnly && !ours);

/** What has been paid back against no line, and so may be for any of them. */
export function looseRefunds(record: Books): number {
  const onLines = claimsOn(record).filter((claim) => movesMoney(claim) && claim.lines?.length);
  if (onLines.length === 0 && record.order.lines.some((line) => line.refundedQuantity > 0)) return 0;
  return Math.max(0, moneyClaimed(record) - sum(onLines.map((claim) => claim.amount ?? 0)));
}

/** Tells how many units of a line are neither refunded, being returned nor cancelled. */
export function unitsLeftIn(record: Books): (line: Line) => number {
  const { order } = record;
  const claims = claimsOn(record);
  const everything =
    order.status === 'cancelled' ||
    claims.some(({ type, lines }) => type === 'cancel_order' || (type === 'start_return' && !lines?.length)) ||
    (order.paid > 0 && moneyClaimed(record) === order.paid);
  return (line) => {
    if (everything || line.status === 'cancelled') return 0;
    const units = (type: string) => sum(claims.map((claim) => (claim.type === type ? unitsOn(line, claim) : 0)));
    const refunded = Math.max(line.refundedQuantity, units('refund'));
    return Math.max(0, line.quantity - (refunded + units('start_return') - unitsReturnedAndPaid(claims, line)));
  };
}

/** The units of a line that are in both a return and the refund that has paid for it. A refunded unit pays for one. */
export function unitsReturnedAndPaid(claims: readonly Claim[], line: Line): number {
  const unpaid = claims
    .filter(({ type, status, open }) => type === 'start_return' && status === 'succeeded' && !open)
    .map((returned) => ({ returned, units: unitsOn(line, returned) }));
  let paid = 0;
  for (const refund of claims) {
    let left = unitsOn(line, refund);
    for (const each of unpaid.filter(({ returned }) => mayPayFor(returned, refund))) {
      const units = Math.min(left, each.units);
      each.units -= units;
      left -= units;
      paid += units;
    }
  }
  return paid;
}
