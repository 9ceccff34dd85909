import { useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '../api/client';
import { pollEvery } from '../api/queries';
import { useFormats } from '../i18n/formats';
import { labelOf, useWords } from '../i18n/words';

type Comparison = NonNullable<Schemas['Releases']['comparison']>;

const FIGURES_MS = 5000;
const short = (id: string) => id.slice(0, 8);
const percent = (share: number | null) => (share === null ? '–' : `${+(share * 100).toFixed(1)}%`);

/** Shown once something has been published. */
export function Releases() {
  const t = useWords().releases;
  const format = useFormats();
  const { data } = useQuery({
    queryKey: ['releases'],
    queryFn: () => body(api.GET('/v1/releases')),
    refetchInterval: pollEvery(FIGURES_MS),
  });
  if (!data?.lastChange) return null;
  const { current, refused, canary, light, diverting, lastChange, comparison } = data;
  const isTaken = (id: string) => refused.every((release) => release.id !== id);
  return (
    <section className="card">
      <h2>{t.title}</h2>
      <p>{current ? t.current(short(current)) : t.fromFiles}</p>
      {refused.map(({ id, why }) => (
        <p key={id}>{t.refused(short(id), why)}</p>
      ))}
      {canary && isTaken(canary.id) && (
        <p>{t.canary(short(canary.id), percent(canary.share), format.time(canary.since))}</p>
      )}
      {light && isTaken(light.id) && <p>{(diverting ? t.lightNow : t.light)(short(light.id), percent(light.share))}</p>}
      {comparison && <Table comparison={comparison} />}
      <p className="muted">
        {format.time(lastChange.at)} · {labelOf(t.changes, lastChange.what)} {short(lastChange.id)} · {lastChange.by}
        {lastChange.why && `: ${lastChange.why}`}
      </p>
    </section>
  );
}

function Table({ comparison }: { comparison: Comparison }) {
  const t = useWords().releases;
  const rows: [string, (side: Comparison['canary']) => string | number][] = [
    [t.runs, ({ runs }) => runs],
    [t.success, ({ success }) => percent(success)],
    [t.errors, ({ errors }) => percent(errors)],
    [t.latency, ({ latencyP95Seconds: seconds }) => (seconds === null ? '–' : `${+seconds.toPrecision(2)} s`)],
    [t.decided, ({ decided }) => decided],
    [t.unchanged, ({ approvedUnchanged }) => percent(approvedUnchanged)],
  ];
  return (
    <table className="comparison">
      <thead>
        <tr>
          <th scope="col">{t.figure}</th>
          <th scope="col">{t.sides.current}</th>
          <th scope="col">{t.sides.canary}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, read]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{read(comparison.current)}</td>
            <td>{read(comparison.canary)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
