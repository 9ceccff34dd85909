import { toolWarnings } from '../../../actions/call-tool/call-tool.js';
import { looseRefunds, unconfirmedRefunds, unitsReturnedAndPaid } from '../../../orders/claims.js';
import type { Books } from '../../../orders/claims.js';
import { formatMoney } from '../../../orders/money.js';
import { describeAction } from '../../../orders/order-action.js';
import type { OrderRecord } from '../../../orders/order-record.js';
import type { Units } from '../../../orders/prices.js';

/** What a reviewer should know of an order before money is paid or promised for these units. */
export function warningsOn(record: OrderRecord & Books, units: readonly Units[]): string[] {
  const { number, currency, deliveryAssumed } = record.order;
  const loose = looseRefunds(record);
  return [
    loose > 0 &&
      `Order ${number} already has ${formatMoney(loose, currency)} refunded against no line. It may be for this.`,
    ...toolWarnings(record),
    deliveryAssumed && `Order ${number} has no tracking events. Its delivery is assumed from the day it was sent.`,
    ...units
      .filter(({ line }) => unitsReturnedAndPaid(record.claims, line) > 0)
      .map(
        ({ line }) =>
          `Order ${number} has a return of ${line.name}, and a later refund that is taken to have paid for it.`,
      ),
    ...(record.declined ?? []).map(
      (action) =>
        `The shop declined an earlier ${describeAction(action)}. Check that its gateway did not pay all the same. It said: ${action.declined}`,
    ),
  ].filter((warning) => typeof warning === 'string');
}

export function unpaidRecords(record: Books): string[] {
  const { number, currency } = record.order;
  return unconfirmedRefunds(record)
    .map(({ amount = 0 }) => formatMoney(amount, currency))
    .map((money) => `The refund of ${money} on order ${number} is a record that moved no money. See that it was paid.`);
}
