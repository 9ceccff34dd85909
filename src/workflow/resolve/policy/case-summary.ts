import { formatMoney } from '../../../orders/money.js';
import { shortList } from '../../../orders/order-action.js';
import type { Case } from './case.js';

/** For the person who takes a case over. */
export function summarise({ request, record, units }: Case): string {
  const wants = [...request.wishes, ...(request.problem === 'none' ? [] : [`item ${request.problem}`])].join(', ');
  if (!record) return `The order is not known. The customer writes about: ${wants || 'nothing certain'}.`;
  const { number, status, paid, refunded, currency } = record.order;
  const items = Array.isArray(request.items) ? ` (${shortList(units.map(({ line }) => line.name))})` : '';
  const parcels = record.shipments
    .map((parcel) =>
      parcel.status === 'unknown'
        ? ' A parcel has no tracking events.'
        : ` Parcel ${parcel.trackingNumber} is ${parcel.status}.`,
    )
    .join('');
  const money = `${formatMoney(paid, currency)} paid, ${formatMoney(refunded, currency)} refunded`;
  return `Order ${number} is ${status}${record.order.deliveryAssumed ? ' (assumed)' : ''}, with ${money}.${parcels} The customer writes about: ${wants || 'nothing certain'}${items}.`;
}
