import { z } from 'zod';
import { lineQuantity } from '../connectors/shops/shop.js';
import { action } from './action.js';

/** What a reviewer can say that the customer wants. */
export const WANTS = [
  'damaged',
  'wrong',
  'missing',
  'return',
  'cancel',
  'refund_status',
  'where',
  'complaint',
  'faq',
] as const;

/**
 * What reviewers have put right. They correct the inputs only: the order must still be the requester's, and the policy
 * and the amounts are worked out afresh. A new message from the customer clears them.
 */
export const corrections = z.object({
  wants: z.enum(WANTS).optional(),
  /** In turn, each puts an order in the place of the quoted number `instead`, or else of every number. */
  orders: z.array(z.object({ number: z.string(), instead: z.string().optional() })).optional(),
  /** In turn, each puts `lines` in the place of the lines `instead`. */
  lines: z
    .array(z.object({ orderId: z.string(), instead: z.array(z.string()), lines: z.array(lineQuantity) }))
    .optional(),
  dropped: z
    .array(
      z.object({
        orderId: z.string(),
        type: action.shape.type,
        lineIds: z.array(z.string()).optional(),
        rule: z.string().optional(),
      }),
    )
    .optional(),
});
export type Corrections = z.output<typeof corrections>;

/** Whether a reviewer has left out an action. That of a shop's own tool is known by its rule. */
export const isDropped = (
  { dropped = [] }: Corrections,
  { orderId, type, rule, lineIds }: Required<NonNullable<Corrections['dropped']>[number]>,
): boolean =>
  dropped.some(
    (other) =>
      other.orderId === orderId &&
      other.type === type &&
      (other.rule ?? rule) === rule &&
      (other.lineIds?.some((id) => lineIds.includes(id)) ?? true),
  );
