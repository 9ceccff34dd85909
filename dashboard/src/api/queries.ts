import { MutationCache, QueryCache, QueryClient, queryOptions } from '@tanstack/react-query';
import { api, at, body, isStatus, Problem, rememberCsrfToken } from './client';

const SAFETY_NET_MS = 30_000;
const WITHOUT_STREAM_MS = 2000;
/** A write that is put off, as by a pause, changes with no event. */
const WHILE_WORKING_MS = 3000;

/** Whether the event stream says what to read again. */
export const stream = { isLive: false };

/** The poll beside the stream, for what that misses. It takes the stream's place while there is none. */
export const pollEvery =
  (ms = SAFETY_NET_MS) =>
  () =>
    stream.isLive ? ms : WITHOUT_STREAM_MS;

/** A session that has ended brings back the sign-in page. */
function onError(error: unknown): void {
  if (isStatus(error, 401) && queryClient.getQueryData(callerQuery.queryKey))
    queryClient.setQueryData(callerQuery.queryKey, null);
}

const readAgain = (): void => void queryClient.invalidateQueries();

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  // These run before a command's own callbacks, so that no ticket is opened from a list that is known to be old.
  mutationCache: new MutationCache({ onSuccess: readAgain, onError: (error) => (onError(error), readAgain()) }),
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && !(error instanceof Problem && error.status < 500),
    },
    // A decision is never held back to be sent later, when no one is looking at its ticket any more.
    mutations: { networkMode: 'always' },
  },
});

export const callerQuery = queryOptions({
  queryKey: ['caller'],
  async queryFn() {
    const caller = await body(api.GET('/v1/session')).catch((error: unknown) =>
      isStatus(error, 401) ? null : Promise.reject(error),
    );
    rememberCsrfToken(caller?.csrfToken);
    return caller;
  },
});

/** They change only with the service's version. */
export const actionKindsQuery = queryOptions({
  queryKey: ['action-kinds'],
  queryFn: () => body(api.GET('/v1/actions')),
  staleTime: 'static',
});

export const countsQuery = queryOptions({
  queryKey: ['counts'],
  queryFn: () => body(api.GET('/v1/counts')),
  refetchInterval: pollEvery(),
});
export const pausesQuery = queryOptions({
  queryKey: ['pauses'],
  queryFn: () => body(api.GET('/v1/pauses')),
  refetchInterval: pollEvery(),
});
export const sloQuery = queryOptions({
  queryKey: ['slo'],
  queryFn: () => body(api.GET('/v1/slo')),
  refetchInterval: pollEvery(),
});

/** The context is read after the ticket, so a review is never shown beside a conversation that is older than it. */
export const ticketQuery = (id: string) =>
  queryOptions({
    queryKey: ['ticket', id],
    async queryFn() {
      const ticket = await body(api.GET('/v1/tickets/{id}', at(id)));
      return { ticket, context: await body(api.GET('/v1/tickets/{id}/context', at(id))) };
    },
    refetchInterval: ({ state }) => pollEvery(state.data?.ticket.status === 'working' ? WHILE_WORKING_MS : undefined)(),
  });
