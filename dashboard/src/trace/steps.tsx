import { ChevronRight } from 'lucide-react';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';
import { Badge } from '../ui/states';
import type { Event, Step } from './path';

const NAMED = [
  'purpose',
  'rule',
  'target',
  'model',
  'loop',
  'strategy',
  'phase',
  'reason',
  'outcome',
  'answer',
  'status',
  'by',
  'cause',
];

export const tokensOf = (events: readonly Event[]) =>
  events.reduce((sum, event) => sum + (event.inputTokens ?? 0) + (event.outputTokens ?? 0), 0);
export const costOf = (events: readonly Event[]) => events.reduce((sum, { cost = 0 }) => sum + cost, 0);

export function Steps({ steps }: { steps: readonly Step[] }) {
  const longest = Math.max(1, ...steps.map(({ event }) => event.ms ?? 0));
  return (
    <ol className="steps">
      {steps.map(({ event, inner }, index) => (
        <li key={index}>
          {inner.length === 0 ? (
            <Line event={event} spent={[event]} longest={longest} />
          ) : (
            <details>
              <summary>
                <ChevronRight className="chevron" />
                <Line event={event} spent={inner} longest={longest} />
              </summary>
              {inner.map((innerEvent, place) => (
                <Line key={place} event={innerEvent} spent={[innerEvent]} longest={longest} />
              ))}
            </details>
          )}
        </li>
      ))}
    </ol>
  );
}

function Line({ event, spent, longest }: { event: Event; spent: readonly Event[]; longest: number }) {
  const t = useWords().trace;
  const format = useFormats();
  const isNode = event.layer === 'graph' && event.node !== undefined;
  const details = NAMED.map((key) => event[key]).filter(
    (value) => typeof value === 'string' && value !== 'done' && value !== 'data',
  );
  const [tokens, cost] = [tokensOf(spent), costOf(spent)];
  return (
    <span className="step" title={event.at}>
      <span className={`layer ${event.layer}`}>{event.layer}</span>
      <span className="clip">
        <span className={isNode ? 'step-name' : 'code'}>{isNode ? event.node : event.name}</span>{' '}
        <span className="muted">{[...new Set(details)].join(' · ')}</span>{' '}
        {Number(event.attempts) > 1 && <Badge tone="warn">× {Number(event.attempts)}</Badge>}{' '}
        {event.error && <Badge tone="bad">{event.error}</Badge>}
      </span>
      <span className="muted small">
        {[tokens > 0 && t.tokens(tokens), cost > 0 && `${t.cost} ${format.cost(cost)}`].filter(Boolean).join(' · ')}
      </span>
      <span className="bar">
        {event.ms !== undefined && <span style={{ width: `${Math.min(100, (100 * event.ms) / longest)}%` }} />}
      </span>
      <span className="muted small">{event.ms !== undefined && `${format.count(event.ms)} ms`}</span>
    </span>
  );
}
