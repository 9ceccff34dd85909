import { z } from 'zod';
import { END } from '../workflow.js';

const name = z.string().regex(/^[a-z][\w-]*$/i, 'a name has only letters, digits, - and _');
const mapping = z.record(z.string(), z.string().regex(/^[a-z]\w*$/i, 'a field has only letters, digits and _'));
const branch = z.strictObject({ to: name, when: z.string().optional() });

const route = z.union([
  name,
  z.array(branch.extend({ max: z.int().positive().optional() })).min(1),
  z.strictObject({ parallel: z.array(branch).min(1), join: name }),
]);
export type RouteSource = z.output<typeof route>;

const node = z
  .strictObject({
    kind: name.optional(),
    graph: name.optional(),
    reads: mapping.optional(),
    writes: mapping.optional(),
    /** Options, for a kind that takes them. */
    with: z.record(z.string(), z.unknown()).optional(),
    next: route.optional(),
    onFailure: name.optional(),
  })
  .refine((given) => (given.kind === undefined) !== (given.graph === undefined), 'a node has either a kind or a graph')
  .refine((given) => !(given.graph && (given.reads ?? given.writes)), 'only a node with a kind can map fields')
  .refine((given) => !(given.graph && given.with), 'only a node with a kind takes options');
export type NodeSource = z.output<typeof node>;

/** One file in `workflows/`. */
export const graphFile = z.strictObject({
  start: route,
  /** For each node that has none of its own. */
  onFailure: name.optional(),
  nodes: z.record(name, node).refine((nodes) => !(END in nodes), `no node may be named ${END}`),
});
