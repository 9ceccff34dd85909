import { z } from 'zod';
import { actionLine } from '../connectors/shops/shop.js';
import { formatMoney } from './money.js';

/** An action's own arguments pass through a schema that does not name them. */
const withOwnArguments = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.looseObject(shape) as unknown as z.ZodObject<Shape>;

/** The arguments that any action may have. */
export const actionArguments = z.object({
  orderId: z.string(),
  orderNumber: z.string(),
  lines: z
    .array(
      actionLine.extend({
        name: z.string(),
        variant: z.string().optional().describe('The options of variantId.'),
        saves: z.int().optional().describe('By how much that is cheaper, for the whole quantity.'),
      }),
    )
    .optional(),
  amount: z.int().positive().optional(),
  currency: z.string().optional(),
  due: z.int().positive().optional().describe('What the shop will ask the customer to pay.'),
  worth: z.int().positive().optional().describe('What goods that are sent free had cost.'),
  fee: z.int().positive().optional().describe('What has been taken off the amount.'),
  bonus: z.int().positive().optional().describe('The part of the amount that is a gift for taking credit.'),
});

/** What is to be done to an order. These are the exact arguments that a reviewer approves. */
export const orderAction = withOwnArguments({
  ...actionArguments.shape,
  type: z.string(),
  tool: z.string().optional().describe("For call_tool: the shop's own tool."),
  arguments: z.record(z.string(), z.unknown()).optional().describe('For call_tool: exactly what the tool is given.'),
  rule: z.string().optional(),
});
export type OrderAction = z.output<typeof orderAction>;

/** What a kind of action does to an order's books. */
export interface Effect {
  /** How it makes up to the customer. Only what is paid `now` shows in the order's `refunded`. */
  readonly pays?: 'now' | 'on_return' | 'credit' | 'goods';
  /** What can have no other remedy after it. */
  readonly uses?: 'order' | 'lines';
}
export type EffectOf = (type: string) => Effect;

export const payment = z.object({
  amount: z.int().positive(),
  currency: z.string(),
  lineIds: z.array(z.string()).optional().describe('The lines that it makes up for, where it answers a claim on them.'),
});
export type Payment = z.output<typeof payment>;

/** A list of lines in a sentence names no more than this. */
export const MOST_NAMED = 20;

export function shortList(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return [...names.slice(0, MOST_NAMED), ...(more > 0 ? [`and ${more} more`] : [])].join(', ');
}

/** For staff, the audit trail and the customer's memory. A tool's text arguments may be personal, and are left out. */
export function describeAction(described: Omit<OrderAction, 'orderId'>): string {
  const { type, orderNumber, lines, amount, due, currency, tool } = described;
  const discreet = (_key: string, value: unknown) => (typeof value === 'string' && value !== orderNumber ? '…' : value);
  if (tool) return `${tool} ${JSON.stringify(described.arguments, discreet)} on order ${orderNumber}`;
  const money = amount && currency ? ` of ${formatMoney(amount, currency)}` : '';
  const items = lines?.length
    ? ` (${shortList(lines.map((line) => `${line.quantity} × ${line.name}${line.variant ? ` → ${line.variant}` : ''}`))})`
    : '';
  const owed = due && currency ? `, with ${formatMoney(due, currency)} due` : '';
  return `${type}${money} on order ${orderNumber}${items}${owed}`;
}
