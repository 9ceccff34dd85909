import type { ReleasesView } from '../../features/rollout/release-report.js';
import { shortId } from '../../graph/release/rollout-row.js';

const percent = (share: number | null) => (share === null ? '-' : `${+(share * 100).toFixed(1)}%`);

export function describeReleases({
  current,
  refused,
  canary,
  light,
  diverting,
  lastChange,
  comparison,
}: ReleasesView): string {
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
    const row = (...cells: (string | number)[]) =>
      cells
        .map((cell) => String(cell).padEnd(10))
        .join('')
        .trimEnd();
    lines.push(' ', row('', 'runs', 'success', 'errors', 'P95', 'decided', 'unchanged'));
    for (const [side, each] of Object.entries(comparison)) {
      const p95 = each.latencyP95Seconds === null ? '-' : `${each.latencyP95Seconds} s`;
      lines.push(
        row(
          side,
          each.runs,
          percent(each.success),
          percent(each.errors),
          p95,
          each.decided,
          percent(each.approvedUnchanged),
        ),
      );
    }
  }
  return lines.flatMap((line) => (line ? [line.trimEnd()] : [])).join('\n');
}
