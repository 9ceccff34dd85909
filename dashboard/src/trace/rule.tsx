import { useActionKind } from '../actions/kinds';
import type { Schemas } from '../api/client';
import { labelOf, useWords } from '../i18n/words';
import { ruleName } from '../sentences/names';
import { Badge } from '../ui/states';

type Explained = Schemas['Explanation']['rules'][number];

/** A rule that matched, the facts that it saw, and what it made of them. */
export function Rule({ rule: { rule, saw, action, says, asks, handOff } }: { rule: Explained }) {
  const words = useWords();
  const t = words.explanation;
  const kindOf = useActionKind();
  return (
    <div className="explained">
      <p className="explained-head">
        <b>{ruleName(rule, words)}</b>
        {action && <Badge tone="good">{[kindOf(action.type).title, action.amount].filter(Boolean).join(' ')}</Badge>}
        {asks && <Badge tone="accent">{t.asks}</Badge>}
        {handOff && <Badge tone="warn">{labelOf(words.reasons, handOff)}</Badge>}
      </p>
      {saw && (
        <>
          {saw.when ? <p className="code condition">{saw.when}</p> : <p className="muted">{t.lastRule}</p>}
          <Facts facts={saw.tested} />
          <details>
            <summary>{t.otherFacts}</summary>
            <Facts facts={saw.others} />
            <p className="muted small">{t.restFalse}</p>
          </details>
        </>
      )}
      {says.length > 0 && <blockquote>{says.join('\n')}</blockquote>}
    </div>
  );
}

function Facts({ facts }: { facts: NonNullable<Explained['saw']>['tested'] }) {
  const t = useWords().explanation;
  const labels: Partial<Record<string, string>> = t.facts;
  const inWords = (value: unknown): string => {
    if (typeof value === 'boolean') return value ? t.yes : t.no;
    if (Array.isArray(value)) return value.map(inWords).join(', ');
    if (typeof value !== 'string') return JSON.stringify(value);
    return Object.hasOwn(t.values, value) ? labelOf(t.values, value) : value;
  };
  if (facts.length === 0) return null;
  return (
    <dl className="seen">
      {facts.map(({ name, value }) => (
        <div key={name}>
          <dt title={name}>{labels[name] ?? name}</dt>
          <dd>{inWords(value) || '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
