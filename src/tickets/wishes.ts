import { z } from 'zod';

export const INTENTS = ['refund', 'logistics', 'complaint', 'faq', 'other'] as const;
export const intent = z.enum(INTENTS);
export type Intent = z.output<typeof intent>;

const REFUND_WISHES = ['cancel', 'refund', 'return', 'exchange', 'change', 'refund_status'] as const;
const LOGISTICS_WISHES = ['where', 'not_received', 'redirect'] as const;
export const wish = z.enum([...REFUND_WISHES, ...LOGISTICS_WISHES]);
export type Wish = z.output<typeof wish>;

export const isRefundWish = (wish: Wish): boolean => (REFUND_WISHES as readonly Wish[]).includes(wish);

/** The wishes on which the policy may propose to pay money back. */
export const asksForMoney = (wish: Wish): boolean => wish === 'cancel' || wish === 'refund' || wish === 'return';

export const problem = z.enum(['none', 'damaged', 'wrong', 'missing']);
export type Problem = z.output<typeof problem>;
