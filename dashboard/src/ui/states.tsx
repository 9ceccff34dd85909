import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Problem } from '../api/client';
import { useWords } from '../i18n/words';
import { partsOf } from '../api/heard';
import { useSay } from '../sentences/use-say';
import { Button } from './button';

export function Empty({
  icon: Icon,
  title,
  hint,
  children,
}: {
  icon: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}) {
  return (
    <div className="state">
      <Icon className="state-icon" />
      <p className="state-title">{title}</p>
      {hint && <p className="muted">{hint}</p>}
      {children}
    </div>
  );
}

/** Grey bars in the place of what is to come. They show only if that takes a moment. */
export function Loading({ rows = 4 }: { rows?: number }) {
  return (
    <output className="loading" aria-label={useWords().common.loading}>
      {Array.from({ length: rows }, (_, row) => (
        <span key={row} />
      ))}
    </output>
  );
}

export const Spinner = () => <LoaderCircle className="spinner" />;

function useExplanation(error: unknown): string {
  const t = useWords();
  const say = useSay({ load: false });
  if (!(error instanceof Problem)) return t.common.offline;
  return partsOf(error.message) ? say(error.message) : t.sentences.refused(error.message);
}

export function Failed({ query }: { query: { error: unknown; refetch: () => Promise<unknown> } }) {
  const t = useWords();
  return (
    <Empty icon={CircleAlert} title={t.common.failed} hint={useExplanation(query.error)}>
      <Button onPress={() => void query.refetch()}>{t.common.retry}</Button>
    </Empty>
  );
}

export function ErrorLine({ error, text }: { error: unknown; text?: string }) {
  const explanation = useExplanation(error);
  return error ? <Notice tone="bad">{text ?? explanation}</Notice> : null;
}

export function Notice({ tone, children }: { tone: 'warn' | 'bad' | 'info'; children: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <CircleAlert />
      <div>{children}</div>
    </div>
  );
}

export function Badge({
  tone = 'neutral',
  children,
}: {
  tone?: 'neutral' | 'accent' | 'good' | 'warn' | 'bad';
  children: ReactNode;
}) {
  return <span className={`badge ${tone}`}>{children}</span>;
}
