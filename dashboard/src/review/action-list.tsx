import { Ban, Banknote, MessageSquare, Truck, Undo2, UserRound } from 'lucide-react';
import type { Order, Review } from '../api/client';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { Badge } from '../ui/states';

const ICONS = { refund: Banknote, cancel_order: Ban, start_return: Undo2, expedite: Truck };

/** An action in a few words, with its amount. */
export function useActionName(orders: readonly Order[]) {
  const t = useWords();
  const format = useFormats();
  return ({ type, amount, orderNumber }: Review['actions'][number]) => {
    const order = orders.find(({ number }) => number === orderNumber);
    return amount && order ? `${t.actions[type]} ${format.money(amount, order)}` : t.actions[type];
  };
}

export function ActionList({ review, orders }: { review: Review; orders: readonly Order[] }) {
  const t = useWords();
  const nameOf = useActionName(orders);
  const rule = (name: string) => (
    <span className="muted small rule">
      {t.review.rule} <span className="code">{name}</span>
    </span>
  );
  return (
    <ul className="actions">
      {review.actions.map((action, index) => {
        const Icon = ICONS[action.type];
        const lines = action.lines?.map(({ name, quantity }) => (quantity > 1 ? `${name} × ${quantity}` : name));
        return (
          <li key={index} className="acts">
            <Icon />
            <b>{nameOf(action)}</b>
            <span className="clip">{[action.orderNumber, lines?.join(', ')].filter(Boolean).join(' · ')}</span>
            {review.role === 'lead' && <Badge tone="warn">{t.list.lead}</Badge>}
            {rule(action.rule)}
          </li>
        );
      })}
      {review.actions.length === 0 && (
        <li>
          <MessageSquare />
          <span className="clip">{t.review.noActions}</span>
          {rule(review.rules.join(', '))}
        </li>
      )}
      {review.handoff && (
        <li>
          <UserRound />
          <span className="clip">{t.review.thenHandOff}</span>
          <Badge tone="warn">{labelOf(t.reasons, review.handoff)}</Badge>
        </li>
      )}
    </ul>
  );
}
