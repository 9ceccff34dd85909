import { z } from 'zod';
import { address, lineQuantity } from '../connectors/shops/shop.js';
import { action } from './action.js';
import { problem } from './wishes.js';
import type { Problem, Wish } from './wishes.js';

/** What a reviewer can say that the customer wants. */
export const WANTS = [
  'damaged',
  'wrong',
  'missing',
  'return',
  'exchange',
  'replace',
  'store_credit',
  'cancel',
  'address',
  'refund_status',
  'where',
  'complaint',
  'faq',
] as const;

/** What each is as a request. Where none is given, the problem is as the reviewer names it, or else as it was read. */
export const MEANINGS: Record<(typeof WANTS)[number], { wishes: readonly Wish[]; problem?: Problem }> = {
  damaged: { wishes: ['refund'], problem: 'damaged' },
  wrong: { wishes: ['refund'], problem: 'wrong' },
  missing: { wishes: ['refund'], problem: 'missing' },
  return: { wishes: ['return'], problem: 'none' },
  exchange: { wishes: ['exchange'] },
  replace: { wishes: ['replace'] },
  store_credit: { wishes: ['credit', 'refund'] },
  cancel: { wishes: ['cancel'], problem: 'none' },
  address: { wishes: ['address'], problem: 'none' },
  refund_status: { wishes: ['refund_status'], problem: 'none' },
  where: { wishes: ['where'], problem: 'none' },
  complaint: { wishes: [], problem: 'none' },
  faq: { wishes: [], problem: 'none' },
};

/** Puts `lines` in the place of the lines `instead`. A variant or `credit` that is left out stays as it was. */
const linesCorrection = z.object({
  orderId: z.string(),
  instead: z.array(z.string()),
  lines: z.array(lineQuantity.extend({ variantId: z.string().optional() })),
  credit: z.boolean().optional(),
});
export type LinesCorrection = z.output<typeof linesCorrection>;

/**
 * What reviewers have put right. They correct the inputs only: the order must still be the requester's, and the policy
 * and the amounts are worked out afresh. They hold until the request is answered, or the customer asks for something else.
 */
export const corrections = z.object({
  /** The messages that the last reviewer had before them. Without it, any new message ends the corrections. */
  seen: z.array(z.string()).optional(),
  wants: z.enum(WANTS).optional(),
  /** The number of the order that `wants` is about, if that was known. */
  wantsOf: z.string().optional(),
  problem: problem.optional(),
  /** In turn, each puts an order in the place of the quoted number `instead`, or else of every number. */
  orders: z.array(z.object({ number: z.string(), instead: z.string().optional() })).optional(),
  /** In turn. */
  lines: z.array(linesCorrection).optional(),
  addresses: z.array(z.object({ orderId: z.string(), address })).optional(),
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

export const hasCorrections = ({ wants, orders, lines, addresses, dropped }: Corrections): boolean =>
  Boolean(wants) || [orders, lines, addresses, dropped].some((some) => some?.length);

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
