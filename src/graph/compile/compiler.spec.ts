import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { done, nodeFailure, type Fields, type NodeKind } from '../node.js';
import { compile } from './compiler.js';

const kind = (name: string, reads: Fields, writes: Fields): [string, NodeKind] => [
  name,
  { name, reads, writes, retryable: true, run: () => done({}) },
];
const KINDS = new Map([
  kind('idle', {}, {}),
  kind('sow', { bed: z.int() }, { crop: z.string() }),
  kind('try-sow', {}, { crop: z.string().optional() }),
  kind('pick', { crop: z.string() }, {}),
  kind('peek', { crop: z.string().optional() }, {}),
  kind('count', { crop: z.number() }, {}),
  kind('compost', { failure: nodeFailure }, {}),
]);

function compiling(season: string[], others: Record<string, string> = {}) {
  const graphs = Object.entries({ season: season.join('\n'), ...others });
  const files = Object.fromEntries(graphs.map(([name, text]) => [`workflows/${name}.yaml`, text]));
  return () => compile({ name: 'season', input: { bed: z.int() } }, files, KINDS);
}

const leadingTo = (name: string) => `start: a\nnodes: { a: { graph: ${name} } }`;

describe('compiling refuses, with file and line,', () => {
  it.each<[string, string[], string]>([
    ['an unknown node', ['start: a', 'nodes:', '  a:', '    kind: idle', '    next: b'], ':5: there is no node b'],
    ['an unknown kind', ['start: a', 'nodes:', '  a: { kind: dance }'], ':3: there is no node kind dance'],
    ['an unknown graph', ['start: a', 'nodes:', '  a: { graph: shed }'], ':3: there is no graph shed'],
    ['an unknown key', ['start: a', 'nodes:', '  a:', '    kind: idle', '    nxt: a'], ':5: unknown key nodes.a.nxt'],
    ['broken YAML', ['start: a', 'start: b'], ':2: Map keys must be unique'],
    [
      'an unreachable node',
      ['start: a', 'nodes:', '  a: { kind: idle }', '  b: { kind: idle }'],
      ':4: b cannot be reached',
    ],
    [
      'a router with no fallback',
      ['start: a', 'nodes:', '  a: { kind: idle, next: [{ to: end, when: bed > 1 }] }'],
      ':3: this router has no fallback',
    ],
    [
      'a cycle with no bound',
      ['start: a', 'nodes:', '  a: { kind: idle, next: [{ to: a, when: bed > 1 }, { to: end }] }'],
      ':3: a is on a cycle with no bound',
    ],
    ['a cycle of failures', ['start: a', 'nodes:', '  a: { kind: idle, onFailure: a }'], ':3: a is on a cycle'],
    [
      'a read that one path does not supply',
      ['start: [{ to: a, when: bed > 1 }, { to: b }]', 'nodes:', '  a: { kind: sow, next: b }', '  b: { kind: pick }'],
      ':4: b needs crop',
    ],
    [
      'a read of an optional write',
      ['start: a', 'nodes:', '  a: { kind: try-sow, next: b }', '  b: { kind: pick }'],
      ':4: b needs crop',
    ],
    [
      'a read of what a failed node would write',
      ['start: a', 'nodes:', '  a: { kind: sow, onFailure: b }', '  b: { kind: pick }'],
      ':4: b needs crop',
    ],
    [
      'a read of a branch that may not start',
      [
        'start: { parallel: [{ to: a, when: bed > 1 }], join: b }',
        'nodes:',
        '  a: { kind: sow }',
        '  b: { kind: pick }',
      ],
      ':4: b needs crop',
    ],
    [
      'a read in another schema',
      ['start: a', 'nodes:', '  a: { kind: sow, next: b }', '  b: { kind: count }'],
      ':4: b reads crop in another schema',
    ],
    [
      'parallel nodes that write one field',
      [
        'start: { parallel: [{ to: a }, { to: b }], join: c }',
        'nodes:',
        '  a: { kind: sow }',
        '  b: { kind: sow }',
        '  c: { kind: idle }',
      ],
      ':4: b and a run in parallel and both write crop',
    ],
    [
      'a second way into a branch',
      [
        'start: { parallel: [{ to: a }], join: b }',
        'nodes:',
        '  a: { kind: idle }',
        '  b: { kind: idle, next: [{ to: a, max: 1 }, { to: end }] }',
      ],
      ':3: a is a parallel branch',
    ],
    [
      'a mapping of no field',
      ['start: a', 'nodes:', '  a: { kind: sow, writes: { corp: x } }'],
      ':3: sow writes no field corp',
    ],
    [
      'a condition on no field',
      ['start:', '  - { to: a, when: bde > 1 }', '  - { to: end }', 'nodes: { a: { kind: idle } }'],
      ':2: in the condition: Unknown variable: bde',
    ],
    [
      'more than 7 nodes',
      [
        'start: n0',
        'nodes:',
        ...Array.from({ length: 8 }, (_, n) => `  n${n}: { kind: idle, next: ${n < 7 ? `n${n + 1}` : 'end'} }`),
      ],
      ':2: 8 nodes are more than 7',
    ],
  ])('%s', (_, season, message) => {
    expect(compiling(season)).toThrow(`workflows/season.yaml${message}`);
  });

  it('more than 3 levels of graphs, which a graph that holds itself has', () => {
    const leaf = 'start: a\nnodes: { a: { kind: idle } }';
    expect(compiling([leadingTo('two')], { two: leadingTo('three'), three: leaf })).not.toThrow();
    expect(compiling([leadingTo('two')], { two: leadingTo('three'), three: leadingTo('four'), four: leaf })).toThrow(
      'workflows/three.yaml:2: graphs nest more than 3 levels deep',
    );
    expect(compiling([leadingTo('season')])).toThrow('nest more than 3');
  });
});

it('takes mapped fields, optional reads, a certain branch and the failure field as supplied', () => {
  const season = [
    'start: { parallel: [{ to: a }, { to: b, when: bed > 1 }], join: c }',
    'onFailure: compost',
    'nodes:',
    '  a: { kind: sow, writes: { crop: beans } }',
    '  b: { kind: sow }',
    '  c: { kind: pick, reads: { crop: beans }, next: d }',
    '  d: { kind: peek }',
    '  compost: { kind: compost }',
  ];
  expect([...compiling(season)().nodes.keys()]).toEqual(['a', 'b', 'c', 'd', 'compost']);
});
