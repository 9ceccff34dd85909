import { useQuery } from '@tanstack/react-query';
import type { Slo } from '../api/client';
import { pollEvery, sloQuery } from '../api/queries';
import { useFormats } from '../i18n/formats';
import { useTitle, useWords } from '../i18n/words';
import { useCaller } from '../session/caller';
import { Failed, Loading } from '../ui/states';
import { LEVELS, TONES } from './levels';
import { ObjectiveCard } from './objective-card';
import { Override } from './override';
import { Releases } from './releases';
import { failingServices, useWaits } from './use-waits';
import { RightNow } from './waits';

/** The figures move with no event, as old ones leave the window. */
const FIGURES_MS = 5000;

export function Health() {
  const t = useWords();
  const format = useFormats();
  useTitle(t.nav.health);
  const query = useQuery({ ...sloQuery, refetchInterval: pollEvery(FIGURES_MS) });
  const slo = query.data;
  const waits = useWaits();
  return (
    <div className="page health">
      <header className="page-head">
        <h1>{t.nav.health}</h1>
      </header>
      {waits && <RightNow waits={waits} />}
      {!slo && (query.isError ? <Failed query={query} /> : <Loading />)}
      {slo && (
        <>
          <LevelCard slo={slo} isFailing={waits !== undefined && failingServices(waits).length > 0} />
          <h2>
            {t.health.objectives}{' '}
            <span className="muted small">{t.health.window(format.exactSpan(slo.windowSeconds))}</span>
          </h2>
          <div className="objectives">
            {slo.objectives.map((figure) => (
              <ObjectiveCard key={figure.objective} figure={figure} latencySeconds={slo.latencyTargetSeconds} />
            ))}
          </div>
          <Releases />
        </>
      )}
    </div>
  );
}

function LevelCard({ slo, isFailing }: { slo: Slo; isFailing: boolean }) {
  const { health: t, waits } = useWords();
  const format = useFormats();
  const { may } = useCaller();
  const { level, override, automaticLevel, since } = slo;
  const lags = isFailing && level === 'normal';
  return (
    <section className="card">
      <h2>{t.level}</h2>
      <ol className="ladder">
        {LEVELS.map((rung) => (
          <li
            key={rung}
            className={rung === level ? (lags ? 'warn' : TONES[rung]) : 'neutral'}
            aria-current={rung === level || undefined}
          >
            {t.levels[rung]}
          </li>
        ))}
      </ol>
      <p>{override ? t.whenHeld[level] : lags ? waits.levelLags : t.meanings[level]}</p>
      <p className="muted">
        {override
          ? `${t.heldBy(override.by, format.time(override.at))} ${t.wouldBe(t.levels[automaticLevel])}`
          : since
            ? t.automaticSince(format.time(since))
            : t.automatic}
      </p>
      {may('admin') && <Override slo={slo} />}
    </section>
  );
}
