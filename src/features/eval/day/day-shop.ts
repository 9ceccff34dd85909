import { actionType, effectOf } from '../../../actions/kinds.js';
import type { Catalogue, Product } from '../../../connectors/shops/product.js';
import { shopAction } from '../../../connectors/shops/shop.js';
import type { CustomerOrder, Line, OrderKey, Shipment, Shop, ShopAction } from '../../../connectors/shops/shop.js';
import { termsOf } from '../../../knowledge/terms.js';
import { sum } from '../../../orders/money.js';
import type { OrderAction } from '../../../orders/order-action.js';
import { labelOf } from '../../../orders/products.js';
import { lineIdAt } from './day-files.js';
import type { Day, DayOrder, DayTicket } from './day-files.js';

const DAY_MS = 86_400_000;
const MOST_PRODUCTS = 10;
const MOST_ORDERS = 50;
const HOME = { line1: '7 Sample Street', city: 'Portland', region: 'OR', postalCode: '97201', country: 'US' };

export const trackingNumberOf = (orderNumber: string): string =>
  `TRK${orderNumber.replace(/\W/g, '').toUpperCase().padStart(12, '0')}`;

/** A day's products and orders, in memory. Each ticket has a customer of its own. */
export class DayShop implements Shop {
  readonly actions = actionType.options;
  readonly idempotencyWindow = Infinity;
  readonly catalogue?: Catalogue;
  private readonly products: readonly Product[];
  private readonly orders = new Map<string, { order: CustomerOrder; shipments: Shipment[] }>();
  /** Times count from midnight, so that two runs on one day send the same prompts. */
  private readonly midnight = Date.now() - (Date.now() % DAY_MS);

  constructor(private readonly day: Day) {
    this.products = day.products.map((product) => ({
      ...product,
      variants: product.variants.map(({ restockInDays, ...variant }) =>
        restockInDays === undefined ? variant : { ...variant, restockAt: this.ago(-restockInDays) },
      ),
    }));
    if (this.products.length > 0) {
      this.catalogue = {
        getProduct: (id) => Promise.resolve(this.products.find((product) => product.id === id)),
        searchProducts: (words) => Promise.resolve(this.search(words)),
      };
    }
    for (const ticket of day.tickets) for (const sketch of ticket.orders) this.stock(ticket, sketch);
  }

  emailOf(ticket: DayTicket): string {
    return `customer${this.day.tickets.indexOf(ticket) + 1}@day.example`;
  }

  findOrders(key: OrderKey, value: string): Promise<CustomerOrder[]> {
    const found = [...this.orders.values()].filter(({ order: { number, customer }, shipments }) => {
      const keys = { ...customer, number, customerId: customer.id, trackingNumber: shipments[0]?.trackingNumber };
      return keys[key]?.toLowerCase() === value.toLowerCase();
    });
    const newest = found.map(({ order }) => order).toSorted((a, b) => b.placedAt.localeCompare(a.placedAt));
    // Tickets may share an order number, and each must find its own.
    return Promise.resolve(structuredClone(key === 'email' ? newest.slice(0, MOST_ORDERS) : newest));
  }

  getOrder(id: string): Promise<CustomerOrder | undefined> {
    return Promise.resolve(structuredClone(this.orders.get(id)?.order));
  }

  getShipments(orderId: string): Promise<Shipment[]> {
    return Promise.resolve(this.orders.get(orderId)?.shipments ?? []);
  }

  perform(): Promise<never> {
    return Promise.reject(new Error('a dry run writes nothing'));
  }

  check() {
    return Promise.resolve([]);
  }

  /** Has an approved action show on its order, for the ticket's next turn. */
  book(action: OrderAction): void {
    const { order } = this.orders.get(action.orderId)!;
    const id = `${order.id}/${order.actions.length + 1}`;
    const made = { id, reference: id, status: 'succeeded', createdAt: new Date().toISOString() };
    if (!action.tool) this.record(order, shopAction.parse({ ...action, ...made }));
  }

  private record(order: CustomerOrder, action: ShopAction): void {
    const { pays, uses } = effectOf(action.type);
    order.actions.push(action);
    if (action.status === 'failed') return;
    if (uses === 'order') order.status = 'cancelled';
    if (action.address) order.shippingAddress = action.address;
    if (pays !== 'now' || action.status === 'pending') return;
    order.refunded += action.amount ?? 0;
    for (const line of order.lines) {
      const part = action.lines?.find(({ id }) => id === line.id);
      if (part && uses === 'lines') line.refundedQuantity += part.quantity;
      else if (part?.variantId && part.quantity === line.quantity) Object.assign(line, this.goods(part.variantId));
    }
  }

  private stock(ticket: DayTicket, sketch: DayOrder): void {
    const { number, status, placedDaysAgo, deliveredDaysAgo = 0, shippingPaid, someoneElses } = sketch;
    const email = this.emailOf(ticket);
    const customer = someoneElses ? { email: `not-${email}`, name: 'Sam Stranger' } : { email, name: ticket.name };
    const lines = sketch.lines.map(({ variantId, quantity, paid, deliveredDaysAgo: own }, index): Line => ({
      ...this.goods(variantId),
      id: lineIdAt(index),
      quantity,
      paid: paid ?? this.listing(variantId)!.variant.price! * quantity,
      refundedQuantity: 0,
      ...(own !== undefined && { status: 'delivered', deliveredAt: this.ago(own) }),
    }));
    const order: CustomerOrder = {
      id: `${ticket.id}/${number}`,
      number,
      status,
      currency: this.listing(lines[0]!.variantId!)!.variant.currency!,
      placedAt: this.ago(placedDaysAgo),
      ...(status === 'delivered' && { deliveredAt: this.ago(deliveredDaysAgo) }),
      paid: sum(lines.map(({ paid }) => paid)) + shippingPaid,
      shippingPaid,
      shippingAddress: { name: customer.name, ...(sketch.shippingAddress ?? HOME) },
      refunded: 0,
      lines,
      actions: [],
      customer,
    };
    for (const [index, { daysAgo, ...action }] of sketch.earlier.entries()) {
      const id = `${order.id}/${index + 1}`;
      this.record(order, { ...action, id, currency: order.currency, createdAt: this.ago(daysAgo) });
    }
    this.orders.set(order.id, { order, shipments: this.shipmentsOf(sketch) });
  }

  private shipmentsOf({ number, status, placedDaysAgo, deliveredDaysAgo = 0, track }: DayOrder): Shipment[] {
    if (status !== 'shipped' && status !== 'delivered') return [];
    const last =
      status === 'delivered'
        ? { status, event: 'Delivered', daysAgo: deliveredDaysAgo, etaInDays: null }
        : { status: 'in_transit' as const, event: 'Left the depot', daysAgo: 0, etaInDays: 3, ...track };
    const trackingNumber = trackingNumberOf(number);
    const parcel: Shipment = {
      carrier: 'Parcelway',
      trackingNumber,
      trackingUrl: `https://parcelway.example/${trackingNumber}`,
      status: last.status,
      shippedAt: this.ago(Math.max(placedDaysAgo - 1, last.daysAgo)),
      events: [{ at: this.ago(last.daysAgo), description: last.event }],
    };
    // It is not late before the end of that day.
    return [last.etaInDays === null ? parcel : { ...parcel, estimatedAt: this.ago(-last.etaInDays - 0.999) }];
  }

  private goods(variantId: string) {
    const { product, variant } = this.listing(variantId)!;
    const name = [product.title, labelOf(variant)].filter(Boolean).join(' - ');
    return { name, productId: product.id, variantId, options: variant.options, tags: product.tags };
  }

  private listing(variantId: string) {
    const product = this.products.find(({ variants }) => variants.some(({ id }) => id === variantId));
    return product && { product, variant: product.variants.find(({ id }) => id === variantId)! };
  }

  private search(words: string): Product[] {
    const sought = [...new Set(termsOf(words))];
    const hitsIn = (text = '') => {
      const given = new Set(termsOf(text));
      return sought.filter((term) => given.has(term)).length;
    };
    return this.products
      .map((product) => ({ product, inTitle: hitsIn(product.title), inText: hitsIn(product.description) }))
      .filter(({ inTitle, inText }) => inTitle + inText > 0)
      .toSorted((a, b) => b.inTitle - a.inTitle || b.inText - a.inText)
      .slice(0, MOST_PRODUCTS)
      .map(({ product }) => product);
  }

  private ago(days: number): string {
    return new Date(this.midnight - days * DAY_MS).toISOString();
  }
}
