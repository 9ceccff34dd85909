import { z } from 'zod';
import { ApiClient } from '../../api-client.js';
import { headerSecret, httpUrl, notDoneIfUnsent } from '../../http.js';
import type { ActionRequest, OrderKey, Shop } from '../shop.js';
import { assumeDeliveredAfterDays } from '../untracked.js';
import { WoocommerceCatalog } from './woocommerce-catalog.js';
import { checkWoocommerce } from './woocommerce-check.js';
import { woocommerceCredentials } from './woocommerce-credentials.js';
import { orderOf } from './woocommerce-order.js';
import { WoocommerceReader } from './woocommerce-reader.js';
import type { OrderWithRefunds } from './woocommerce-records.js';
import { WoocommerceRefunds } from './woocommerce-refunds.js';
import { shipmentsOf } from './woocommerce-shipping.js';

export const woocommerceSettings = z.strictObject({
  kind: z.literal('woocommerce'),
  url: httpUrl.refine((url) => !/[?#]/.test(url), 'expected the address of the site, with no query'),
  consumerKey: headerSecret,
  consumerSecret: headerSecret,
  assumeDeliveredAfterDays,
});

/** A WooCommerce shop, through version 3 of its REST API. */
export class WoocommerceShop implements Shop {
  readonly actions = ['refund', 'cancel_order'] as const;
  readonly idempotencyWindow = 0;
  readonly tagsEveryLine = true;
  private readonly reader;
  private readonly catalog;
  private readonly refunds;

  constructor(private readonly settings: z.output<typeof woocommerceSettings>) {
    const base = `${settings.url.replace(/\/+$/, '')}/wp-json/wc/v3`;
    const api = new ApiClient('WooCommerce', base, woocommerceCredentials(settings, new URL(base)));
    this.reader = new WoocommerceReader(api);
    this.catalog = new WoocommerceCatalog(this.reader);
    this.refunds = new WoocommerceRefunds(api, this.reader, [settings.consumerKey, settings.consumerSecret]);
  }

  async findOrders(key: OrderKey, value: string, signal: AbortSignal) {
    const found = await this.reader.find(key, value, signal);
    return this.ordersOf(found, signal);
  }

  async newestOrders(signal: AbortSignal) {
    return this.ordersOf(await this.reader.newest(signal), signal);
  }

  async getOrder(id: string, signal: AbortSignal) {
    const found = await this.reader.orderWithRefunds(id, signal);
    return found && (await this.ordersOf([found], signal))[0];
  }

  async getShipments(orderId: string, signal: AbortSignal) {
    const order = await this.reader.order(orderId, signal);
    return order ? shipmentsOf(order, await this.catalog.productsOf(order.line_items, signal)) : [];
  }

  perform(orderId: string, request: ActionRequest, signal: AbortSignal) {
    return this.refunds.perform(orderId, request, signal).catch(notDoneIfUnsent);
  }

  check(signal: AbortSignal) {
    return checkWoocommerce(this.reader, new URL(this.settings.url), signal);
  }

  private async ordersOf(found: readonly OrderWithRefunds[], signal: AbortSignal) {
    const lines = found.flatMap(({ order }) => order.line_items);
    const products = await this.catalog.productsOf(lines, signal);
    return found.map((record) => orderOf(record, products, this.settings.assumeDeliveredAfterDays));
  }
}
