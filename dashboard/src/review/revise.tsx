import type { ReactNode } from 'react';
import { useActionName } from '../actions/action-card';
import { api, at, body, type Context, type Review } from '../api/client';
import { useWords } from '../i18n/words';
import { useUnsent } from '../session/unsent';
import { Dialog, fieldOf } from '../ui/dialog';
import { Notice } from '../ui/states';
import type { Shortcut } from '../ui/typing';
import { AddressFields, addressIn } from './address-fields';
import type { Commands } from './commands';
import { LinesFields, linesIn, subjectsOf } from './lines-fields';
import { MeaningFields, meaningIn } from './meaning-fields';

export interface Form {
  /** The review that it was opened on, and the only one that it can decide. */
  readonly review: Review;
  readonly label: string;
  readonly shortcut?: Shortcut;
  readonly title: string;
  readonly hint?: string;
  readonly fields?: ReactNode;
  /** Its field for words, which are kept. */
  readonly line?: { readonly name: string; readonly label: string; readonly required: boolean };
  readonly send: (form: FormData) => Promise<unknown>;
  readonly finishes?: string;
}

/** Each way of not approving a review as it stands. */
export function useForms(review: Review, { orders, hasWriter }: Context): Form[] {
  const t = useWords().review;
  const nameOf = useActionName(orders);
  const path = at(review.id);
  const subjects = subjectsOf(review, orders);
  const readdressed = orders.filter(({ newAddress }) => newAddress);

  const offered: (Omit<Form, 'review'> | false)[] = [
    hasWriter && {
      label: t.redraft,
      shortcut: 'r',
      title: t.redraftTitle,
      line: { name: 'instruction', label: t.instruction, required: true },
      send: (form) =>
        body(api.POST('/v1/reviews/{id}/redraft', { ...path, body: { instruction: fieldOf(form, 'instruction') } })),
    },
    subjects.length > 0 && {
      label: t.lines,
      shortcut: 'l',
      title: t.linesTitle,
      hint: t.recomputed,
      fields: <LinesFields subjects={subjects} orders={orders} />,
      send: (form) => body(api.POST('/v1/reviews/{id}/lines', { ...path, body: linesIn(form, subjects) })),
    },
    readdressed.length > 0 && {
      label: t.address,
      title: t.addressTitle,
      hint: t.addressHint,
      fields: <AddressFields orders={readdressed} />,
      send: (form) => body(api.POST('/v1/reviews/{id}/address', { ...path, body: addressIn(form, readdressed) })),
    },
    review.actions.length > 0 && {
      label: t.drop,
      shortcut: 'd',
      title: t.dropTitle,
      hint: t.recomputed,
      fields: review.actions.map((action, index) => (
        <label key={index} className="choice">
          <input type="radio" name="action" value={index} defaultChecked={index === 0} />
          {nameOf(action)} · {action.orderNumber}
        </label>
      )),
      send: (form) =>
        body(api.POST('/v1/reviews/{id}/drop', { ...path, body: { action: Number(fieldOf(form, 'action')) } })),
    },
    {
      label: t.correct,
      shortcut: 'c',
      title: t.correctTitle,
      hint: t.recomputed,
      fields: <MeaningFields />,
      line: { name: 'orderNumber', label: t.orderNumber, required: false },
      send: (form) => body(api.POST('/v1/reviews/{id}/correct', { ...path, body: meaningIn(form) })),
    },
    {
      label: t.reject,
      shortcut: 'x',
      title: t.rejectTitle,
      line: { name: 'reason', label: t.reason, required: true },
      send: (form) => body(api.POST('/v1/reviews/{id}/reject', { ...path, body: { reason: fieldOf(form, 'reason') } })),
      finishes: t.rejected,
    },
  ];
  // A person's own answer is changed by writing it again.
  return (review.answer ? offered.slice(-1) : offered)
    .filter((form) => form !== false)
    .map((form) => ({ ...form, review }));
}

interface Props {
  readonly form: Form;
  /** Its review is no longer pending. The dialog stays, since someone may be in mid-sentence. */
  readonly stale: boolean;
  readonly commands: Commands;
  readonly onClose: () => void;
}

export function ReviseDialog({ form, stale, commands, onClose }: Props) {
  const t = useWords().review;
  const { review, line, finishes } = form;
  const [words, change] = useUnsent(`${form.shortcut ?? form.label}.${review.ticketId}`, '');
  const clear = () => (change(() => ''), onClose());
  const run = (fields: FormData) => commands.run({ send: () => form.send(fields), finishes, after: clear });

  return (
    <Dialog
      title={form.title}
      hint={form.hint}
      onClose={stale ? onClose : clear}
      submit={{
        label: finishes ? form.label : t.apply,
        danger: finishes !== undefined,
        busy: commands.busy || stale,
        error: commands.error,
        run,
      }}
    >
      {form.fields}
      {line && (
        <label className="field">
          {line.label}
          <input
            name={line.name}
            required={line.required}
            maxLength={line.required ? 2000 : 64}
            autoComplete="off"
            value={words}
            onChange={({ target }) => change(() => target.value)}
          />
        </label>
      )}
      {stale && !commands.busy && (
        <Notice tone="warn">
          <b>{t.changed}</b> {t.closeAndRead} {words && t.textKept}
        </Notice>
      )}
    </Dialog>
  );
}
