import type { Product, Variant } from '../connectors/shops/product.js';
import type { Line } from '../connectors/shops/shop.js';
import type { Answer } from './json-server.js';

export const SITE = 'https://shop.example';

/** The sample shop's products, by id, and the contract's two calls for them. */
export class SampleCatalogue extends Map<string, Product> {
  add(product: Product): Product {
    this.set(product.id, product);
    return product;
  }

  /** The very object that is served, so that changing it changes the price or the stock. */
  variant(id: string): Variant | undefined {
    return this.productWith(id)?.variants.find((variant) => variant.id === id);
  }

  /** An order's line for a variant, at its price. */
  lineOf(variantId: string, quantity = 1): Partial<Line> & Pick<Line, 'name' | 'paid'> {
    const [product, variant] = [this.productWith(variantId), this.variant(variantId)];
    if (!product || !variant) throw new Error(`The catalogue has no variant ${variantId}.`);
    const { options, price = 0 } = variant;
    return { name: product.title, quantity, paid: price * quantity, productId: product.id, variantId, options };
  }

  handle({ pathname, searchParams }: URL): Answer {
    if (pathname === '/products') return [200, { products: this.search(searchParams.get('q') ?? '') }];
    const product = this.get(decodeURIComponent(pathname.slice('/products/'.length)));
    return product ? [200, product] : [404];
  }

  private productWith(variantId: string): Product | undefined {
    return [...this.values()].find(({ variants }) => variants.some(({ id }) => id === variantId));
  }

  /** By how many words of a title the query holds. */
  private search(query: string): Product[] {
    const score = ({ title }: Product) =>
      (title.toLowerCase().match(/\p{Script=Han}{2}|[\p{L}\p{N}]+/gu) ?? []).filter((word) =>
        query.toLowerCase().includes(word),
      ).length;
    return [...this.values()]
      .filter((product) => score(product) > 0)
      .toSorted((a, b) => score(b) - score(a))
      .slice(0, 10);
  }
}
