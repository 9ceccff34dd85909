import { z } from 'zod';
import type { Line, Order } from '../../../connectors/shops/shop.js';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeKind } from '../../../graph/node.js';
import type { CodedError, Result } from '../../../harness/result.js';
import type { ToolReader } from '../../../harness/tools/tool-reader.js';
import { customer, listedActions } from '../../../orders/customer.js';
import type { Customer } from '../../../orders/customer.js';
import type { OrderTools } from '../../../orders/order-tools.js';
import type { CallContext } from '../../../platform/call-context.js';
import { conversation } from '../../../tickets/conversation.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { isForRefunds, requests } from '../../../tickets/request.js';
import type { Request } from '../../../tickets/request.js';
import { callFailure, dataOf, firstError } from '../../call-failure.js';
import { isClaim } from '../../memory/recollections.js';
import { productsOf } from '../../read-products.js';
import { reading } from '../reading.js';
import type { Reading } from '../reading.js';
import { requestsByRules } from '../rules/by-rules.js';
import { hasCue } from '../rules/clauses.js';
import { lookUp } from '../rules/lookups.js';
import type { Find, Lookups } from '../rules/lookups.js';
import { withResumed } from './resumed.js';

const MOST_CHOICES = 3;

interface Input {
  readonly conversation: Conversation;
  readonly reading: Reading;
}

/** The requester's orders, and which of the quoted numbers are theirs. */
export async function lookUpOrders(
  input: Input,
  reader: ToolReader,
  tools: OrderTools,
  context: CallContext,
): Promise<Lookups | CodedError> {
  const results: Result<Order[]>[] = [];
  const find: Find = async (query) => {
    const result = await reader.read(tools.findOrders, query, context);
    results.push(result);
    return dataOf([result]);
  };
  const own = input.conversation.requester.verified ? await find({}) : [];
  const lookups = firstError(results) ?? (await lookUp(input, own, find));
  return firstError(results) ?? lookups;
}

/** Ties each request to one of the requester's orders, and hands it to its branch. */
export function findOrdersNode(reader: ToolReader, tools: OrderTools): NodeKind {
  return nodeKind({
    name: 'find-orders',
    reads: { conversation, reading },
    writes: {
      reading,
      refundRequests: requests,
      logisticsRequests: requests,
      orderNumbers: z.array(z.string()),
      customer,
      listedActions,
    },
    retryable: true,
    async run(input, context) {
      const { clauses, intents, requests: verified } = input.reading;
      const concernsOrders =
        intents.includes('complaint') ||
        (!verified && input.reading.continues) ||
        (verified ? verified.length > 0 : clauses.some((clause) => hasCue(clause) || clause.numbers.length > 0));
      const lookups = concernsOrders ? await lookUpOrders(input, reader, tools, context) : undefined;
      if (lookups && 'code' in lookups) return callFailure(lookups);

      let failure: CodedError | undefined;
      const products = async (lines: readonly Line[]) => {
        const read = await productsOf(lines, reader, tools, context);
        if (read.kind === 'error') failure = read;
        return read.kind === 'data' ? read.data : [];
      };
      const byRules = !verified && lookups ? await requestsByRules(input, lookups, products) : undefined;
      if (failure) return callFailure(failure);
      const found = { ...sorted(verified ?? byRules?.requests ?? []), ...(byRules && { numbers: byRules.numbers }) };
      const logistics = withResumed(found.logistics, input);
      const own = lookups?.own ?? [];
      return done({
        reading: byRules?.isAnswer ? asAnswer(input.reading) : input.reading,
        refundRequests: found.refund,
        logisticsRequests: logistics,
        orderNumbers: [...new Set([...found.numbers, ...sorted(logistics).numbers])],
        customer: customerOf(own),
        listedActions: own.flatMap((order) => order.actions).flatMap(({ reference }) => reference ?? []),
      });
    },
  });
}

const sorted = (all: readonly Request[]) => ({
  refund: all.filter(isForRefunds),
  logistics: all.filter((request) => !isForRefunds(request)),
  numbers: all.flatMap(({ order }) => order?.number ?? []),
});

/** "I'd like the blue one" has the form of a request, and is accounted for once it is known to be an answer. */
const asAnswer = (read: Reading): Reading => ({ ...read, aside: null, unexplained: read.unexplained?.slice(1) });

export function customerOf(own: readonly Order[]): Customer {
  const claims = own
    .flatMap((order) => order.actions)
    .filter(({ type, status }) => isClaim(type) && status !== 'failed');
  return {
    recentOrders: own.slice(0, MOST_CHOICES).map((order) => order.number),
    orderCount: own.length,
    earlierClaims: claims.length,
  };
}
