import { z } from 'zod';
import { order, shipment } from '../connectors/shops/shop.js';
import { done, failure, nodeKind } from '../graph/node.js';
import type { NodeKind } from '../graph/node.js';
import { degraded } from '../harness/tools/degraded.js';
import type { ToolReader } from '../harness/tools/tool-reader.js';
import { callFailure, dataOf, firstError } from '../workflow/call-failure.js';
import { requests } from '../workflow/understand/request.js';
import { ledgerAction } from './shop-tools.js';
import type { ShopTools } from './shop-tools.js';

/** All that is known of one order. */
const orderRecord = z.object({
  order,
  shipments: z.array(shipment),
  /** Where a fallback has given the shipments. */
  degraded: degraded.optional(),
  ledger: z.array(ledgerAction),
  /** Payments that the shop has declined. They count against nothing. */
  declined: z.array(ledgerAction).optional(),
  /** The customer's name and address, to be masked. */
  personal: z.array(z.string()),
});
export type OrderRecord = z.output<typeof orderRecord>;
export const orderRecords = z.array(orderRecord);

/** Reads the orders that some requests concern: the order, its shipments and our own ledger, all at once. */
export function readOrdersNode(reader: ToolReader, tools: ShopTools): NodeKind {
  return nodeKind({
    name: 'read-orders',
    reads: { requests },
    writes: { records: orderRecords },
    retryable: true,
    async run(input, context) {
      const ids = [...new Set(input.requests.flatMap((request) => request.order?.id ?? []))];
      const reads = await Promise.all(
        ids.map((orderId) =>
          Promise.all([
            reader.read(tools.getOrder, { orderId }, context),
            reader.read(tools.getShipments, { orderId }, context),
            reader.read(tools.getLedgerActions, { orderId }, context),
          ]),
        ),
      );
      const error = firstError(reads.flat());
      if (error) return callFailure(error);

      const records: OrderRecord[] = [];
      for (const [found, shipments, ledger] of reads) {
        if (found.kind !== 'data') return failure('lookup_failed', 'the shop lists an order that it does not have');
        const { personal, ...own } = found.data;
        const entries = dataOf([ledger]);
        const declined = entries.filter((each) => each.declined !== undefined);
        records.push({
          order: own,
          personal,
          shipments: dataOf([shipments]),
          degraded: shipments.degraded,
          ledger: entries.filter((each) => !declined.includes(each)),
          ...(declined.length > 0 && { declined }),
        });
      }
      return done({ records });
    },
  });
}
