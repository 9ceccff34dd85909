import { z } from 'zod';
import { orderAction, payment } from '../orders/order-action.js';
import { statement } from './statement.js';

export const action = orderAction.extend({
  /** For `call_tool`: what the reply says of it. */
  announcement: statement.optional(),
});
export type Action = z.output<typeof action>;

export const proposedAction = action.extend({
  pays: payment
    .optional()
    .describe('For call_tool: what its rule says that it pays. That counts against the order and the daily cap.'),
  manual: z.literal(true).optional().describe("The shop's connector cannot do it: approving makes it a person's task."),
});
export type ProposedAction = z.output<typeof proposedAction>;

/** What an action pays or promises to the customer. */
export const costOf = ({ amount, pays }: Pick<ProposedAction, 'amount' | 'pays'>): number =>
  amount ?? pays?.amount ?? 0;
