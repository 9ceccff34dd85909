import { useState } from 'react';
import { useActionName } from '../actions/action-card';
import type { Order, Review, Schemas } from '../api/client';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { variantName } from '../i18n/order-words';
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

/** A row for each line of the order. One that goes out in several variants has a row for each. */
function rowsOf({ order, action }: Subject) {
  return order.lines.flatMap((line) => {
    const parts = action?.lines?.filter(({ id }) => id === line.id) ?? [];
    const variants = order.products.find(({ id }) => id === line.productId)?.variants ?? [];
    return (parts.length > 0 ? parts : [{ quantity: 0, variantId: undefined }]).map(({ quantity, variantId }) => ({
      line,
      quantity,
      variantId,
      variants: variants.length > 1 && !mayBeCredited(action) ? variants : [],
    }));
  });
}

const mayBeCredited = (action: Subject['action']) =>
  ['refund', 'start_return', 'store_credit'].includes(action?.type ?? '');

export function linesIn(form: FormData, subjects: readonly Subject[]): Schemas['LinesBody'] {
  const subject = subjects[Number(fieldOf(form, 'subject'))]!;
  const { order, action } = subject;
  const lines = rowsOf(subject).map(({ line: { id } }, index) => ({
    id,
    quantity: Number(fieldOf(form, `line-${index}`)),
    variantId: fieldOf(form, `variant-${index}`) || undefined,
  }));
  return {
    orderNumber: order.number,
    action: action?.index,
    lines: lines.filter(({ quantity }) => quantity > 0),
    credit: mayBeCredited(action) ? form.has('credit') : undefined,
  };
}

export function LinesFields({ subjects, orders }: { subjects: readonly Subject[]; orders: readonly Order[] }) {
  const t = useWords();
  const format = useFormats();
  const nameOf = useActionName(orders);
  const [chosen, setChosen] = useState('0');
  const { order, action } = subjects[Number(chosen)]!;
  const names = subjects.map((subject) =>
    [subject.action && nameOf(subject.action), subject.order.number].filter(Boolean).join(' · '),
  );
  const describe = ({ options, price, currency, available }: Order['products'][number]['variants'][number]) =>
    [
      variantName(options),
      price !== undefined && currency && format.money(price, currency === order.currency ? order : { currency }),
      available ? t.review.inStock : t.reasons.out_of_stock,
    ]
      .filter(Boolean)
      .join(' · ');

  return (
    <>
      {subjects.length > 1 && (
        <label className="field">
          {t.review.which}
          <Select name="subject" options={Object.fromEntries(names.entries())} value={chosen} onPick={setChosen} />
        </label>
      )}
      {rowsOf({ order, action }).map(({ line: { id, name }, quantity, variantId, variants }, index) => (
        <div key={`${chosen} ${index}`} className="field">
          <label className="choice">
            <input
              type="number"
              name={`line-${index}`}
              min={0}
              max={order.unclaimed[id]}
              defaultValue={quantity}
              onFocus={(event) => event.target.select()}
            />
            <span className="muted">{t.review.of(order.unclaimed[id] ?? 0)}</span> {name}
          </label>
          {variants.length > 0 && (
            <Select
              name={`variant-${index}`}
              aria-label={t.review.variantOf(name)}
              none={variantId ? undefined : t.review.unchanged}
              defaultValue={variantId}
              options={Object.fromEntries(variants.map((variant) => [variant.id, describe(variant)]))}
            />
          )}
        </div>
      ))}
      {mayBeCredited(action) && (
        <label key={chosen} className="choice">
          <input
            type="checkbox"
            name="credit"
            defaultChecked={action?.type === 'store_credit' || Boolean(action?.refundTo)}
          />
          {t.review.payInCredit}
        </label>
      )}
    </>
  );
}
