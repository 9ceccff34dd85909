import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { api, at, body, isStatus, type Slo } from '../api/client';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { Badge } from '../ui/states';
import { useCallName } from './call-name';

type Figure = Slo['objectives'][number];

const TONES = { breached: 'bad', below: 'warn', met: 'good', few: 'neutral', none: 'neutral' } as const;

/** With fewer events than this, a single failure misses the goal, so having none shows nothing. */
const neededFor = (goal: number) => Math.round(1 / (1 - goal));

function verdictOn({ breached, share, goal, events }: Figure): keyof typeof TONES {
  if (breached) return 'breached';
  if (share === null) return 'none';
  if (share < goal - 1e-9) return 'below';
  return events < neededFor(goal) ? 'few' : 'met';
}

export function ObjectiveCard({ figure, latencySeconds }: { figure: Figure; latencySeconds: number }) {
  const t = useWords().health;
  const format = useFormats();
  const nameOf = useCallName();
  const { objective, share, goal, events, target, error, traceIds } = figure;
  const verdict = verdictOn(figure);
  const good = Math.round((share ?? 0) * events);
  return (
    <section className="card objective" aria-label={t.names[objective]}>
      <header>
        <h3>{t.names[objective]}</h3>
        <Badge tone={TONES[verdict]}>{t.verdicts[verdict]}</Badge>
      </header>
      <p className="muted">{t.measures[objective](format.exactSpan(latencySeconds))}</p>
      <p>
        <b className={verdict === 'few' || share === null ? 'figure muted' : 'figure'}>
          {share === null ? '–' : format.share(share)}
        </b>{' '}
        <span className="muted">{t.goal(format.share(goal))}</span>
      </p>
      <p className="muted small">
        {share === null ? t.noEvents : t.goodOf(format.count(good), format.count(events))}{' '}
        {verdict === 'few' && t.needs(format.count(neededFor(goal)))}
      </p>
      {error && (
        <dl className="failing">
          <dt className="muted">{t.failing}</dt>
          <dd>
            {target && `${nameOf(target)} · `}
            {labelOf(t.errors, error)}
          </dd>
          <dt className="muted">{t.samples}</dt>
          <dd>
            {traceIds.map((traceId) => (
              <Sample key={traceId} traceId={traceId} />
            ))}
          </dd>
        </dl>
      )}
    </section>
  );
}

/** A trace may have no ticket, as when a helpdesk is polled. Its id still finds it in the logs. */
function Sample({ traceId }: { traceId: string }) {
  const t = useWords().health;
  const { data: ticket } = useQuery({
    queryKey: ['ticket of', traceId],
    queryFn: () =>
      body(api.GET('/v1/traces/{id}/ticket', at(traceId))).catch((error: unknown) =>
        isStatus(error, 404) ? null : Promise.reject(error),
      ),
    staleTime: 'static',
  });
  if (!ticket) return <span className="sample code">{traceId}</span>;
  return (
    <span className="sample">
      <Link to={`/tickets/${ticket.id}`} className="clip">
        {t.ticket(ticket.externalId)}
      </Link>
      <Link to={`/trace/${ticket.id}`} className="code" aria-label={t.trace(traceId.slice(0, 8))}>
        {traceId.slice(0, 8)}
      </Link>
    </span>
  );
}
