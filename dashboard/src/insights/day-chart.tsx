import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormats } from '../i18n/formats';
import { useWords } from '../i18n/words';

export interface Series {
  readonly label: string;
  /** Nothing, for a day with no figure. */
  readonly on: (day: string) => number | undefined;
}

interface Props {
  readonly title: string;
  readonly days: readonly string[];
  readonly series: readonly Series[];
  readonly format: (value: number) => string;
  readonly whole?: boolean;
  readonly empty?: string;
}

/** Stacked bars by day, and the same figures as a table. */
export function DayChart({ title, days, series, format, whole = true, empty }: Props) {
  const t = useWords().insights;
  const { day: dayName } = useFormats();
  const rows = days.map((day) => ({ day, values: series.map(({ on }) => on(day)) }));
  const filled = rows.filter(({ values }) => values.some(Boolean));
  const colour = (index: number) => `var(--series-${index + 1})`;
  const axis = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)', fontSize: 11 } };

  return (
    <section className="card chart">
      <h2>{title}</h2>
      {filled.length === 0 ? (
        <p className="muted nothing">{empty ?? t.nothing}</p>
      ) : (
        <>
          <ResponsiveContainer height={170}>
            <BarChart data={rows} title={title} margin={{ top: 8, right: 12 }}>
              <CartesianGrid vertical={false} stroke="var(--line)" />
              <XAxis dataKey="day" tickFormatter={dayName} minTickGap={28} {...axis} />
              <YAxis tickFormatter={format} allowDecimals={!whole} width="auto" {...axis} />
              <Tooltip
                cursor={{ fill: 'var(--hover)', stroke: 'none' }}
                labelFormatter={(day) => (typeof day === 'string' ? dayName(day) : day)}
                formatter={(value) => format(Number(value))}
                contentStyle={{ background: 'var(--surface)', border: '1px solid var(--line)', borderRadius: 8 }}
                itemStyle={{ color: 'var(--text)', padding: 0 }}
              />
              {series.map(({ label }, index) => (
                <Bar
                  key={label}
                  name={label}
                  dataKey={`values.${index}`}
                  stackId="day"
                  fill={colour(index)}
                  maxBarSize={28}
                  isAnimationActive={false}
                />
              ))}
            </BarChart>
          </ResponsiveContainer>
          <ul className="legend small">
            {series.length > 1 &&
              series.map(({ label }, index) => (
                <li key={label}>
                  <span style={{ background: colour(index) }} />
                  {label}
                </li>
              ))}
          </ul>
          <details>
            <summary className="muted small">{t.data}</summary>
            <table>
              <thead>
                <tr>
                  {[t.day, ...series.map(({ label }) => label)].map((label) => (
                    <th key={label}>{label}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {filled.map(({ day, values }) => (
                  <tr key={day}>
                    <td>{dayName(day)}</td>
                    {values.map((value, index) => (
                      <td key={index}>{format(value ?? 0)}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        </>
      )}
    </section>
  );
}
