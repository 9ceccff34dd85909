import type { Order, ShopAction } from '../connectors/shops/shop.js';
import { isSamePlace } from './addresses.js';
import { paysNow } from './claims.js';
import { formatMoney, sum } from './money.js';
import type { EffectOf } from './order-action.js';

/** How an order differs from when it was reviewed, in words. What the approval's own actions did is no change. */
export function orderChanges(
  before: Order,
  now: Order,
  isOwn: (action: ShopAction) => boolean,
  effectOf: EffectOf,
): string[] {
  const movesMoney = ({ type }: ShopAction) => paysNow(effectOf(type));
  const own = now.actions.filter(isOwn);
  const money = (amount: number) => formatMoney(amount, now.currency);
  const changes: string[] = [];

  if (now.status !== before.status && !(now.status === 'cancelled' && own.some(movesMoney))) {
    changes.push(`it was ${before.status} and is now ${now.status}`);
  }
  if (now.status === 'pending' && now.withWarehouse && !before.withWarehouse) changes.push('a warehouse has taken it');
  if (before.shippingAddress && !isSamePlace(now.shippingAddress, before.shippingAddress) && own.length === 0)
    changes.push('it has another address');
  if ((now.paid !== before.paid && !own.some(({ due }) => due)) || now.currency !== before.currency)
    changes.push(`${money(now.paid)} is now paid`);

  const live = (order: Order) => order.actions.filter((action) => action.status !== 'failed' && !isOwn(action));
  const missingFrom = (order: Order) => (action: ShopAction) => !live(order).some(({ id }) => id === action.id);
  const added = live(now).filter(missingFrom(before));
  for (const { type, amount } of added) changes.push(`it has a new ${type}${amount ? ` of ${money(amount)}` : ''}`);
  for (const { type } of live(before).filter(missingFrom(now))) changes.push(`its earlier ${type} has failed`);

  const explained = sum([...own, ...added].filter(movesMoney).map((action) => action.amount ?? 0));
  if (now.refunded < before.refunded || now.refunded > before.refunded + explained) {
    changes.push(`${money(now.refunded)} is now refunded`);
  }

  const touched = (id: string) =>
    [...own, ...added].some(
      ({ type, lines }) => effectOf(type).uses === 'order' || lines?.some((line) => line.id === id),
    );
  const [earlier, present] = [before, now].map((order) => new Map(order.lines.map((line) => [line.id, line])));
  for (const id of new Set([...earlier!.keys(), ...present!.keys()])) {
    const [was, is] = [earlier!.get(id), present!.get(id)];
    const differs = (['quantity', 'paid', 'refundedQuantity', 'status', 'variantId'] as const).some(
      (key) => was?.[key] !== is?.[key] && (key !== 'variantId' || was?.variantId),
    );
    if (differs && !touched(id)) changes.push(`the line ${(is ?? was)!.name} is different`);
  }
  return changes.length > 0 ? [`Order ${before.number} has changed: ${changes.join('; ')}.`] : [];
}
