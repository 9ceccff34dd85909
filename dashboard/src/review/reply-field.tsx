import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import type { Review } from '../api/client';
import { useWords } from '../i18n/words';
import { useSay } from '../sentences/use-say';

interface Props extends Pick<ComponentProps<'textarea'>, 'ref' | 'readOnly' | 'onFocus' | 'onBlur'> {
  readonly label: string;
  /** What follows the label. */
  readonly head: ReactNode;
  readonly text: string;
  /** The review that would send the text. With none it is only kept. */
  readonly review?: Review;
  readonly onChange: (text: string) => void;
  readonly onSend?: () => void;
}

/** A plain text field over a copy of its text, in which each fact is marked. The copy gives the field its height. */
export function ReplyField({ label, head, text, review, onChange, onSend, ...field }: Props) {
  const t = useWords().review;
  const say = useSay();
  const id = useId();
  const [pointedAt, setPointedAt] = useState<string>();
  const facts = review?.facts.filter(({ value }) => text.includes(value)) ?? [];
  const values = facts.map(({ value }) => value).toSorted((a, b) => b.length - a.length);
  const pattern = values.map((value) => value.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|');
  const pieces = pattern ? text.split(new RegExp(`((?<!\\d)(?:${pattern})(?!\\d))`)) : [text];

  return (
    <div className={review ? 'draft' : 'draft kept'}>
      <div className="draft-head small">
        <label htmlFor={id}>{label}</label>
        {head}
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
          dir="auto"
          rows={1}
          value={text}
          maxLength={20_000}
          aria-describedby={review && `${id}-sources`}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={({ key, ctrlKey, metaKey, repeat, currentTarget, nativeEvent }) => {
            if (nativeEvent.isComposing || repeat) return;
            if (key === 'Escape') currentTarget.blur();
            if (key === 'Enter' && (ctrlKey || metaKey)) onSend?.();
          }}
          {...field}
        />
      </div>
      <dl id={`${id}-sources`} className="sources small" aria-label={t.sources} hidden={!review}>
        {[...new Set(facts.map(({ source }) => source))].map((source) => (
          <div key={source}>
            <dt className="muted">{t.from(say(source))}</dt>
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
