import { done, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { ToolReader } from '../../harness/tools/tool-reader.js';
import { recollections, searchRecollections } from '../../knowledge/customer-memory.js';
import type { Recollection } from '../../knowledge/customer-memory.js';
import type { Customer } from '../../orders/customer.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Action } from '../../tickets/action.js';
import { callFailure, dataOf } from '../call-failure.js';
import type { MemoryTools } from './memory-tools.js';
import { describeRecollection, isClaim } from './recollections.js';

/** Reads the actions that were carried out for the requester. A policy may count on them, so it cannot do without. */
export function recallNode(reader: ToolReader, tools: MemoryTools): NodeKind {
  return nodeKind({
    name: 'recall-actions',
    reads: {},
    writes: { remembered: recollections },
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
  remembered: readonly Recollection[],
  listed: readonly string[] = [],
): number {
  return earlierClaims + remembered.filter(({ id, kind }) => isClaim(kind) && !listed.includes(id)).length;
}

/** Warnings for the reviewer, where the same item has been claimed on another order. */
export function similarClaims({ orderId, lines = [] }: Action, remembered: readonly Recollection[]): string[] {
  const others = remembered.filter(({ kind, subject }) => isClaim(kind) && subject !== orderId);
  return lines
    .flatMap(({ name }) => searchRecollections(others, name).filter(({ confident }) => confident))
    .map(({ recollection }) => inEnglish('similar_claim', { said: describeRecollection(recollection) }));
}
