import { describe, expect, it } from 'vitest';
import type { NodeContext } from '../../graph/node.js';
import { data } from '../../harness/result.js';
import { createContext } from '../../platform/call-context.js';
import type { Node } from './api.js';
import { pluginNode } from './plugin-node.js';

const STALE = { tool: 'score', by: 'stale', ageSeconds: 600, cause: 'timeout' } as const;

function outcomeOf(run: (...given: Parameters<Node['run']>) => unknown, deadline = Date.now() + 60_000) {
  const scope = { traceId: '', principal: { id: '', roles: [] }, maskTerms: [] };
  const context = createContext(scope, { record() {}, deadline }) as NodeContext;
  const node = { name: 'n', reads: {}, writes: {}, run } as Node;
  return pluginNode(node, () => Promise.resolve({ ...data(90), degraded: STALE })).run({}, context);
}

describe("a plug-in's node", () => {
  it('is handed only the clock, the signal and callTool, and cannot write rows', async () => {
    const outcome = await outcomeOf((_, given) => ({ kind: 'done', patch: { keys: Object.keys(given) }, rows() {} }));
    expect(outcome).toEqual({ kind: 'done', patch: { keys: ['now', 'signal', 'callTool'] } });
  });

  it.each([[undefined], [{ kind: 'pause' }], [{ kind: 'failure', code: 'Order 7', message: '', transient: false }]])(
    'fails when it returns %j',
    async (given) => {
      expect(await outcomeOf(() => given)).toMatchObject({ kind: 'failure', code: 'defect' });
    },
  );

  it("says so when it fails after a fallback's answer", async () => {
    const outcome = await outcomeOf(async (_, { callTool }) => {
      await callTool('score', {});
      return { kind: 'failure', code: 'fraud_risk', message: 'The score is 90.', transient: false };
    });
    expect(outcome).toMatchObject({
      code: 'fraud_risk',
      message: 'The score is 90. Degraded: score failed (timeout), so an earlier answer was used.',
    });
  });

  it('fails at its deadline, though it heeds no signal', async () => {
    expect(await outcomeOf(() => new Promise(() => {}), 0)).toMatchObject({ kind: 'failure', code: 'timeout' });
  });
});
