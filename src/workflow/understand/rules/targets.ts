import type { Order } from '../../../connectors/shops/shop.js';
import type { Part } from './lists.js';

/** An order, or a number that is none of the requester's. */
export type Ref = Order | string;
/** What a clause is about. Null is no order for certain. */
export type Target = Ref | null;

export interface Quoting extends Part {
  /** What its own numbers stand for. */
  readonly refs: readonly Ref[];
}

export const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];
export const isOrder = (target: Target): target is Order => typeof target === 'object' && target !== null;
export const quotes = (part: Quoting): boolean => part.refs.length > 0;

/** Those of the orders that have an item that the parts name. */
export function holding(orders: readonly Order[], ...parts: Part[]): Order[] {
  const named = new Set(parts.flatMap((part) => part.mentions.flatMap((mention) => mention.lines)));
  return orders.filter((order) => order.lines.some((line) => named.has(line)));
}
