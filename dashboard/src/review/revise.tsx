import { useState, type ReactNode } from 'react';
import { api, at, body, type Order, type Review, type Schemas } from '../api/client';
import { useWords } from '../i18n/words';
import { Button } from '../ui/button';
import { Dialog, fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';
import { useActionName } from './action-list';
import type { Commands } from './decision';
import { LinesFields, linesIn, subjectsOf } from './lines-fields';

interface Props {
  readonly review: Review;
  readonly orders: readonly Order[];
  readonly commands: Commands;
  /** Called once another review has been asked for. */
  readonly onAsked: () => void;
}

interface Form {
  readonly label: string;
  readonly shortcut: string;
  readonly title: string;
  readonly hint?: string;
  readonly fields: ReactNode;
  readonly send: (form: FormData) => Promise<unknown>;
  readonly finishes?: string;
}

/** Each way of not approving a review as it stands: a button, and the small form behind it. */
export function Revise({ review, orders, commands, onAsked }: Props) {
  const t = useWords().review;
  const nameOf = useActionName(orders);
  const [open, setOpen] = useState<string>();
  const path = at(review.id);
  const subjects = subjectsOf(review, orders);
  // What is typed in a form outlives the review, which may be replaced in mid-sentence.
  const storedAs = `deskhand.form.${review.ticketId}.${open}`;
  const line = (name: string, label: string, required = true) => (
    <label className="field">
      {label}
      <input
        name={name}
        required={required}
        maxLength={required ? 2000 : 64}
        autoComplete="off"
        defaultValue={sessionStorage.getItem(storedAs) ?? ''}
        onChange={({ target }) => sessionStorage.setItem(storedAs, target.value)}
      />
    </label>
  );

  const offered: (Form | false)[] = [
    {
      label: t.redraft,
      shortcut: 'r',
      title: t.redraftTitle,
      fields: line('instruction', t.instruction),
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
      fields: (
        <>
          <label className="field">
            {t.wants}
            <Select name="wants" none={t.unchanged} options={t.meanings} />
          </label>
          {line('orderNumber', t.orderNumber, false)}
        </>
      ),
      send(form) {
        const wants = (fieldOf(form, 'wants') || undefined) as Schemas['CorrectBody']['wants'];
        return body(
          api.POST('/v1/reviews/{id}/correct', {
            ...path,
            body: { wants, orderNumber: fieldOf(form, 'orderNumber') || undefined },
          }),
        );
      },
    },
    {
      label: t.reject,
      shortcut: 'x',
      title: t.rejectTitle,
      fields: line('reason', t.reason),
      send: (form) => body(api.POST('/v1/reviews/{id}/reject', { ...path, body: { reason: fieldOf(form, 'reason') } })),
      finishes: t.rejected,
    },
  ];
  const forms = offered.filter((form) => form !== false);
  const shown = forms.find(({ shortcut }) => shortcut === open);
  const close = () => (sessionStorage.removeItem(storedAs), setOpen(undefined));

  return (
    <>
      {forms.map(({ label, shortcut }) => (
        <Button
          key={shortcut}
          look="quiet"
          shortcut={shortcut}
          disabled={commands.busy}
          onPress={() => (commands.forget(), setOpen(shortcut))}
        >
          {label}
        </Button>
      ))}
      {shown && (
        <Dialog
          title={shown.title}
          hint={shown.hint}
          onClose={close}
          submit={{
            label: shown.finishes ? shown.label : t.apply,
            danger: shown.finishes !== undefined,
            busy: commands.busy,
            error: commands.error,
            run: (form) =>
              commands.run({
                send: () => shown.send(form),
                finishes: shown.finishes,
                after: () => (close(), onAsked()),
              }),
          }}
        >
          {shown.fields}
        </Dialog>
      )}
    </>
  );
}
