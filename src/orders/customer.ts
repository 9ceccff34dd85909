import { z } from 'zod';

/** What the requester's list of orders shows. Empty for one who is not verified. */
export const customer = z.object({
  recentOrders: z.array(z.string()),
  orderCount: z.int(),
  /** Refunds and returns on any of them. */
  earlierClaims: z.int(),
});
export type Customer = z.output<typeof customer>;

/** The references of our own actions that the requester's orders show, whatever has become of those actions. */
export const listedActions = z.array(z.string());
