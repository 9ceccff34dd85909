import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { createContext } from '../platform/call-context.js';
import { FORGETFUL, type Checkpoint, type Checkpointer } from './checkpointer.js';
import { compile } from './compile/compiler.js';
import { begin } from './cursor.js';
import { Execution } from './execution.js';
import { done, failure, nodeKind, pause, type State } from './node.js';

const count = z.int().optional();
const input = { wanted: z.array(z.string()), laps: z.int(), frost: z.boolean() };

/** Each node counts its runs in a field of its own, so the final state shows any that ran twice or never. */
const FILES = {
  'workflows/season.yaml': `
    start: sow
    onFailure: compost
    nodes:
      sow: { kind: tick, reads: { n: sown }, writes: { n: sown }, next: tend }
      tend: { graph: tend, next: [{ to: tend, when: joined < laps, max: 3 }, { to: ask }] }
      ask: { kind: ask, next: pick }
      pick: { kind: freeze }
      compost: { kind: tick, reads: { n: composted }, writes: { n: composted } }`,
  'workflows/tend.yaml': `
    start:
      parallel: [{ to: water, when: "'water' in wanted" }, { to: feed, when: "'feed' in wanted" }]
      join: join
    nodes:
      water: { kind: tick, reads: { n: watered }, writes: { n: watered } }
      feed: { graph: feed }
      join: { kind: tick, reads: { n: joined }, writes: { n: joined } }`,
  'workflows/feed.yaml': `
    start: mix
    nodes:
      mix: { kind: tick, reads: { n: mixed }, writes: { n: mixed }, next: pour }
      pour: { kind: tick, reads: { n: poured }, writes: { n: poured } }`,
};

class Crash extends Error {}

it('ends in the same state whatever the order of parallel nodes and wherever it crashes', async () => {
  const plans = fc.record({
    wanted: fc.subarray(['water', 'feed']),
    laps: fc.integer({ min: 1, max: 6 }),
    frost: fc.boolean(),
  });
  const crashPoints = fc.array(fc.constantFrom('none', 'none', 'before', 'after'), { maxLength: 30 });

  await fc.assert(
    fc.asyncProperty(fc.scheduler(), plans, crashPoints, async (scheduler, plan, points) => {
      const crashes = [...points];
      const kinds = [
        nodeKind({
          name: 'tick',
          reads: { n: count },
          writes: { n: count },
          retryable: true,
          run: ({ n = 0 }) => scheduler.schedule(Promise.resolve(done({ n: n + 1 }))),
        }),
        nodeKind({
          name: 'ask',
          reads: {},
          writes: {},
          retryable: true,
          run: (_, c) => (c.resumedWith ? done({}) : pause()),
        }),
        nodeKind({
          name: 'freeze',
          reads: { frost: input.frost },
          writes: {},
          retryable: true,
          run: ({ frost }) => (frost ? failure('frost', '') : done({})),
        }),
      ];
      const graph = compile({ name: 'season', input }, FILES, new Map(kinds.map((kind) => [kind.name, kind])));
      const stored: Checkpoint[] = [];
      const checkpointer: Checkpointer = {
        commit: (checkpoint) => {
          const crash = crashes.shift() ?? 'none';
          if (crash !== 'before') stored.push(checkpoint);
          return crash === 'none' ? Promise.resolve() : Promise.reject(new Crash());
        },
        progressOf: () => undefined,
        saveProgress: () => Promise.resolve(),
        mayRetry: () => false,
        retryLater: () => Promise.resolve(),
      };
      const base = createContext(
        { traceId: '', principal: { id: '', roles: [] }, maskTerms: [] },
        { record: () => {} },
      );
      const context = { ...base, runId: '', subject: '', release: { id: '', files: FILES } };
      const replayed = (): State => Object.assign({}, plan, ...stored.map(({ patch }) => patch));

      while (stored.at(-1)?.status !== 'completed') {
        const last = stored.at(-1);
        const resumed = last?.status === 'paused' ? { node: last.node, value: true } : undefined;
        const options = { graph, checkpointer, context, resumed, nodeTimeout: 1000, onDefect: () => {} };
        const execution = new Execution(options, replayed(), last?.cursor ?? begin(graph, plan));
        await scheduler.waitFor(
          execution.run().catch((error: unknown) => error instanceof Crash || Promise.reject(error)),
        );
      }

      const laps = Math.min(plan.laps, 4);
      expect(replayed()).toEqual({
        ...plan,
        sown: 1,
        joined: laps,
        ...(plan.wanted.includes('water') && { watered: laps }),
        ...(plan.wanted.includes('feed') && { mixed: laps, poured: laps }),
        ...(plan.frost && { composted: 1, failure: { node: 'pick', code: 'frost', message: '' } }),
      });
      expect(stored.at(-1)!.state).toEqual(replayed());
      expect(stored.filter(({ status }) => status === 'paused')).toHaveLength(1);
    }),
  );
});

it('abandons a node that is aborted before it has first waited', async () => {
  const controller = new AbortController();
  const signals: AbortSignal[] = [];
  const wilt = nodeKind({
    name: 'wilt',
    reads: {},
    writes: {},
    retryable: true,
    run(_, { signal }) {
      signals.push(signal);
      controller.abort(new Crash());
      return new Promise(() => {});
    },
  });
  const release = { id: 'spring', files: { 'workflows/season.yaml': 'start: wilt\nnodes: { wilt: { kind: wilt } }' } };
  const graph = compile({ name: 'season', input: {} }, release.files, new Map([['wilt', wilt]]));
  const scope = { traceId: 'trace', principal: { id: 'robot', roles: [] }, maskTerms: [] };
  const context = {
    ...createContext(scope, { signal: controller.signal, record() {} }),
    runId: 'run',
    subject: 'bean',
    release,
  };
  const options = { graph, checkpointer: FORGETFUL, context, nodeTimeout: 60_000, onDefect() {} };
  await expect(new Execution(options, {}, begin(graph, {})).run()).rejects.toThrow(Crash);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});
