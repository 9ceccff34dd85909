import type { Review, Ticket } from '../api/client';

export type Action = Review['actions'][number] | Ticket['tasks'][number];

/** What any action or task may have. A card has its own way with each of these. */
const COMMON = new Set([
  'type',
  'orderNumber',
  'lines',
  'amount',
  'currency',
  'due',
  'fee',
  'bonus',
  'worth',
  'address',
  'refundTo',
  'tool',
  'arguments',
  'rule',
  'pays',
  'manual',
  'id',
  'replyWaits',
]);

/** What an action is given that a card has no words for, by name. */
export function furtherArguments(action: Action): [name: string, value: unknown][] {
  return [...Object.entries(action.arguments ?? {}), ...Object.entries(action).filter(([name]) => !COMMON.has(name))];
}

/** The same for each of its lines. */
export function lineArguments({ lines = [] }: Action): [name: string, value: unknown][] {
  return lines.flatMap(
    ({ id: _id, quantity: _quantity, name: line, variantId: _to, variant: _label, saves: _saves, ...further }) =>
      Object.entries(further).map(([name, value]): [string, unknown] => [`${line} · ${name}`, value]),
  );
}
