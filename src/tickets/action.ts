import { z } from 'zod';
import { ACTION_TYPES, lineQuantity } from '../connectors/shops/shop.js';
import { formatMoney } from '../orders/money.js';
import { statement } from './statement.js';

/** What is to be done to an order. These are the exact arguments that a reviewer approves. */
export const actionArguments = z.object({
  orderId: z.string(),
  orderNumber: z.string(),
  lines: z.array(lineQuantity.extend({ name: z.string() })).optional(),
  amount: z.int().positive().optional(),
  currency: z.string().optional(),
});

/** The type of an action that calls a tool of the shop's own. */
export const CALL_TOOL = 'call_tool';

export const action = actionArguments.extend({
  type: z.enum([...ACTION_TYPES, CALL_TOOL]),
  tool: z.string().optional().describe("For call_tool: the shop's own tool."),
  arguments: z.record(z.string(), z.unknown()).optional().describe('For call_tool: exactly what the tool is given.'),
  rule: z.string().optional(),
  /** For `call_tool`: what the reply says of it. */
  announcement: statement.optional(),
});
export type Action = z.output<typeof action>;

const payment = z.object({
  amount: z.int().positive(),
  currency: z.string(),
  lineIds: z.array(z.string()).optional().describe('The lines that it makes up for, where it answers a claim on them.'),
});
export type Payment = z.output<typeof payment>;

export const proposedAction = action.extend({
  pays: payment
    .optional()
    .describe('For call_tool: what its rule says that it pays. That counts against the order and the daily cap.'),
  manual: z.literal(true).optional().describe("The shop's connector cannot do it: approving makes it a person's task."),
});
export type ProposedAction = z.output<typeof proposedAction>;

export const movesMoney = ({ type }: { type: string }): boolean => type === 'refund' || type === 'cancel_order';

/** What an action pays or promises to the customer. */
export const costOf = ({ amount, pays }: Pick<ProposedAction, 'amount' | 'pays'>): number =>
  amount ?? pays?.amount ?? 0;

/** A list of lines in a sentence names no more than this. */
export const MOST_NAMED = 20;

export function shortList(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return [...names.slice(0, MOST_NAMED), ...(more > 0 ? [`and ${more} more`] : [])].join(', ');
}

/** For staff, the audit trail and the customer's memory. A tool's text arguments may be personal, and are left out. */
export function describeAction(described: Omit<Action, 'orderId'>): string {
  const { type, orderNumber, lines, amount, currency, tool } = described;
  const discreet = (_key: string, value: unknown) => (typeof value === 'string' && value !== orderNumber ? '…' : value);
  if (tool) return `${tool} ${JSON.stringify(described.arguments, discreet)} on order ${orderNumber}`;
  const money = amount && currency ? ` of ${formatMoney(amount, currency)}` : '';
  const items = lines?.length ? ` (${shortList(lines.map((line) => `${line.quantity} × ${line.name}`))})` : '';
  return `${type}${money} on order ${orderNumber}${items}`;
}
