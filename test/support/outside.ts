import { randomUUID } from 'node:crypto';
import { actionType } from '../../src/actions/kinds.js';
import { sampleProducts } from '../../src/demo/sample-products.js';
import { signedHeaders } from '../../src/connectors/standard-webhooks.js';
import type { Answer, Call } from '../../src/demo/json-server.js';
import { SampleHelpdesk } from '../../src/demo/sample-helpdesk.js';
import { SampleShop, type OrderSketch, type SampleOrder } from '../../src/demo/sample-shop.js';

/** Stands between Deskhand and a fake. `answer()` does the normal thing. */
export type Intercept = (call: Call, answer: () => Answer) => Answer | Promise<Answer>;
export const asUsual: Intercept = (_, answer) => answer();

export interface Thread {
  id: string;
  subject?: string;
  orderNumbers?: string[];
  requester: {
    email?: string;
    name?: string;
    phone?: string;
    customerId?: string;
    verified: boolean;
    proven?: boolean;
  };
}

export const broken = (order: SampleOrder) => `The teapot in order ${order.number} came cracked, so I'd like a refund.`;
/** With a model, a question makes the large one write. */
export const WARRANTY = 'How long is the warranty on kettles?';
export const whereIs = (order: SampleOrder) => `Where is order ${order.number}?`;

/** The shop and the helpdesk around a Deskhand, with a way to make either misbehave. */
export class Outside {
  readonly shop = new SampleShop();
  readonly helpdesk = new SampleHelpdesk('');
  onShop = asUsual;
  onHelpdesk = asUsual;

  /** Stocks the sample products and has the shop give links. Returns the `shop` settings for them and for every action. */
  offerEverything() {
    for (const product of sampleProducts()) this.shop.products.add(product);
    this.shop.givesLinks = true;
    return { catalogue: true, actions: actionType.options };
  }

  /** An order of variants from the catalogue, such as `shirt-moss-m`, each at its price. */
  orderOf(variantIds: readonly string[], sketch: Partial<OrderSketch> = {}): SampleOrder {
    return this.order({ lines: variantIds.map((id) => this.shop.products.lineOf(id)), ...sketch });
  }

  /** `listen` serves a handler and gives its URL. */
  async connect(listen: (handle: (call: Call) => Answer | Promise<Answer>) => Promise<string>) {
    const { secret, replySecret } = this.helpdesk;
    const replyUrl = await listen((call) => this.onHelpdesk(call, () => this.helpdesk.fromDeskhand(call)));
    const url = await listen((call) => this.onShop(call, () => this.shop.handle(call)));
    return {
      helpdesks: { main: { kind: 'generic', secret, replySecret, replyUrl } },
      shop: { kind: 'http', url, token: this.shop.token, idempotencyWindow: '24h' },
    };
  }

  /** By default a teapot at $32.00 and a saucer at $9.00, delivered two days ago to a customer of its own. */
  order(sketch: Partial<OrderSketch> = {}): SampleOrder {
    const n = 5001 + this.shop.orders.size;
    const lines = [
      { name: 'Ceramic teapot', paid: 3200 },
      { name: 'Saucer', paid: 900 },
    ];
    return this.shop.add({
      number: `K-${n}`,
      customer: { id: `c${n}`, email: `buyer${n}@example.com` },
      lines,
      ...sketch,
    });
  }

  /** A helpdesk ticket from the order's customer, or from a stranger. */
  thread(order?: SampleOrder, requester: Partial<Thread['requester']> = {}): Thread {
    const email = order?.customer.email ?? `${randomUUID()}@example.com`;
    return { id: randomUUID(), requester: { email, name: 'Wren Halloway', verified: true, ...requester } };
  }

  event(thread: Thread, text: string | undefined, message: object = {}) {
    const data = { ticket: thread, message: { id: randomUUID(), author: 'customer', text, ...message } };
    return { type: 'message.created', data };
  }

  signed(body: string) {
    return signedHeaders(this.helpdesk.secret, randomUUID(), body);
  }

  received(type: 'reply' | 'handoff', thread: Thread) {
    const events = [...this.helpdesk.events.values()];
    return events.filter((event) => event.type === type && event.data.ticketId === thread.id).map(({ data }) => data);
  }

  /** What the shop has been made to do. */
  get booked(): string[] {
    return summaryOf(this.shop.booked);
  }
}

export function summaryOf(actions: readonly { type: string; orderNumber: string; amount?: number }[] = []): string[] {
  return actions.map(({ type, orderNumber, amount }) => [type, orderNumber, amount].filter(Boolean).join(' '));
}
