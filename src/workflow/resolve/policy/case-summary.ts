import { formatMoney } from '../../../orders/money.js';
import { shortList } from '../../../orders/order-action.js';
import { inEnglish } from '../../../sentences/sentences.js';
import type { Case } from './case.js';

/** For the person who takes a case over. */
export function summarise({ request, record, units }: Case): string {
  const wants = [...request.wishes, ...(request.problem === 'none' ? [] : [`item ${request.problem}`])].join(', ');
  const wishes = wants || 'nothing certain';
  if (!record) return `${inEnglish('order_unknown')} ${inEnglish('writes_about', { wishes })}`;
  const { number, status, paid, refunded, currency, deliveryAssumed } = record.order;
  const money = { paid: formatMoney(paid, currency), refunded: formatMoney(refunded, currency) };
  return [
    inEnglish(deliveryAssumed ? 'order_assumed' : 'order_stands', { order: number, status, ...money }),
    ...record.shipments.map((parcel) =>
      parcel.status === 'unknown'
        ? inEnglish('parcel_untracked')
        : inEnglish('parcel_stands', { number: parcel.trackingNumber, status: parcel.status }),
    ),
    Array.isArray(request.items)
      ? inEnglish('writes_about_items', { wishes, items: shortList(units.map(({ line }) => line.name)) })
      : inEnglish('writes_about', { wishes }),
  ].join(' ');
}
