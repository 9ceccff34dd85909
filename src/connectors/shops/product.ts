import { z } from 'zod';
import { wireId, wireTime } from '../wire.js';

/** A field that a shop may already have sent in another shape counts as left out. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** It goes into replies. */
export const link = lenient(z.url({ protocol: /^https?$/ }).max(2000));

export const variant = z.object({
  id: wireId,
  options: z.record(z.string(), z.coerce.string()).default({}),
  price: z.int().min(0).optional(),
  currency: z.string().optional(),
  available: z.boolean(),
  restockAt: lenient(wireTime),
});
export type Variant = z.output<typeof variant>;

export const product = z.object({
  id: wireId,
  title: z.string(),
  description: z.string().optional(),
  url: link,
  tags: z.array(z.string()).optional(),
  variants: z.array(variant),
});
export type Product = z.output<typeof product>;

export interface Catalogue {
  /** Never from a lagging copy. Nothing, if it is gone. */
  getProduct(id: string, signal: AbortSignal): Promise<Product | undefined>;
  /** The best ten at most. */
  searchProducts(words: string, signal: AbortSignal): Promise<Product[]>;
}
