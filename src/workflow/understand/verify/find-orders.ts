import { z } from 'zod';
import type { Order } from '../../../connectors/shops/shop.js';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeKind } from '../../../graph/node.js';
import type { Result } from '../../../harness/result.js';
import type { ToolReader } from '../../../harness/tools/tool-reader.js';
import { customer, listedActions } from '../../../orders/customer.js';
import type { Customer } from '../../../orders/customer.js';
import type { OrderTools } from '../../../orders/order-tools.js';
import { conversation } from '../../../tickets/conversation.js';
import { callFailure, dataOf, firstError } from '../../call-failure.js';
import { isClaim } from '../../memory/recollections.js';
import { reading } from '../reading.js';
import { requests } from '../request.js';
import { hasCue } from '../rules/clauses.js';
import { lookUp } from '../rules/lookups.js';
import type { Find } from '../rules/lookups.js';
import { requestsOf } from '../rules/requests.js';

const MOST_CHOICES = 3;

/** Asks the shop which of the quoted numbers are the requester's orders, and ties each request to one. */
export function findOrdersNode(reader: ToolReader, tools: OrderTools): NodeKind {
  return nodeKind({
    name: 'find-orders',
    reads: { conversation, reading },
    writes: {
      refundRequests: requests,
      logisticsRequests: requests,
      orderNumbers: z.array(z.string()),
      customer,
      listedActions,
    },
    retryable: true,
    async run(input, context) {
      const results: Result<Order[]>[] = [];
      const find: Find = async (query) => {
        const result = await reader.read(tools.findOrders, query, context);
        results.push(result);
        return dataOf([result]);
      };
      const { clauses, intents, aside } = input.reading;
      const concernsOrders =
        clauses.some((wish) => hasCue(wish) || wish.numbers.length > 0) || intents.includes('complaint');
      const own = concernsOrders && input.conversation.requester.verified ? await find({}) : [];
      const lookups = concernsOrders && !firstError(results) ? await lookUp(input, own, find) : undefined;
      const error = firstError(results);
      if (error) return callFailure(error);

      const found = lookups && requestsOf(clauses, lookups);
      const answered = aside !== null || intents.some((intent) => intent === 'faq' || intent === 'complaint');
      return done({
        refundRequests: found?.refund ?? [],
        // A bare order number gets a question back, unless the ticket is about something else.
        logisticsRequests: found?.logistics.filter((wish) => wish.wishes.length > 0 || !answered) ?? [],
        orderNumbers: found?.orders.map((order) => order.number) ?? [],
        customer: customerOf(own),
        listedActions: own.flatMap((order) => order.actions).flatMap(({ reference }) => reference ?? []),
      });
    },
  });
}

function customerOf(own: readonly Order[]): Customer {
  const claims = own
    .flatMap((order) => order.actions)
    .filter(({ type, status }) => isClaim(type) && status !== 'failed');
  return {
    recentOrders: own.slice(0, MOST_CHOICES).map((order) => order.number),
    orderCount: own.length,
    earlierClaims: claims.length,
  };
}
