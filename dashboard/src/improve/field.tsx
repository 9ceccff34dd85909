import { useId, type ReactNode } from 'react';
import type { Mistake } from './draft';
import { useNames } from './names';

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
  const said = new Set(mistakes.map(useNames().mistake));
  return [...said].map((words) => (
    <p key={words} className="mistake">
      {words}
    </p>
  ));
}
