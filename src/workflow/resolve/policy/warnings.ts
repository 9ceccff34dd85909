import {
  claimsOn,
  looseRefunds,
  paidByTools,
  unconfirmedRefunds,
  unitsReturnedAndPaid,
} from '../../../orders/claims.js';
import { formatMoney } from '../../../orders/money.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import type { Units } from '../../../orders/prices.js';
import { describeAction } from '../../../tickets/action.js';

/** What a reviewer should know of an order before money is paid or promised for these units. */
export function warningsOn(record: OrderRecord, units: readonly Units[]): string[] {
  const { number, currency, deliveryAssumed } = record.order;
  const [loose, claims] = [looseRefunds(record), claimsOn(record)];
  return [
    loose > 0 &&
      `Order ${number} already has ${formatMoney(loose, currency)} refunded against no line. It may be for this.`,
    ...toolWarnings(record),
    deliveryAssumed && `Order ${number} has no tracking events. Its delivery is assumed from the day it was sent.`,
    ...units
      .filter(({ line }) => unitsReturnedAndPaid(claims, line) > 0)
      .map(
        ({ line }) =>
          `Order ${number} has a return of ${line.name}, and a later refund that is taken to have paid for it.`,
      ),
    ...(record.declined ?? []).map(
      (each) =>
        `The shop declined an earlier ${describeAction(each)}. Check that its gateway did not pay all the same. It said: ${each.declined}`,
    ),
  ].filter((each) => typeof each === 'string');
}

export function toolWarnings(record: OrderRecord): string[] {
  const [paid, { number, currency }] = [paidByTools(record), record.order];
  return paid > 0 ? [`The shop's own tools have already paid ${formatMoney(paid, currency)} for order ${number}.`] : [];
}

export function unpaidRecords(record: OrderRecord): string[] {
  const { number, currency } = record.order;
  return unconfirmedRefunds(record)
    .map(({ amount = 0 }) => formatMoney(amount, currency))
    .map((money) => `The refund of ${money} on order ${number} is a record that moved no money. See that it was paid.`);
}
