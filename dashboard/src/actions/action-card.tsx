import type { ReactNode } from 'react';
import type { Order } from '../api/client';
import { useFormats } from '../i18n/formats';
import { ActionDetails } from './action-details';
import type { Action } from './arguments';
import { useActionKind } from './kinds';

/** An action in a few words, with its amount. */
export function useActionName(orders: readonly Order[]) {
  const kindOf = useActionKind();
  const format = useFormats();
  return ({ type, amount, orderNumber, tool }: Action) => {
    if (tool) return tool;
    const { title } = kindOf(type);
    const order = orders.find(({ number }) => number === orderNumber);
    return amount && order ? `${title} ${format.money(amount, order)}` : title;
  };
}

interface Props {
  readonly action: Action;
  readonly orders: readonly Order[];
  /** The caller lists the lines itself. */
  readonly withoutLines?: boolean;
  readonly children?: ReactNode;
}

export function ActionCard({ action, orders, withoutLines, children }: Props) {
  const { Icon } = useActionKind()(action.type);
  const lines = withoutLines ? [] : (action.lines ?? []).filter(({ variant }) => variant === undefined);
  const names = lines.map(({ name, quantity }) => (quantity > 1 ? `${name} × ${quantity}` : name));
  return (
    <li className="acts">
      <Icon />
      <b>{useActionName(orders)(action)}</b>
      <span className="subject">{[action.orderNumber, names.join(', ')].filter(Boolean).join(' · ')}</span>
      {children}
      <ActionDetails action={action} order={orders.find(({ number }) => number === action.orderNumber)} />
    </li>
  );
}
