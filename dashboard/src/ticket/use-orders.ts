import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, at, body, type Context, type Ticket } from '../api/client';
import { actionKindsQuery } from '../api/queries';

/**
 * A ticket's orders for its cards. A pending review shows those that it rests on. Otherwise the shop is asked, when no
 * run has read them or an action has changed them, and again after each further change.
 */
export function useOrders(ticket: Ticket, { orders: read }: Context) {
  const kinds = useQuery(actionKindsQuery).data?.items ?? [];
  const actions = ticket.ledger.filter(({ tool }) => kinds.some(({ type }) => type === tool));
  const isUnread =
    ticket.status !== 'working' && ticket.orderNumbers.some((n) => read.every(({ number }) => number !== n));
  const enabled = isUnread || (actions.length > 0 && !ticket.review);
  const { data, isError } = useQuery({
    queryKey: ['orders', ticket.id, ticket.orderNumbers, actions.map(({ id, status }) => `${id} ${status}`)],
    queryFn: async () => (await body(api.GET('/v1/tickets/{id}/orders', at(ticket.id)))).items,
    enabled,
    staleTime: 30_000,
    placeholderData: keepPreviousData,
  });
  const fresh = (enabled && data) || [];
  const orders = new Map((ticket.review ? [...fresh, ...read] : [...read, ...fresh]).map((order) => [order.id, order]));
  return { orders: [...orders.values()], stale: enabled && isError && orders.size > 0 };
}
