import { describeAction } from '../action.js';
import { formatMoney } from '../money.js';
import { claimsOn, looseRefunds, unitsReturnedAndPaid } from '../orders/claims.js';
import type { OrderRecord } from '../orders/order-record.js';
import type { Units } from '../refund/refund-amount.js';

/** What a reviewer should know of an order before money is paid or promised for these units. */
export function warningsOn(record: OrderRecord, units: readonly Units[]): string[] {
  const { number, currency, deliveryAssumed } = record.order;
  const loose = looseRefunds(record);
  return [
    loose > 0 &&
      `Order ${number} already has ${formatMoney(loose, currency)} refunded against no line. It may be for this.`,
    deliveryAssumed && `Order ${number} has no tracking events. Its delivery is assumed from the day it was sent.`,
    ...units
      .filter(({ line }) => unitsReturnedAndPaid(claimsOn(record), line) > 0)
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

/** For a reply that tells the customer of earlier refunds. */
export function unpaidRecords({ order: { number, currency, actions } }: OrderRecord): string[] {
  return actions
    .filter(({ recordOnly }) => recordOnly)
    .map(({ amount = 0 }) => formatMoney(amount, currency))
    .map((money) => `The refund of ${money} on order ${number} is a record that moved no money. See that it was paid.`);
}
