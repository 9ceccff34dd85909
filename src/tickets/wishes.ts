import { z } from 'zod';

export const INTENTS = ['refund', 'logistics', 'complaint', 'faq', 'other'] as const;
export const intent = z.enum(INTENTS);
export type Intent = z.output<typeof intent>;

/**
 * `exchange` is for another variant, and `replace` for the same goods again. `credit` stands beside `refund` or `return`.
 * `change` and `redirect` are any other change to an order or to its delivery.
 */
const REFUND_WISHES = [
  'cancel',
  'refund',
  'return',
  'exchange',
  'replace',
  'credit',
  'change',
  'refund_status',
] as const;
const LOGISTICS_WISHES = ['where', 'not_received', 'address', 'redirect'] as const;
export const wish = z.enum([...REFUND_WISHES, ...LOGISTICS_WISHES]);
export type Wish = z.output<typeof wish>;

/** An action may bring a wish of its own, which is one of these too. */
export const isRefundWish = (name: string): boolean => !LOGISTICS_WISHES.some((other) => other === name);

/** The wishes on which the policy may propose to pay money back. */
export const asksForMoney = (name: string): boolean => name === 'cancel' || name === 'refund' || name === 'return';

export const problem = z.enum(['none', 'damaged', 'wrong', 'missing']);
export type Problem = z.output<typeof problem>;
