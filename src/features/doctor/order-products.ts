import { ok, warning } from '../../connectors/check.js';
import type { Product } from '../../connectors/shops/product.js';
import type { Order } from '../../connectors/shops/shop.js';
import type { Diagnosis } from './section.js';
import type { ShopProbe } from './shop-probe.js';

/** Follows one line of an order into the catalogue, as an exchange would. */
export async function checkProducts(probe: ShopProbe, { lines, currency }: Order): Promise<Diagnosis[]> {
  if (!probe.hasCatalogue) return [];
  const { productId, variantId } = lines.find((line) => line.productId && line.variantId) ?? {};
  if (!productId || !variantId) {
    const finding = 'No line has a productId and a variantId, so none can be exchanged or changed.';
    return probe.advising([warning(finding, 'Give both on each line.')]);
  }
  const check = async () => {
    const product = await probe.product(productId);
    const gone = warning(`The catalogue has no product ${productId}.`, 'Unless it is gone, serve GET /products/{id}.');
    const problems = product ? problemsOf(product, variantId, currency) : [gone];
    if (product && !(await probe.products(product.title)).some(({ id }) => id === productId))
      problems.push(warning(`Product ${productId} is not found by its title.`, 'Search the titles for ?q=.'));
    return problems.length > 0 ? probe.advising(problems) : [ok("A line's product and variant are in the catalogue.")];
  };
  return probe.trying("Reading a line's product", check);
}

function problemsOf({ id, variants }: Product, variantId: string, currency: string): Diagnosis[] {
  const faults = [
    !variants.some((variant) => variant.id === variantId) &&
      warning(`Product ${id} lacks the line's variant ${variantId}.`, 'List every variant, sold out or not.'),
    variants.some((variant) => variant.price === undefined || variant.currency !== currency) &&
      warning(
        `A variant of product ${id} has no price in ${currency}, so a change to it is handed off.`,
        "Give each variant's price in the minor unit, and its currency.",
      ),
    new Set(variants.map(({ options }) => JSON.stringify(options))).size < variants.length &&
      warning(`Two variants of product ${id} have the same options.`, 'Give the options that tell them apart.'),
  ];
  return faults.filter((fault) => fault !== false);
}
