import { useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '../api/client';
import { pollEvery } from '../api/queries';

export type Waits = Schemas['Waits'];

/** A write that is put off, and a service that is well again, send no event. */
const WAITS_MS = 5000;

export function useWaits(ticketId?: string): Waits | undefined {
  return useQuery({
    queryKey: ['waits', ticketId],
    queryFn: () => body(api.GET('/v1/waits', { params: { query: { ticketId } } })),
    refetchInterval: pollEvery(WAITS_MS),
  }).data;
}

/** Those that a ticket waits for, or whose last `calls` calls to one tool have failed. */
export const failingServices = ({ failing, stuck }: Waits, calls = 1) => [
  ...new Set([...stuck.items, ...failing.filter((tool) => tool.calls >= calls)].map(({ service }) => service)),
];
