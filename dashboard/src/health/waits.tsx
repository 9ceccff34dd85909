import { CircleAlert, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useRoute } from 'wouter';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';
import { Notice } from '../ui/states';
import { useCallName } from './call-name';
import { failingServices, useWaits, type Waits } from './use-waits';

/** Fewer, with no ticket waiting, are not worth everyone's attention. */
const CALLS_FOR_A_BANNER = 3;

export function FailureBanner() {
  const { waits: t, health } = useWords();
  const waits = useWaits();
  const [isThere] = useRoute('/health');
  const services = waits ? failingServices(waits, CALLS_FOR_A_BANNER) : [];
  if (!waits || services.length === 0 || isThere) return null;
  return (
    <output className="strip bad">
      <CircleAlert />
      <span>
        {services.map((service) => t.failing[service]).join(' ')} {waits.stuck.count > 0 && t.stuck(waits.stuck.count)}{' '}
        <Link to="/health">{health.details}</Link>
      </span>
    </output>
  );
}

export function RightNow({ waits }: { waits: Waits }) {
  const { waits: t, health } = useWords();
  const format = useFormats();
  const nameOf = useCallName();
  const services = failingServices(waits);
  return (
    <section className="card" aria-label={t.now}>
      <h2>{t.now}</h2>
      {services.length === 0 && <p>{t.allWell}</p>}
      {services.map((service) => (
        <Notice key={service} tone="bad">
          <b>{t.failing[service]}</b>
          {waits.failing
            .filter((tool) => tool.service === service)
            .map(({ target, error, calls, since }) => (
              <p key={target} className="small">
                {nameOf(target)} ({labelOf(health.errors, error)}) · {t.inARow(calls, format.moment(since))}
              </p>
            ))}
        </Notice>
      ))}
      <WaitLists waits={waits} />
    </section>
  );
}

/** What is on its way to the queue or out of it, and cannot move. `children` stand only where nothing is. */
export function QueueWaits({ shown, children }: { shown: boolean; children: ReactNode }) {
  const waits = useWaits();
  if (!shown || !waits || waits.stuck.count + waits.held.count === 0) return children;
  return (
    <div className="queue-waits">
      <WaitLists waits={waits} open={Boolean(children)} />
    </div>
  );
}

function WaitLists({ waits, open = true }: { waits: Waits; open?: boolean }) {
  const t = useWords().waits;
  const format = useFormats();
  const nameOf = useCallName();
  return (['stuck', 'held'] as const).map((why) => {
    const { count, items } = waits[why];
    return (
      count > 0 && (
        <details key={why} className="waits" open={open}>
          <summary>{t[why](count)}</summary>
          <ul>
            {items.map(({ ticketId, externalId, subject, step, service, target, since }) => (
              <li key={ticketId}>
                <Link to={`/tickets/${ticketId}`} className="clip">
                  {subject || externalId}
                </Link>
                <span className="muted small">
                  {[step === 'write' && nameOf(target), why === 'stuck' && t.waitsFor[service], format.age(since)]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </li>
            ))}
          </ul>
          {count > items.length && <p className="muted small">{t.more(format.count(count - items.length))}</p>}
        </details>
      )
    );
  });
}

/** Why a ticket that Deskhand has does not move. `children` stand while it does. */
export function TicketWait({ id, children }: { id: string; children: ReactNode }) {
  const { waits: t, health } = useWords();
  const format = useFormats();
  const nameOf = useCallName();
  const waits = useWaits(id);
  const wait = waits?.held.items[0] ?? waits?.stuck.items[0];
  if (!waits || !wait) return children;
  const isHeld = waits.held.count > 0;
  const about = [wait.step === 'write' && nameOf(wait.target), !isHeld && labelOf(health.errors, wait.error)];
  return (
    <>
      {isHeld ? <Pause /> : <CircleAlert />}
      <b>{isHeld ? t.heldByPause : t.waitsFor[wait.service]}</b>
      <span className="muted">
        {[...about, isHeld ? t.goesOn : t.failingSince(format.moment(wait.since))].filter(Boolean).join(' · ')}
      </span>
    </>
  );
}
