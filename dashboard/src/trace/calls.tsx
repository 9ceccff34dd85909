import { useState } from 'react';
import type { Schemas } from '../api/client';
import { labelOf, useWords } from '../i18n/words';
import { Badge } from '../ui/states';

type Call = Schemas['Explanation']['calls'][number];

/** Each call of a run. It opens into its input and its result. */
export function Calls({ calls }: { calls: readonly Call[] }) {
  const t = useWords().explanation;
  if (calls.length === 0) return null;
  return (
    <section className="card" aria-label={t.calls}>
      <h2>{t.calls}</h2>
      {calls.map((call, index) => (
        <OneCall key={index} call={call} />
      ))}
    </section>
  );
}

function OneCall({ call: { kind, name, error, erased, input, result } }: { call: Call }) {
  const t = useWords().explanation;
  const [open, setOpen] = useState(false);
  const bodies = [
    [t.input, kind === 'model' ? promptOf(input) : input],
    [t.result, result],
  ] as const;
  return (
    <details className="explained" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {kind === 'model' ? labelOf(t.purposes, name) : <span className="code">{name}</span>}{' '}
        {error && <Badge tone="bad">{t.failed}</Badge>}
      </summary>
      {open && erased && <p className="muted">{t.erased}</p>}
      {open && !erased && (
        <div className="bodies">
          {bodies.map(([label, value]) => (
            <div key={label}>
              <p className="muted small">{label}</p>
              <pre className="code">{typeof value === 'string' ? value : JSON.stringify(value ?? null, null, 2)}</pre>
            </div>
          ))}
        </div>
      )}
    </details>
  );
}

/** A chat's messages as text. An embedding's input is no chat, and stays as it is. */
function promptOf(input: unknown): unknown {
  if (!Array.isArray(input) || !input.every((message) => message?.role)) return input;
  return (input as { role: string; content: string; calls?: unknown[] }[])
    .map(({ role, content, calls }) => `[${role}]\n${content}${calls?.length ? JSON.stringify(calls) : ''}`)
    .join('\n\n');
}
