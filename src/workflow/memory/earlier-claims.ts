import { done, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { ToolReader } from '../../harness/tools/tool-reader.js';
import { facts, searchFacts } from '../../knowledge/customer-memory.js';
import type { Fact } from '../../knowledge/customer-memory.js';
import type { Customer } from '../../orders/customer.js';
import type { Action } from '../../tickets/action.js';
import { callFailure, dataOf } from '../call-failure.js';
import { describeFact, isClaim } from './facts.js';
import type { MemoryTools } from './memory-tools.js';

/** Reads the actions that were carried out for the requester. A policy may count on them, so it cannot do without. */
export function recallNode(reader: ToolReader, tools: MemoryTools): NodeKind {
  return nodeKind({
    name: 'recall-actions',
    reads: {},
    writes: { remembered: facts },
    retryable: true,
    async run(_, context) {
      const result = await reader.read(tools.recall, { actionsOnly: true }, context);
      return result.kind === 'error' ? callFailure(result) : done({ remembered: dataOf([result]) });
    },
  });
}

/** The refunds and returns that the shop lists, and the remembered ones that it does not. */
export function claimCount(
  { earlierClaims }: Customer,
  remembered: readonly Fact[],
  listed: readonly string[] = [],
): number {
  return earlierClaims + remembered.filter(({ id, kind }) => isClaim(kind) && !listed.includes(id)).length;
}

/** Warnings for the reviewer, where the same item has been claimed on another order. */
export function similarClaims({ orderId, lines = [] }: Action, remembered: readonly Fact[]): string[] {
  const others = remembered.filter(({ kind, subject }) => isClaim(kind) && subject !== orderId);
  return lines
    .flatMap(({ name }) => searchFacts(others, name).filter(({ confident }) => confident))
    .map(({ fact }) => `The customer made a similar claim before, ${describeFact(fact)}`);
}
