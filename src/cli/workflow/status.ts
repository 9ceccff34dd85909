import type { ReleasesView } from '../../features/rollout/release-report.js';
import { shortId } from '../../graph/release/rollout-row.js';

const percent = (share: number | null) => (share === null ? '-' : `${+(share * 100).toFixed(1)}%`);

export function describeReleases(view: ReleasesView): string {
  const { current, refused, canary, light, diverting, lastChange, comparison } = view;
  const lines = [
    `Current   ${current ? shortId(current) : "each process's own files"}`,
    canary && `Canary    ${shortId(canary.id)} takes ${percent(canary.share)} of the tickets, since ${canary.since}`,
    light &&
      `Lighter   ${shortId(light.id)} takes ${percent(light.share)} ${diverting ? 'now' : 'when the breaker sheds load'}`,
    lastChange &&
      `Last      ${lastChange.what.replace('_', ' ')} ${shortId(lastChange.id)}, by ${lastChange.by} at ${lastChange.at}`,
    lastChange?.why && `          ${lastChange.why}`,
    ...refused.map(({ id, why }) => `Refused   ${shortId(id)}: with these settings it takes no tickets, since ${why}`),
  ];
  if (comparison && comparison.current.runs + comparison.canary.runs > 0) {
    const row = (...cells: (string | number)[]) => cells.map((cell) => String(cell).padEnd(10)).join('');
    lines.push(' ', row('', 'runs', 'success', 'errors', 'P95', 'decided', 'unchanged'));
    for (const [side, figures] of Object.entries(comparison)) {
      const { runs, success, errors, latencyP95Seconds, decided, approvedUnchanged } = figures;
      const p95 = latencyP95Seconds === null ? '-' : `${latencyP95Seconds} s`;
      lines.push(row(side, runs, percent(success), percent(errors), p95, decided, percent(approvedUnchanged)));
    }
  }
  return lines.flatMap((line) => (line ? [line.trimEnd()] : [])).join('\n');
}
