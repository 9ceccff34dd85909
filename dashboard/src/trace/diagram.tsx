import dagre from '@dagrejs/dagre';
import { useWords } from '../i18n/words';
import { isWithin, pathOf, pathThrough, type Event, type Outline } from './path';

interface Props {
  readonly outline: Outline;
  readonly events: readonly Event[];
  readonly selected: string;
  readonly onSelect: (path: string) => void;
}

type Point = { x: number; y: number };

/** A line through the points, rounded at each. */
function curve(points: readonly Point[]): string {
  const [first, last] = [points[0]!, points.at(-1)!];
  const bends = points.slice(1, -1).map(({ x, y }, index) => {
    const next = points[index + 2]!;
    return next === last ? `Q${x},${y} ${next.x},${next.y}` : `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return `M${first.x},${first.y} ${bends.join(' ')} L${last.x},${last.y}`;
}

/** One graph, with the path that the run took. Failure edges lead everywhere, so only one that was taken is drawn. */
export function Diagram({ outline, events, selected, onSelect }: Props) {
  const t = useWords().trace;
  const { reached, failed, taken } = pathThrough(outline, events);
  const edges = outline.edges.filter(
    ({ from, to, kind }) => kind === 'next' || (failed.has(from) && taken.has(`${from}>${to}`)),
  );

  const layout = new dagre.graphlib.Graph().setGraph({
    rankdir: 'LR',
    nodesep: 14,
    ranksep: 34,
    marginx: 8,
    marginy: 8,
  });
  for (const name of ['start', 'end']) layout.setNode(name, { width: 10, height: 10 });
  for (const { name, isGraph } of outline.nodes)
    layout.setNode(name, { width: name.length * 7.5 + (isGraph ? 42 : 28), height: 32 });
  for (const { from, to } of edges) layout.setEdge(from, to, {});
  dagre.layout(layout);
  const { width, height } = layout.graph() as { width: number; height: number };

  return (
    <div className="diagram" style={{ width, height }}>
      <svg width={width} height={height} aria-hidden>
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={7}
          markerHeight={7}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" fill="context-stroke" />
        </marker>
        {edges.map(({ from, to, when }, index) => (
          <path
            key={index}
            d={curve(layout.edge(from, to).points)}
            className="edge"
            data-taken={taken.has(`${from}>${to}`)}
            markerEnd="url(#arrow)"
          >
            <title>{when}</title>
          </path>
        ))}
        {['start', 'end'].map((name) => (
          <circle key={name} cx={layout.node(name).x} cy={layout.node(name).y} r={4} />
        ))}
      </svg>
      {outline.nodes.map(({ name, isGraph }) => {
        const box = layout.node(name);
        const path = pathOf(outline, name);
        return (
          <button
            key={name}
            type="button"
            className="node"
            style={{ left: box.x - box.width / 2, top: box.y - box.height / 2, width: box.width, height: box.height }}
            data-state={failed.has(name) ? 'failed' : reached.has(name) ? 'reached' : 'idle'}
            aria-pressed={isWithin(selected, path)}
            onClick={() => onSelect(selected === path ? outline.path : path)}
          >
            {name}
            {isGraph && <span aria-hidden> ▾</span>}
            {!reached.has(name) && <span className="unseen">, {t.notTaken}</span>}
          </button>
        );
      })}
    </div>
  );
}
