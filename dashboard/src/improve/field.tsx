import { useId, type ReactNode } from 'react';
import { useSay } from '../sentences/use-say';
import type { Mistake } from './draft';

export interface Control {
  readonly id: string;
  readonly 'aria-invalid': boolean;
  readonly 'aria-describedby': string;
}

interface Props {
  readonly label: string;
  readonly hint?: string;
  readonly mistakes?: readonly Mistake[];
  readonly children: (control: Control) => ReactNode;
}

/** A labelled control, with its mistakes below it. */
export function Field({ label, hint, mistakes = [], children }: Props) {
  const [id, about] = [useId(), useId()];
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-invalid': mistakes.length > 0, 'aria-describedby': about })}
      <div id={about} className="about">
        {hint && <p className="muted small">{hint}</p>}
        <Mistakes mistakes={mistakes} />
      </div>
    </div>
  );
}

export function Mistakes({ mistakes }: { mistakes: readonly Mistake[] }) {
  const say = useSay();
  return mistakes.map(({ message }) => (
    <p key={message} className="mistake">
      {say(message)}
    </p>
  ));
}
