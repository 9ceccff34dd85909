import type { Outline } from './run-history.js';
import { END } from './workflow.js';

type Edge = Outline['edges'][number];

/** What one run made of a workflow. */
export interface TakenPath {
  /** By path, such as `reply/draft`. `stopped` is where the run waits, or was cancelled. */
  readonly nodes: ReadonlyMap<string, 'taken' | 'failed' | 'stopped'>;
  /** The very objects of the outlines. */
  readonly edges: ReadonlySet<Edge>;
}

const STYLES = {
  taken: 'fill:#d3f2dc,stroke:#1a7f37,color:#000',
  failed: 'fill:#ffd8d3,stroke:#cf222e,color:#000',
  stopped: 'fill:#fff1b8,stroke:#9a6700,color:#000',
};

export const pathOf = ({ path }: Outline, name: string): string => (path ? `${path}/${name}` : name);

/** A workflow's graphs as one Mermaid flowchart, each inside the node that holds it. Failure edges are dotted. */
export function mermaidOf(outlines: readonly Outline[], taken?: TakenPath): string {
  // Names are only ever labels: as ids, some of them (`end`, `graph`, `class`) would be keywords.
  const ids = new Map<string, string>();
  const idOf = (path: string) => ids.get(path) ?? ids.set(path, `n${ids.size}`).get(path)!;

  const draw = (outline: Outline): string[] => {
    const own = (name: string) => idOf(pathOf(outline, name));
    const entry = idOf(`${outline.path} entry`);
    const nodes = outline.nodes.flatMap(({ name }) => {
      const inner = outlines.find(({ path }) => path === pathOf(outline, name));
      return inner
        ? [`subgraph ${own(name)} [${quoted(name)}]`, ...draw(inner), 'end']
        : `${own(name)}[${quoted(name)}]`;
    });
    const edges = outline.edges.map((edge) => {
      const isTaken = taken?.edges.has(edge) ?? false;
      const arrow = isTaken ? '==>' : edge.kind === 'failure' ? '-.->' : '-->';
      const label = edge.kind === 'failure' ? 'failure' : edge.when;
      const from = edge.from === 'start' ? entry : own(edge.from);
      return `${from} ${arrow}${label ? `|${quoted(label)}|` : ''} ${own(edge.to)}`;
    });
    const exit = outline.edges.some(({ to }) => to === END) ? [`${own(END)}(["end"])`] : [];
    return [`${entry}(["start"])`, ...nodes, ...exit, ...edges].map((line) => `  ${line}`);
  };

  const chart = outlines.filter(({ path }) => path === '').flatMap(draw);
  const marks = Object.entries(STYLES).flatMap(([mark, style]) => {
    const marked = [...(taken?.nodes ?? [])].filter(([path, given]) => given === mark && ids.has(path));
    if (marked.length === 0) return [];
    return [`  classDef ${mark} ${style}`, `  class ${marked.map(([path]) => idOf(path)).join()} ${mark}`];
  });
  return ['flowchart TD', ...chart, ...marks].join('\n');
}

/** Mermaid reads a label as HTML and Markdown, so anything that means something there becomes an entity. */
function quoted(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return `"${line.replace(/["#%&<>`|*\\$;:]/g, (sign) => `#${sign.codePointAt(0)};`)}"`;
}
