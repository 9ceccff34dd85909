import { listIn, type TraceEvent } from '../../features/trace/read-trace.js';
import { isWithin } from '../../features/trace/taken-path.js';

const WIDTH = 110;

/** A run's way through the graph, in a few lines. Each parallel branch has one of its own. */
export function pathLines(events: readonly TraceEvent[]): string[] {
  const lanes = [{ branch: '', stops: [] as string[] }];
  let branches: typeof lanes = [];
  const retries = new Map<string, number>();
  let last = '';
  for (const { name, data } of events) {
    const node = String(data.node);
    if (name === 'node.retrying') retries.set(node, (retries.get(node) ?? 0) + 1);
    if (name !== 'node.finished') continue;
    const inBranch = branches.find(({ branch }) => isWithin(node, branch));
    if (!inBranch && branches.length > 0) {
      branches = [];
      lanes.push({ branch: '', stops: [] });
    }
    const { branch, stops } = inBranch ?? lanes.at(-1)!;
    const notes = [
      retries.has(node) && `${retries.get(node)! + 1} tries`,
      data.outcome === 'failure' && 'FAILED',
      data.outcome === 'pause' && 'waiting',
      data.loopBack && 'loops back',
    ].filter(Boolean);
    retries.delete(node);
    // A node that goes on after its pause is one stop.
    if (last === node) stops.pop();
    last = data.outcome === 'pause' ? node : '';
    stops.push(
      (branch && node !== branch ? node.slice(branch.length + 1) : node) +
        (notes.length > 0 ? ` (${notes.join(', ')})` : ''),
    );

    const next = listIn(data.next);
    if (next.length < 2 || inBranch) continue;
    branches = rootsOf(next).map((root) => ({ branch: root, stops: [] }));
    lanes.push(...branches);
  }
  return lanes.flatMap(({ branch, stops }) =>
    branch ? `  ∥ ${branch}: ${stops.join(' → ') || 'did not finish a node'}` : wrapped(stops),
  );
}

/** Each path, as far as the first name in which they differ. */
function rootsOf(paths: readonly string[]): string[] {
  const split = paths.map((path) => path.split('/'));
  const depth = split[0]!.findIndex((name, at) => split.some((names) => names[at] !== name));
  return [...new Set(split.map((names) => names.slice(0, depth + 1).join('/')))];
}

function wrapped(stops: readonly string[]): string[] {
  const lines: string[] = [];
  for (const stop of stops) {
    const line = lines.pop();
    if (line === undefined) lines.push(stop);
    else if (line.length + stop.length < WIDTH) lines.push(`${line} → ${stop}`);
    else lines.push(line, `→ ${stop}`);
  }
  return lines;
}
