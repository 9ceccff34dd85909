import { z } from 'zod';
import type { OrderKey } from '../shop.js';
import { operation, type AdminApi } from './admin-api.js';
import { OWNER, owner } from './order-query.js';
import { PAGE_INFO, pageOf } from './paging.js';

const MOST_ORDERS = 50;
const MOST_PAGES = 5;

const hit = owner.extend({ confirmationNumber: z.string().optional() });

export const searchOrders = operation(
  `query SearchOrders($search: String, $after: String, $customers: Boolean!) {
    orders(first: ${MOST_ORDERS}, after: $after, query: $search, sortKey: CREATED_AT, reverse: true) {
      nodes { ${OWNER} confirmationNumber } ${PAGE_INFO}
    }
  }`,
  z.object({ orders: pageOf(hit) }),
);

export interface Search {
  readonly filter?: string;
  /** Shopify matches loosely, and drops a filter that it does not understand. */
  matches(order: z.output<typeof hit>): boolean;
}

export const numberOf = (name: string): string => name.replace(/^#(?=.)/, '');
const same = (a: string | undefined, b: string) => a?.toLowerCase() === b.toLowerCase();

/** Nothing for a key that Shopify has no filter for, or for text that could be read as search syntax. */
export function searchFor(key: OrderKey, value: string): Search | undefined {
  const number = numberOf(value);
  if (key === 'number' && /^[\p{L}\p{N}][\p{L}\p{N}#_./-]{0,63}$/u.test(number)) {
    return { filter: `name:"#${number}" OR name:"${number}"`, matches: ({ name }) => same(numberOf(name), number) };
  }
  if (key === 'email' && /^[\p{L}\p{N}_.+'&=-]{1,64}@[\p{L}\p{N}.-]{1,255}$/u.test(value)) {
    return { filter: `email:"${value.replaceAll("'", "\\'")}"`, matches: ({ email }) => same(email, value) };
  }
  if (key === 'customerId' && /^\d{1,20}$/.test(value)) {
    return { filter: `customer_id:${value}`, matches: ({ customer }) => customer?.legacyResourceId === value };
  }
  // Shopify cannot search by a parcel's number. The code that it shows its customers is the confirmation number.
  if (key === 'trackingNumber' && /^[a-z\d]{1,32}$/i.test(value)) {
    return { filter: `confirmation_number:${value}`, matches: (order) => same(order.confirmationNumber, value) };
  }
  return undefined;
}

/** Newest first. `customers` says whether the app may read customers. */
export async function findIds(api: AdminApi, search: Search, customers: boolean, signal: AbortSignal) {
  const ids = new Set<string>();
  let after: string | undefined;
  for (let pages = 0; pages < MOST_PAGES && ids.size < MOST_ORDERS; pages++) {
    const { orders } = await api.run(searchOrders, { search: search.filter, after, customers }, signal);
    for (const order of orders.nodes) if (search.matches(order)) ids.add(order.id);
    if (!orders.pageInfo.hasNextPage) break;
    after = orders.pageInfo.endCursor;
  }
  return [...ids].slice(0, MOST_ORDERS);
}
