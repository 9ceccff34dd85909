import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, at, body } from '../api/client';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Failed, Loading, Notice } from '../ui/states';
import type { Event } from './path';

/** The steps, screenshots and logs that tools have left among `events`. */
export function Evidence({ traceId, events }: { traceId: string; events: readonly Event[] }) {
  const t = useWords().trace;
  const format = useFormats();
  const shown = useCaller().may('reviewer');
  const ids = events.filter(({ evidence }) => evidence).map(({ payloadId }) => payloadId);
  const query = useQuery({
    queryKey: ['evidence', traceId, ids.at(-1), ids.length],
    queryFn: () => body(api.GET('/v1/traces/{id}/evidence', at(traceId))),
    enabled: ids.length > 0,
    placeholderData: keepPreviousData,
  });
  const items = query.data?.items.filter(({ id }) => ids.includes(id));
  if (ids.length === 0 || items?.length === 0) return null;
  return (
    <section className="card">
      <h2>{t.evidence}</h2>
      {!items && (query.isError ? <Failed query={query} /> : <Loading rows={2} />)}
      {!shown && items?.some(({ image }) => image) && <Notice tone="info">{t.screenshotsWithheld}</Notice>}
      <ol className="evidence">
        {items?.map(({ id, at: time, name, target, step, text, image }) => (
          <li key={id} className={step === null ? 'wide' : undefined}>
            <p className="muted small">
              <span className="code">{target}</span> ·{' '}
              {step === null ? (name === 'rpa.ended' ? t.log : t.toolError) : t.step(step)} · {format.time(time)}
            </p>
            {step === null ? <pre className="code">{text}</pre> : <p>{text}</p>}
            {image && shown && <Screenshot image={image} step={text} />}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Screenshot({ image, step }: { image: string; step: string }) {
  const t = useWords().trace;
  const [failed, setFailed] = useState(false);
  if (failed) return <p className="muted small">{t.screenshotFailed}</p>;
  return (
    <a href={image} target="_blank" rel="noreferrer">
      <img src={image} alt={t.screenshot(step)} loading="lazy" onError={() => setFailed(true)} />
    </a>
  );
}
