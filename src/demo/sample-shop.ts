import { randomBytes } from 'node:crypto';
import type { CustomerOrder, Line, Shipment, ShopAction } from '../connectors/shops/shop.js';
import type { Answer, Call } from './json-server.js';

export type SampleOrder = CustomerOrder & { shipments: Shipment[] };
export type OrderSketch = Partial<Omit<SampleOrder, 'lines'>> &
  Pick<SampleOrder, 'number' | 'customer'> & { lines: (Partial<Line> & Pick<Line, 'name' | 'paid'>)[] };

export const daysAgo = (days: number): string => new Date(Date.now() - days * 86_400_000).toISOString();

/** A shop in memory that implements the `http` contract. It books whatever it is told to. */
export class SampleShop {
  readonly token = randomBytes(16).toString('hex');
  readonly orders = new Map<string, SampleOrder>();
  /** What Deskhand has had it do. */
  readonly booked: (ShopAction & { orderNumber: string })[] = [];
  honoursKeys = true;
  onBooked?: (action: SampleShop['booked'][number]) => void;

  /** What the sketch leaves out is that of an order delivered two days ago. */
  add(sketch: OrderSketch): SampleOrder {
    const { status = 'delivered', deliveredAt = status === 'delivered' ? daysAgo(2) : undefined } = sketch;
    const lines = sketch.lines.map((line, index) => ({
      id: `line-${index + 1}`,
      quantity: 1,
      refundedQuantity: 0,
      ...line,
    }));
    const event = deliveredAt
      ? { at: deliveredAt, description: 'Delivered' }
      : { at: daysAgo(0.3), description: 'Left the depot' };
    const shipment: Shipment = {
      carrier: 'Parcelway',
      trackingNumber: `PW${sketch.number.replace(/\D/g, '')}558214`,
      status: status === 'delivered' ? 'delivered' : 'in_transit',
      events: [event],
    };
    const order: SampleOrder = {
      id: `order-${sketch.number}`,
      currency: 'USD',
      placedAt: daysAgo(status === 'pending' ? 0.2 : 5),
      paid: lines.reduce((total, line) => total + line.paid, sketch.shippingPaid ?? 0),
      refunded: 0,
      actions: [],
      shipments: status === 'shipped' || status === 'delivered' ? [shipment] : [],
      ...sketch,
      status,
      deliveredAt,
      lines,
    };
    this.orders.set(order.id, order);
    return order;
  }

  /** Carries out an action, as the shop's own staff also can. */
  record(order: SampleOrder, request: Partial<ShopAction> & { type: string }): ShopAction {
    const action: ShopAction = {
      id: `${order.id}/${order.actions.length + 1}`,
      status: 'succeeded',
      createdAt: daysAgo(0),
      ...request,
    };
    order.actions.push(action);
    if (action.type === 'cancel_order') order.status = 'cancelled';
    if (action.type === 'cancel_order' || action.type === 'refund') order.refunded += action.amount ?? 0;
    for (const line of action.type === 'refund' ? order.lines : []) {
      line.refundedQuantity += action.lines?.find(({ id }) => id === line.id)?.quantity ?? 0;
    }
    return action;
  }

  handle({ method, url, headers, body }: Call): Answer {
    if (headers.authorization !== `Bearer ${this.token}`) return [401];
    const [, id, part] = /^\/orders(?:\/([^/]+))?(?:\/(shipments|actions))?$/.exec(url.pathname) ?? [];
    if (url.pathname === '/orders') return [200, { orders: this.find(url.searchParams).map(withoutShipments) }];
    const order = this.orders.get(decodeURIComponent(id ?? ''));
    if (!order) return [404];
    if (method === 'GET') return [200, part === 'shipments' ? { shipments: order.shipments } : withoutShipments(order)];

    const key = headers['idempotency-key'];
    if (part !== 'actions' || !key) return [400, { message: 'An action needs an Idempotency-Key.' }];
    const earlier = order.actions.find((action) => action.reference === key);
    if (earlier && this.honoursKeys) return [201, earlier];
    const action = this.record(order, JSON.parse(body.toString()) as ShopAction);
    this.booked.push({ ...action, orderNumber: order.number });
    this.onBooked?.(this.booked.at(-1)!);
    return [201, action];
  }

  private find(query: URLSearchParams): SampleOrder[] {
    const [key = '', wanted = ''] = [...query][0] ?? [];
    const valuesOf = ({ number, customer, shipments }: SampleOrder): Record<string, (string | undefined)[]> => ({
      number: [number],
      email: [customer.email],
      customerId: [customer.id],
      phone: [customer.phone],
      trackingNumber: shipments.map((shipment) => shipment.trackingNumber),
    });
    return [...this.orders.values()]
      .filter((order) => valuesOf(order)[key]?.some((value) => value?.toLowerCase() === wanted.toLowerCase()))
      .toSorted((a, b) => b.placedAt.localeCompare(a.placedAt))
      .slice(0, 50);
  }
}

const withoutShipments = ({ shipments: _, ...order }: SampleOrder): CustomerOrder => order;
