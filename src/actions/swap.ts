import type { Product } from '../connectors/shops/product.js';
import { returnFor } from '../orders/prices.js';
import { labelOf } from '../orders/products.js';
import { inEnglish } from '../sentences/sentences.js';
import type { Reliance } from '../tickets/action.js';
import type { Obstacle, Occasion, Offer } from './action-kind.js';
import { byHandUnless, mayBeRefunded } from './payback.js';

/** Other variants in the place of these units, and the difference between the catalogue's prices. */
export function swapped(occasion: Occasion): Offer | Obstacle {
  const { books, units, offered } = occasion;
  const { currency } = books.order;
  if (units.length === 0) return { obstacle: 'nothing_to_refund' };
  if (mayBeRefunded(occasion)) return { obstacle: 'maybe_refunded' };
  const [lines, restsOn]: [NonNullable<Offer['lines']>, Reliance[]] = [[], []];
  let saved = 0;
  for (const { line, quantity, swap } of units) {
    if (!swap?.to) return { obstacle: 'not_in_catalogue', why: inEnglish('no_variant_for', { item: line.name }) };
    const { product, from, to } = swap;
    if (!to.available) return { obstacle: 'out_of_stock' };
    const priced = from.id === to.id ? [] : [from, to];
    if (priced.some((variant) => variant.price === undefined || variant.currency !== currency))
      return { obstacle: 'not_in_catalogue', why: inEnglish('no_price_in', { product: product.title, currency }) };
    const saves = priced.length > 0 ? quantity * (from.price! - to.price!) : 0;
    saved += saves;
    lines.push({
      id: line.id,
      name: line.name,
      quantity,
      variantId: to.id,
      variant: labelOf(to) || product.title,
      saves: saves || undefined,
    });
    restsOn.push(
      { productId: product.id, variantId: to.id, inStock: true },
      ...priced.map(({ id, price }) => ({ productId: product.id, variantId: id, price })),
    );
  }
  const amount = Math.min(saved, returnFor(books, units));
  const money = saved < 0 ? { due: -saved, currency } : amount > 0 ? { amount, currency } : {};
  return { lines, restsOn, ...money, ...byHandUnless(offered) };
}

/** How the catalogue differs from what an action rests on, in words. */
export function catalogueChanges(restsOn: readonly Reliance[], products: readonly Product[]): string[] {
  const changes = restsOn.flatMap(({ productId, variantId, price, inStock }) => {
    const product = products.find(({ id }) => id === productId);
    const variant = product?.variants.find(({ id }) => id === variantId);
    if (!product || !variant) return [inEnglish('variant_gone')];
    const name = `${product.title} ${labelOf(variant)}`.trim();
    if (inStock && !variant.available) return [inEnglish('sold_out', { product: name })];
    return price !== undefined && price !== variant.price ? [inEnglish('price_changed', { product: name })] : [];
  });
  return [...new Set(changes)];
}
