import { useWords } from '../i18n/words';

/** A model's English for the text above it. It is never sent. */
export function Translation({ of, text }: { of: 'thread' | 'draft'; text?: string }) {
  const t = useWords().review.translations;
  if (!text) return null;
  return (
    <figure className="translation">
      <figcaption className="muted small">{t[of]}</figcaption>
      <p className="text" lang="en">
        {text}
      </p>
    </figure>
  );
}
