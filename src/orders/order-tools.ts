import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { product } from '../connectors/shops/product.js';
import { order as orderSchema, shipment, SHOP } from '../connectors/shops/shop.js';
import type { CustomerOrder, Line, OrderKey, Shop } from '../connectors/shops/shop.js';
import { data, empty } from '../harness/result.js';
import { ToolRegistry } from '../harness/tools/tool-registry.js';
import { readTool } from '../harness/tools/tool.js';
import { personalIn } from './addresses.js';
import { identityOf } from './identity.js';
import { orderSheet } from './order-sheet.js';
import { belongsTo } from './ownership.js';
import { productSheet } from './products.js';
import { addressTerms, nameTerms, requesterOf, WORKFLOW_ROLE } from './requester.js';

const FOR_A_MODEL = 3;

/** `personal` is what must be masked wherever the order is spoken of. */
const foundOrder = orderSchema.extend({ personal: z.array(z.string()).optional() });
export type FoundOrder = z.output<typeof foundOrder>;

const personalOf = (found: CustomerOrder) => [
  ...nameTerms(found.customer.name),
  ...addressTerms(found.customer.address),
  ...personalIn(found),
];

const reading = { effect: 'read', service: 'the shop', roles: [WORKFLOW_ROLE] } as const;

/**
 * The shop's orders and catalogue, as tools. Someone else's order is dropped here, before it can reach the journal, a run or a model, and so
 * is the customer's record on the requester's own, but for the words of it that must be masked.
 */
@Injectable()
export class OrderTools {
  readonly findOrders = readTool({
    ...reading,
    name: 'find_orders',
    description: "The customer's orders, newest first; or only the one with a given order number or tracking number.",
    input: z.object({ number: z.string().optional(), trackingNumber: z.string().optional() }),
    output: z.array(foundOrder),
    trim: (orders) =>
      orders.slice(0, 5).map(({ number, status, placedAt, lines, actions }) => ({
        number,
        status,
        placedOn: placedAt.slice(0, 10),
        items: lines.map(({ name }) => name),
        actions: actions.map(({ type }) => type),
      })),
    run: async ({ number, trackingNumber }, context) => {
      const requester = requesterOf(context);
      const keys: Partial<Record<OrderKey, string>> =
        number || trackingNumber ? { number, trackingNumber } : identityOf(requester);
      const found = await Promise.all(
        (['number', 'trackingNumber', 'customerId', 'email', 'phone'] as const).map(async (key) => {
          const value = keys[key]?.trim();
          return value ? this.shop.findOrders(key, value, context.signal) : [];
        }),
      );
      const own = found
        .flat()
        .filter(
          (order) => belongsTo(order, requester) && (!number || order.number.toLowerCase() === number.toLowerCase()),
        )
        .toSorted((a, b) => Date.parse(b.placedAt) - Date.parse(a.placedAt));
      const distinct = [...new Map(own.map((order) => [order.id, order])).values()];
      return distinct.length > 0
        ? data(distinct.map((order) => ({ ...order, personal: personalOf(order) })))
        : empty('The customer has no such order.');
    },
  });

  readonly getOrder = readTool({
    ...reading,
    name: 'get_order',
    description: "One of the customer's orders as it stands at this moment.",
    input: z.object({ orderId: z.string() }),
    output: orderSchema.extend({
      personal: z.array(z.string()),
      tier: z.string().optional(),
      reachesOwner: z.boolean().optional(),
    }),
    run: async ({ orderId }, context) => {
      const found = await this.shop.getOrder(orderId, context.signal);
      if (!found || !belongsTo(found, requesterOf(context))) return empty('The customer has no such order.');
      const { tier, email } = found.customer;
      const reachesOwner = belongsTo({ ...found, customer: { email } }, { email: requesterOf(context).email });
      return data({ ...found, personal: personalOf(found), tier, reachesOwner });
    },
  });

  /** It does not check whose order it is, so it is for code alone, with an id that the tools above have given. */
  readonly getShipments = readTool({
    ...reading,
    name: 'get_shipments',
    description: "An order's parcels and their tracking events.",
    input: z.object({ orderId: z.string() }),
    output: z.array(shipment),
    run: async ({ orderId }, { signal }) => data(await this.shop.getShipments(orderId, signal)),
  });

  readonly searchOrders = readTool({
    ...reading,
    name: 'search_orders',
    description: "Searches the customer's older orders for an item, by a word or two of its name.",
    input: z.object({ words: z.string().min(1).max(300) }),
    output: z.array(orderSchema),
    trim: (orders) => orders.slice(0, FOR_A_MODEL).map((found) => ({ ...orderSheet(found), shipTo: undefined })),
    run: async ({ words }, context) => {
      const own = requesterOf(context).verified ? await this.findOrders.run({}, context) : undefined;
      const sought = words.toLowerCase().split(/\s+/);
      const hasIt = ({ name }: Line) => sought.every((word) => name.toLowerCase().includes(word));
      const found = own?.kind === 'data' ? own.data.filter(({ lines }) => lines.some(hasIt)) : [];
      return found.length > 0 ? data(found) : empty('No order of theirs has such an item.');
    },
  });

  readonly getProduct = readTool({
    ...reading,
    name: 'get_product',
    description: 'A product with its variants, their prices and their stock.',
    input: z.object({ productId: z.string() }),
    output: product,
    trim: productSheet,
    run: async ({ productId }, { signal }) => {
      const found = await this.shop.catalogue?.getProduct(productId, signal);
      return found ? data(found) : empty('The catalogue has no such product.');
    },
  });

  readonly searchProducts = readTool({
    ...reading,
    name: 'search_products',
    description: "Searches the shop's catalogue by a few key words, in the language of its titles.",
    input: z.object({ words: z.string().min(1).max(300) }),
    output: z.array(product),
    trim: (products) => products.slice(0, FOR_A_MODEL).map(productSheet),
    run: async ({ words }, { signal }) => {
      const found = (await this.shop.catalogue?.searchProducts(words, signal)) ?? [];
      return found.length > 0 ? data(found) : empty('No product has those words.');
    },
  });

  get hasCatalogue(): boolean {
    return this.shop.catalogue !== undefined;
  }

  constructor(
    @Inject(SHOP) private readonly shop: Shop,
    registry: ToolRegistry,
  ) {
    registry.register(
      this.findOrders,
      this.getOrder,
      this.getShipments,
      this.searchOrders,
      this.getProduct,
      this.searchProducts,
    );
  }
}
