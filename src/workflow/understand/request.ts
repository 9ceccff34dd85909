import { z } from 'zod';
import { problem, wish } from '../../tickets/wishes.js';

export const item = z.object({ lineId: z.string(), quantity: z.union([z.int().positive(), z.literal('all')]) });
export type Item = z.output<typeof item>;

/** One thing that the customer wants, about one order. */
export const request = z.object({
  /** Null when it is not certain which of the requester's orders is meant. */
  order: z.object({ id: z.string(), number: z.string() }).nullable(),
  /** The number that was quoted, when it is none of the requester's. */
  unknownNumber: z.string().nullable(),
  /** That number came past the limit on look-ups, and so may be theirs after all. */
  notLookedUp: z.literal(true).optional(),
  wishes: z.array(wish),
  problem,
  items: z.union([z.enum(['whole_order', 'unclear']), z.array(item)]),
});
export type Request = z.output<typeof request>;
export const requests = z.array(request);
