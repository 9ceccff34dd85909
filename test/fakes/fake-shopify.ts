import { executeSync, parse, validate, type GraphQLResolveInfo } from 'graphql';
import { API_VERSION } from '../../src/connectors/shops/shopify/admin-api.js';
import type { Answer, Call } from '../../src/demo/json-server.js';
import type { FakeShop, OrderSketch, Payout } from './fake-shop.js';
import { allowed, connection, matchesSearch, orderGraph, type Paging } from './fake-shopify-graph.js';
import { Mutations, type CancelInput, type RefundInput } from './fake-shopify-mutations.js';
import { daysAgo, hasMoved, StoredOrder, sum, type Refund } from './fake-shopify-order.js';
import { adminSchema, costOf } from './fake-shopify-schema.js';

const TOKEN = 'fake-shopify-permanent-token';
export const CLIENT = { clientId: 'fake-shopify-client', clientSecret: 'fake-shopify-client-secret' };
const MOST_COST = 1000;
const validated = new Set<string>();

interface Request {
  query: string;
  variables?: Record<string, unknown>;
}

/** Shopify's Admin API. Each request is validated, costed and executed against a part of Shopify's own schema. */
export class FakeShopify implements FakeShop {
  readonly offers = { actions: ['refund', 'cancel_order'], tracking: true, idempotency: true } as const;
  readonly secrets = [TOKEN, CLIENT.clientSecret];
  /** The tokens that are valid. */
  readonly tokens = new Set([TOKEN]);
  readonly scopes = new Set(['read_orders', 'write_orders']);
  /** Protected customer data that the app has no approval for: `email`, `phone` or `address`. */
  readonly withheld = new Set<string>();
  readonly mutations = new Mutations();
  /** While true, a cancellation's job waits. Otherwise it runs between its own request and the next. */
  jobsHeld = false;
  private readonly orders: StoredOrder[] = [];
  private readonly byHand = new Set<Refund>();
  private pause?: number;

  /** What Deskhand's requests have paid, one for each refund. */
  get payouts(): Payout[] {
    return this.orders.flatMap(({ name, refunds }) =>
      refunds
        .filter((refund) => !this.byHand.has(refund))
        .map(({ transactions }) => sum(transactions.filter(hasMoved).map(({ amount }) => amount)))
        .flatMap((amount) => (amount > 0 ? { orderNumber: name.replace('#', ''), amount } : [])),
    );
  }

  settings(url: string) {
    return { kind: 'shopify', url, token: TOKEN };
  }

  addOrder(sketch: OrderSketch): string {
    this.orders.push(new StoredOrder(sketch));
    return this.orders.at(-1)!.id;
  }

  order(id: string): StoredOrder {
    return this.orders.find((order) => order.id === id)!;
  }

  refundByHand(orderId: string, amount: number): void {
    const order = this.order(orderId);
    const parts = order.split(amount);
    const transactions = parts.map((part) => ({ parentId: part.payment.id, amount: part.amount, status: 'SUCCESS' }));
    this.byHand.add(order.addRefund({ note: 'Goodwill', transactions }));
  }

  declineNext(): void {
    this.mutations.refusal = 'The payment has been disputed, and cannot be refunded';
  }

  throttleNext(seconds: number): void {
    this.pause = seconds;
  }

  isWrite(call: Call): boolean {
    return /"query":"\s*mutation/.test(call.body.toString());
  }

  handle({ method, url, headers, body }: Call): Answer {
    if (!this.jobsHeld) this.mutations.runJobs();
    const route = `${method} ${url.pathname}`;
    if (route === 'POST /admin/oauth/access_token') return this.grant(JSON.parse(body.toString()));
    if (route !== `POST /admin/api/${API_VERSION}/graphql.json`) return [404, { errors: 'Not Found' }];
    if (!this.tokens.has(String(headers['x-shopify-access-token']))) return [401, { errors: 'Invalid access token' }];
    return [200, this.execute(JSON.parse(body.toString()))];
  }

  private grant({ grant_type: type, client_id: id, client_secret: secret }: Record<string, unknown>): Answer {
    if (type !== 'client_credentials' || id !== CLIENT.clientId || secret !== CLIENT.clientSecret) {
      return [400, { error: 'invalid_client' }];
    }
    const token = `fake-shopify-granted-${this.secrets.length}`;
    this.secrets.push(token);
    this.tokens.add(token);
    return [200, { access_token: token, scope: [...this.scopes].join(), expires_in: 86_399 }];
  }

  private execute({ query, variables }: Request) {
    const document = parse(query);
    const invalid = validated.has(query) ? [] : validate(adminSchema, document);
    if (invalid.length > 0) return { errors: invalid };
    validated.add(query);
    const requestedQueryCost = costOf(document, variables);
    const refusal = (code: string) => ({ errors: [{ message: code, extensions: { code } }] });
    if (requestedQueryCost > MOST_COST) return refusal('MAX_COST_EXCEEDED');
    if (this.pause !== undefined) {
      const throttleStatus = { currentlyAvailable: 0, restoreRate: requestedQueryCost / this.pause };
      this.pause = undefined;
      return { ...refusal('THROTTLED'), extensions: { cost: { requestedQueryCost, throttleStatus } } };
    }
    return executeSync({ schema: adminSchema, document, variableValues: variables, rootValue: this.root() });
  }

  private root() {
    const oldest = this.scopes.has('read_all_orders') ? '' : daysAgo(60);
    const visible = () => allowed(this.scopes.has('read_orders'), this.orders).filter((o) => o.createdAt > oldest);
    const graph = (order: StoredOrder) => orderGraph(order, this);
    const writable = (id: string) => allowed(this.scopes.has('write_orders'), this.order(id));
    return {
      currentAppInstallation: { accessScopes: [...this.scopes].map((handle) => ({ handle })) },
      order: ({ id }: { id: string }) => visible().flatMap((order) => (order.id === id ? graph(order).root : []))[0],
      node: ({ id }: { id: string }) =>
        visible()
          .flatMap((order) => graph(order).nodes)
          .find((node) => node.id === id),
      orders: ({ query, ...paging }: Paging & { query?: string }) => {
        const found = visible().filter((order) => matchesSearch(order, query));
        const oldestFirst = found.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
        return connection(oldestFirst.map((order) => graph(order).root))(paging);
      },
      refundCreate: ({ input }: { input: RefundInput }, _: unknown, info: GraphQLResolveInfo) =>
        this.mutations.refundCreate(writable(input.orderId), input, info),
      orderCancel: (input: CancelInput) => this.mutations.orderCancel(writable(input.orderId), input),
    };
  }
}
