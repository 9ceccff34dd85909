import type { Product, Variant } from '../connectors/shops/product.js';
import { SITE } from './sample-catalogue.js';
import { daysAgo } from './sample-shop.js';

type VariantSketch = [options: Variant['options'], price: number, more?: Partial<Variant>];

/** A variant's id is the product's and its options, such as `shirt-moss-m`. */
const product = (id: string, title: string, description: string, variants: VariantSketch[]): Product => ({
  id,
  title,
  description,
  url: `${SITE}/products/${id}`,
  variants: variants.map(([options, price, more]) => ({
    id: [id, ...Object.values(options)].join('-').toLowerCase(),
    options,
    price,
    currency: 'USD',
    available: true,
    ...more,
  })),
});

export const sampleProducts = (): Product[] => [
  product('shirt', 'Linen shirt', 'Washed linen, with horn buttons. Machine wash at 30 °C.', [
    [{ Colour: 'Moss', Size: 'S' }, 4800],
    [{ Colour: 'Moss', Size: 'M' }, 4800],
    [{ Colour: 'Moss', Size: 'L' }, 4800],
    [{ Colour: 'Navy', Size: 'S' }, 4800],
    [{ Colour: 'Navy', Size: 'M' }, 4800],
    [{ Colour: 'Navy', Size: 'L' }, 4800, { available: false, restockAt: daysAgo(-12) }],
  ]),
  product('apron', 'Cotton apron', 'Heavy cotton canvas, with two pockets.', [
    [{ Colour: 'Red' }, 2400],
    [{ Colour: 'Blue' }, 2400],
    [{ Colour: 'Green' }, 2400, { available: false }],
  ]),
  product('blanket', 'Wool blanket', 'Lambswool, woven in one piece.', [
    [{ Size: 'Small' }, 6900],
    [{ Size: 'Medium' }, 8900],
    [{ Size: 'Large' }, 11_900],
  ]),
  product('teapot', 'Ceramic teapot', 'Holds 900 ml. It is safe in the dishwasher.', [[{}, 3200]]),
  product('mug', 'Stoneware mug', 'Holds 350 ml. It is safe in the dishwasher and the microwave.', [
    [{ Colour: 'White' }, 1400],
    [{ Colour: 'Black' }, 1400],
  ]),
  product('lamp', 'Brass floor lamp', 'It is 150 cm tall, and takes one E26 bulb.', [[{}, 21_900]]),
];
