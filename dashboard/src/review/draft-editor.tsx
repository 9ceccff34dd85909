import { useId, useState, type Ref } from 'react';
import type { Review } from '../api/client';
import { useWords } from '../i18n/words';
import { Badge } from '../ui/states';

interface Props {
  readonly ref: Ref<HTMLTextAreaElement>;
  readonly review: Review;
  readonly text: string;
  readonly readOnly: boolean;
  readonly onChange: (text: string) => void;
}

/** A plain text field over a copy of its text, in which each fact is marked. The copy gives the field its height. */
export function DraftEditor({ ref, review, text, readOnly, onChange }: Props) {
  const t = useWords().review;
  const id = useId();
  const [pointedAt, setPointedAt] = useState<string>();
  const facts = review.facts.filter(({ value }) => text.includes(value));
  const values = facts.map(({ value }) => value).toSorted((a, b) => b.length - a.length);
  const pattern = values.map((value) => value.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|');
  const pieces = pattern ? text.split(new RegExp(`((?<!\\d)(?:${pattern})(?!\\d))`)) : [text];

  return (
    <div className="draft">
      <div className="draft-head small">
        <label htmlFor={id}>{t.draft}</label>
        <span className="muted">
          {t.by[review.draftedBy]}
          {review.draftedBy === 'model' && ` · ${t.score(review.quality.score)}`}
        </span>
        {text !== review.draft && <Badge tone="accent">{t.edited}</Badge>}
        {review.overdue && <Badge tone="bad">{t.overdue}</Badge>}
      </div>
      <div className="editor">
        <div aria-hidden dir="auto">
          {pieces.map((piece, index) =>
            index % 2 === 0 ? (
              piece
            ) : (
              <mark key={index} data-pointed={piece === pointedAt}>
                {piece}
              </mark>
            ),
          )}{' '}
        </div>
        <textarea
          id={id}
          ref={ref}
          dir="auto"
          rows={1}
          value={text}
          readOnly={readOnly}
          maxLength={20_000}
          aria-describedby={`${id}-sources`}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={({ key, currentTarget, nativeEvent }) =>
            key === 'Escape' && !nativeEvent.isComposing && currentTarget.blur()
          }
        />
      </div>
      <dl id={`${id}-sources`} className="sources small" aria-label={t.sources}>
        {[...new Set(facts.map(({ source }) => source))].map((source) => (
          <div key={source}>
            <dt className="muted">{t.from(source)}</dt>
            {facts
              .filter((fact) => fact.source === source)
              .map(({ value }) => (
                <dd
                  key={value}
                  className="clip"
                  onPointerEnter={() => setPointedAt(value)}
                  onPointerLeave={() => setPointedAt(undefined)}
                >
                  {value}
                </dd>
              ))}
          </div>
        ))}
      </dl>
    </div>
  );
}
