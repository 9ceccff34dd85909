import { z } from 'zod';
import { customer } from '../../orders/customer.js';
import { orderRecords } from '../../orders/order-record.js';
import { conversation } from '../../tickets/conversation.js';
import { requests } from '../../tickets/request.js';

/** The fields of a run's state that a reviewer works with. A shop's own workflow may lack any of them. */
const shown = z.object({
  conversation: conversation.pick({ requester: true, earlier: true }).nullable().catch(null),
  refundRequests: requests.catch([]),
  logisticsRequests: requests.catch([]),
  refundRecords: orderRecords.catch([]),
  logisticsRecords: orderRecords.catch([]),
  answerRecords: orderRecords.catch([]),
  customer: customer.nullable().catch(null),
});

export function runFactsOf(state: unknown) {
  const { refundRequests, logisticsRequests, ...facts } = shown.parse(state ?? {});
  const asked = [...refundRequests, ...logisticsRequests].flatMap((request) =>
    [request, request.otherwise ?? []].flat(),
  );
  return {
    ...facts,
    products: facts.refundRecords.flatMap(({ products = [] }) => products),
    /** By the order's id, as far as each was given. */
    newAddresses: new Map(
      asked.flatMap(({ order, wishes, address = {} }) =>
        order && wishes.includes('address') ? [[order.id, address] as const] : [],
      ),
    ),
  };
}
export type RunFacts = ReturnType<typeof runFactsOf>;
