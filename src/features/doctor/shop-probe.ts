import { randomUUID } from 'node:crypto';
import { asWritten } from '../../connectors/added-kind.js';
import { failure } from '../../connectors/check.js';
import { createShop, type ShopSettings } from '../../connectors/shops/kinds.js';
import type { Product } from '../../connectors/shops/product.js';
import type { CustomerOrder, OrderKey, Shipment, Shop } from '../../connectors/shops/shop.js';
import { CallError } from '../../harness/result.js';
import { remedyFor } from './connectors.js';
import { within, type Diagnosis } from './section.js';

/** The reads of a shop, each within the time that the service gives it. There is no way from here to an action. */
export class ShopProbe {
  private readonly shop: Omit<Shop, 'perform'>;

  constructor(
    readonly settings: ShopSettings,
    readonly timeout: number,
  ) {
    this.shop = createShop(settings);
  }

  /** Whether the operator wrote the other side, and so can mend it. */
  get isHomeMade(): boolean {
    return this.settings.kind === 'http';
  }

  find(key: OrderKey, value: string): Promise<CustomerOrder[]> {
    return within(this.timeout, (signal) => this.shop.findOrders(key, value, signal));
  }

  order(id: string): Promise<CustomerOrder | undefined> {
    return within(this.timeout, (signal) => this.shop.getOrder(id, signal));
  }

  shipments(id: string): Promise<Shipment[]> {
    return within(this.timeout, (signal) => this.shop.getShipments(id, signal));
  }

  get hasCatalogue(): boolean {
    return this.shop.catalogue !== undefined;
  }

  product(id: string): Promise<Product | undefined> {
    return within(this.timeout, (signal) => this.shop.catalogue!.getProduct(id, signal));
  }

  products(words: string): Promise<Product[]> {
    return within(this.timeout, (signal) => this.shop.catalogue!.searchProducts(words, signal));
  }

  /** Remedies about fields are for whoever wrote the shop. With a vendor's, the fields are the connector's work. */
  advising(diagnoses: Diagnosis[]): Diagnosis[] {
    if (this.isHomeMade) return diagnoses;
    const report = `report a fault in the ${asWritten(this.settings).kind} connector.`;
    const remedies = {
      warning: `Look at the order in the shop. Unless a fee, a duty or an open payment explains it, ${report}`,
      failure: `Look at the order in the shop. If it is sound there, ${report}`,
    };
    return diagnoses.map((check) => ('remedy' in check ? { ...check, remedy: remedies[check.status] } : check));
  }

  /** A call that fails becomes a diagnosis about `what`. `rule` is what the contract asks for in place of an error. */
  async trying(what: string, run: () => Promise<Diagnosis[]>, rule?: string): Promise<Diagnosis[]> {
    try {
      return await run();
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      const answered = error.code === 'bad_request' || error.code === 'unavailable';
      const remedy = rule && answered && this.isHomeMade ? rule : remedyFor(error, 'shop', this.settings);
      return [failure(`${what} fails: ${error.message}.`, remedy)];
    }
  }
}

/** An id of the same form that no record is likely to have, so that the shop looks it up and does not just refuse it. */
export function unusedLike(id: string): string {
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) return randomUUID();
  if (/^[\da-f]{20,}$/i.test(id)) return 'f'.repeat(id.length);
  return id.replace(/\d*$/, '2087654319');
}
