import { useState } from 'react';
import { useActionName } from '../actions/action-card';
import type { Order, Review, Schemas } from '../api/client';
import { useWords } from '../i18n/words';
import { fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';

/** What lines can be chosen for: an action that has some, or a refund request that has no such action. */
export interface Subject {
  readonly order: Order;
  readonly action?: Review['actions'][number] & { readonly index: number };
}

export function subjectsOf({ actions }: Review, orders: readonly Order[]): Subject[] {
  return orders.flatMap((order): Subject[] => {
    const own = actions.flatMap((action, index) =>
      action.orderNumber === order.number && action.lines ? [{ order, action: { ...action, index } }] : [],
    );
    return own.length === 0 && order.hasRefundRequest ? [{ order }] : own;
  });
}

export function linesIn(form: FormData, subjects: readonly Subject[]): Schemas['LinesBody'] {
  const { order, action } = subjects[Number(fieldOf(form, 'subject'))]!;
  const lines = order.lines.map(({ id }, index) => ({ id, quantity: Number(fieldOf(form, `line-${index}`)) }));
  return { orderNumber: order.number, action: action?.index, lines: lines.filter(({ quantity }) => quantity > 0) };
}

export function LinesFields({ subjects, orders }: { subjects: readonly Subject[]; orders: readonly Order[] }) {
  const t = useWords();
  const nameOf = useActionName(orders);
  const [chosen, setChosen] = useState('0');
  const { order, action } = subjects[Number(chosen)]!;
  const names = subjects.map((subject) =>
    [subject.action && nameOf(subject.action), subject.order.number].filter(Boolean).join(' · '),
  );

  return (
    <>
      {subjects.length > 1 && (
        <label className="field">
          {t.review.which}
          <Select name="subject" options={Object.fromEntries(names.entries())} value={chosen} onPick={setChosen} />
        </label>
      )}
      {order.lines.map(({ id, name }, index) => (
        <label key={`${chosen} ${id}`} className="choice">
          <input
            type="number"
            name={`line-${index}`}
            min={0}
            max={order.unclaimed[id]}
            defaultValue={action?.lines?.find((line) => line.id === id)?.quantity ?? 0}
            onFocus={(event) => event.target.select()}
          />
          <span className="muted">{t.review.of(order.unclaimed[id] ?? 0)}</span> {name}
        </label>
      ))}
    </>
  );
}
