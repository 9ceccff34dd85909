import type { Review, Ticket } from '../api/client';

export type Action = Review['actions'][number] | Ticket['tasks'][number];

/** What any action or task may have. A card has its own way with each of these. */
const COMMON = new Set([
  'type',
  'orderNumber',
  'lines',
  'amount',
  'currency',
  'tool',
  'arguments',
  'rule',
  'pays',
  'manual',
  'id',
  'replyWaits',
]);

/** What an action is given beside its order, lines and amount, by name. */
export function furtherArguments(action: Action): [name: string, value: unknown][] {
  return [...Object.entries(action.arguments ?? {}), ...Object.entries(action).filter(([name]) => !COMMON.has(name))];
}

/** The same for each of its lines, such as the variant that is to replace it. */
export function lineArguments({ lines = [] }: Action): [name: string, value: unknown][] {
  return lines.flatMap(({ id: _id, quantity: _quantity, name: line, ...further }) =>
    Object.entries(further).map(([name, value]): [string, unknown] => [`${line} · ${name}`, value]),
  );
}
