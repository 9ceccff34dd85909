import { digitsOf } from '../../src/connectors/shops/currency.js';
import type { Answer, Call } from '../../src/demo/json-server.js';
import type { FakeShop, OrderSketch, Payout } from './fake-shop.js';
import { FakeWoocommerceKey } from './fake-woocommerce-auth.js';
import { orderJson, refundJson, remainingOn, TAX_RATE_ID } from './fake-woocommerce-records.js';
import type { StoredItem, StoredOrder, StoredProduct, StoredRefund } from './fake-woocommerce-records.js';

const DAY = 86_400_000;
const NO_REFUNDS = 'The payment gateway for this order does not support automatic refunds.';

export interface RefundBody {
  amount: string;
  reason?: string;
  api_refund?: boolean;
  api_restock?: boolean;
  line_items?: {
    id: number;
    quantity?: number;
    refund_total: number;
    refund_tax?: { id: number; refund_total: number }[];
  }[];
}

const error = (status: number, code: string, message: string): Answer => [status, { code, message, data: { status } }];
const refusal = (message: string): Answer => [
  500,
  { code: 'woocommerce_rest_cannot_create_order_refund', message, data: 500 },
];

/** A WooCommerce site on plain HTTP, with a plugin that numbers its orders. Prices include 20% tax. */
export class FakeWoocommerce implements FakeShop {
  readonly apiKey = new FakeWoocommerceKey();
  readonly secrets = [this.apiKey.key, this.apiKey.secret];
  readonly offers = { actions: ['refund', 'cancel_order'], tracking: false, idempotency: false } as const;
  readonly payouts: Payout[] = [];
  readonly orders = new Map<string, StoredOrder>();
  readonly products: StoredProduct[] = [];
  /** How the numbering plugin lets its numbers be looked up. */
  numbersFoundBy: 'search' | 'order_number' | 'nothing' = 'search';
  /** What becomes of the next call to the gateway. `declines` offers no refunds; `times out` pays; `crashes` ends PHP before it has. */
  gateway: 'pays' | 'declines' | 'times out' | 'crashes' = 'pays';
  /** The gateway's plugin words it, in the site's language. */
  timeOutMessage = 'Operation timed out.';
  /** A plugin can keep a fully refunded order in its status. */
  closesRefundedOrders = true;
  private pause?: number;
  private lastId = 700;

  settings(url: string) {
    return { kind: 'woocommerce', url, consumerKey: this.apiKey.key, consumerSecret: this.apiKey.secret };
  }

  isWrite = ({ method }: Call) => method !== 'GET';
  declineNext = () => void (this.gateway = 'declines');
  throttleNext = (seconds: number) => void (this.pause = seconds);

  addOrder(sketch: OrderSketch, more: Partial<StoredOrder> = {}): string {
    const { number, email, currency = 'USD', lines, shippingPaid, shippedDaysAgo } = sketch;
    const item = (kind: StoredItem['kind'], name: string, paid: number, quantity = 1): StoredItem => {
      const [unit, tax] = [10 ** digitsOf(currency), Math.round(paid / 6)];
      return {
        id: ++this.lastId,
        kind,
        name,
        quantity,
        total: (paid - tax) / unit,
        taxes: { [TAX_RATE_ID]: tax / unit },
      };
    };
    const id = ++this.lastId;
    const completedAt = shippedDaysAgo === undefined ? undefined : Date.now() - shippedDaysAgo * DAY;
    const placedAt = (completedAt ?? Date.now()) - DAY + id * 1000;
    const items = lines.map(({ name, paid, quantity }) => item('line_items', name, paid, quantity));
    for (const line of items) this.products.push({ id: (line.productId = line.id + 1_000_000) });
    if (shippingPaid) items.push(item('shipping_lines', 'Flat rate', shippingPaid));
    const status = completedAt ? 'completed' : 'processing';
    const customer = { customerId: 0, email, phone: '', street: '4 Kiln Row', paymentMethod: 'stripe' };
    const order = { id, number, status, currency, placedAt, paidAt: placedAt, completedAt, items, ...customer };
    this.orders.set(String(id), { ...order, refunds: [], meta: {}, decimals: digitsOf(currency), ...more });
    return String(id);
  }

  /** With "Refund manually", which calls no gateway. */
  refundByHand(orderId: string, amount: number): void {
    const order = this.orders.get(orderId)!;
    this.createRefund(order, { amount: String(amount / 10 ** digitsOf(order.currency)), api_refund: false }, 2);
  }

  handle(call: Call): Answer {
    const { pause } = this;
    this.pause = undefined;
    if (pause !== undefined) return [429, {}, { 'retry-after': String(pause) }];

    const route = /^\/wp-json\/wc\/v3\/orders(?:\/(\d+)(\/refunds)?)?$/.exec(call.url.pathname);
    const [, id, refunds] = route ?? [];
    const catalog = /^\/wp-json\/wc\/v3\/products(?:\/(\d+)\/variations)?$/.exec(call.url.pathname);
    if (!(route ?? catalog) || (this.isWrite(call) && !refunds))
      return error(404, 'rest_no_route', 'No route was found.');
    const fault = this.apiKey.faultOf(call);
    if (fault) return error(401, 'woocommerce_rest_authentication_error', fault);

    const query = call.url.searchParams;
    if (catalog) return this.listProducts(catalog[1], query);
    const places = (order: StoredOrder) => Number(query.get('dp') ?? order.decimals);
    const json = (order: StoredOrder) => only(orderJson(order, places(order)), query.get('_fields'));
    if (!id) return page(this.list(query), query, json);
    const order = this.orders.get(id);
    if (!order)
      return error(404, `woocommerce_rest_${refunds ? 'invalid_order' : 'shop_order_invalid'}_id`, 'Invalid ID.');
    if (!refunds) return [200, json(order)];
    const dp = places(order);
    if (call.method === 'GET') return page(order.refunds.toReversed(), query, (refund) => refundJson(refund, dp));
    return this.createRefund(order, JSON.parse(call.body.toString()) as RefundBody, dp);
  }

  /** Variations are listed only under their product, and have no tags. */
  private listProducts(parent: string | undefined, query: URLSearchParams): Answer {
    const wanted = query.get('include')?.split(',');
    const listed = this.products.filter(
      ({ id, parentId }) => parentId?.toString() === parent && (wanted?.includes(String(id)) ?? true),
    );
    return page(listed, query, ({ id, virtual = false, tags = [] }) =>
      only({ id, virtual, ...(!parent && { tags }) }, query.get('_fields')),
    );
  }

  /** A filter that the site does not know, such as `number`, is ignored. */
  private list(query: URLSearchParams): StoredOrder[] {
    const filters: Record<string, (order: StoredOrder, value: string) => boolean> = {
      include: ({ id }, ids) => ids.split(',').includes(String(id)),
      status: ({ status }, statuses) => statuses.split(',').includes(status),
      customer: ({ customerId }, id) => customerId === Number(id),
      order_number: ({ number }, value) => this.numbersFoundBy !== 'order_number' || number === value,
      search: ({ id, number, email, phone, street, items }, term) =>
        String(id) === term ||
        [email, phone, street, ...items.map(({ name }) => name), this.numbersFoundBy === 'search' ? number : ''].some(
          (text) => text.toLowerCase().includes(term.toLowerCase()),
        ),
    };
    return [...this.orders.values()]
      .filter((order) => order.status !== 'trash')
      .filter((order) => [...query].every(([name, value]) => filters[name]?.(order, value) ?? true))
      .toSorted((a, b) => b.placedAt - a.placedAt);
  }

  /** Saves the record, calls the gateway, and deletes the record if that fails. Nothing stops a repeat. */
  private createRefund(order: StoredOrder, body: RefundBody, dp: number): Answer {
    const amount = Number(body.amount);
    if (amount > remainingOn(order)) return refusal('Invalid refund amount.');
    const items = (body.line_items ?? []).flatMap(({ id, quantity = 0, refund_total, refund_tax = [] }) => {
      const item = order.items.find((each) => each.id === id);
      const taxes = Object.fromEntries(refund_tax.map((tax) => [tax.id, -tax.refund_total]));
      return item
        ? { ...item, id: ++this.lastId, refundedId: id, quantity: -quantity, total: -refund_total, taxes }
        : [];
    });
    const refund: StoredRefund = {
      id: ++this.lastId,
      at: Date.now(),
      amount,
      reason: body.reason ?? '',
      paidOut: false,
      items,
    };
    order.refunds.push(refund);

    if (body.api_refund !== false) {
      const gateway = ['cod', 'bacs', 'cheque'].includes(order.paymentMethod) ? 'declines' : this.gateway;
      this.gateway = 'pays';
      if (gateway === 'crashes') return error(500, 'internal_server_error', 'There has been a critical error.');
      const payout = { orderNumber: order.number, amount: Math.round(amount * 10 ** digitsOf(order.currency)) };
      if (gateway !== 'declines') this.payouts.push(payout);
      if (gateway !== 'pays') {
        order.refunds.pop();
        return refusal(gateway === 'declines' ? NO_REFUNDS : this.timeOutMessage);
      }
      refund.paidOut = true;
    }
    if (remainingOn(order) === 0 && this.closesRefundedOrders) order.status = 'refunded';
    return [201, refundJson(refund, dp)];
  }
}

function only(record: object, fields: string | null): object {
  return Object.fromEntries(Object.entries(record).filter(([name]) => fields?.split(',').includes(name) ?? true));
}

function page<T>(all: T[], query: URLSearchParams, json: (each: T) => object): Answer {
  const [size, number] = [Number(query.get('per_page') ?? 10), Number(query.get('page') ?? 1)];
  if (size > 100) return error(400, 'rest_invalid_param', 'Invalid parameter(s): per_page');
  const totals = { 'x-wp-total': String(all.length), 'x-wp-totalpages': String(Math.ceil(all.length / size)) };
  return [200, all.slice((number - 1) * size, number * size).map(json), totals];
}
