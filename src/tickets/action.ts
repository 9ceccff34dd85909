import { z } from 'zod';
import { orderAction, payment } from '../orders/order-action.js';
import { statement } from './statement.js';

export const action = orderAction.extend({
  /** For `call_tool`: what the reply says of it. */
  announcement: statement.optional(),
});
export type Action = z.output<typeof action>;

/** A variant as an action was worked out from it. */
const reliance = z.object({
  productId: z.string(),
  variantId: z.string(),
  price: z.int().optional(),
  inStock: z.literal(true).optional(),
});
export type Reliance = z.output<typeof reliance>;

export const proposedAction = action.extend({
  restsOn: z.array(reliance).optional().describe('The prices and the stock without which its approval lapses.'),
  pays: payment
    .optional()
    .describe('For call_tool: what its rule says that it pays. That counts against the order and the daily cap.'),
  manual: z.literal(true).optional().describe("The shop's connector cannot do it: approving makes it a person's task."),
});
export type ProposedAction = z.output<typeof proposedAction>;

/** What an action pays or promises to the customer. */
export const costOf = ({ amount, worth, pays }: Pick<ProposedAction, 'amount' | 'worth' | 'pays'>): number =>
  amount ?? worth ?? pays?.amount ?? 0;
