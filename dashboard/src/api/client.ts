import createClient from 'openapi-fetch';
import { hear } from './heard';
import type { components, paths } from './schema.gen';

export type Schemas = components['schemas'];
export type Ticket = Schemas['Ticket'];
export type Review = Schemas['Review'];
export type Context = Schemas['TicketContext'];
export type Slo = Schemas['Slo'];
export type Order = Context['orders'][number];
export type Role = Schemas['Account']['role'];

/** Who has decided a review that went out by itself. */
export const AUTO_SEND = 'rule:auto-send';

export const api = createClient<paths>({ headers: { prefer: 'sentences' } });

let csrfToken = '';
export const rememberCsrfToken = (token = '') => (csrfToken = token);
api.use({ onRequest: ({ request }) => request.headers.set('x-csrf-token', csrfToken) });

/** The service has answered with a problem document. Any other error is a lost connection. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

export const isStatus = (error: unknown, status: number) => error instanceof Problem && error.status === status;

/** The body of a call that succeeds. Throws a `Problem` for one that does not. */
export async function body<T>(
  call: Promise<{ data?: T; error?: { detail?: string }; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call;
  hear(data ?? error);
  if (!response.ok) throw new Problem(response.status, error?.detail ?? response.statusText);
  return data as T;
}

export const at = (id: string) => ({ params: { path: { id } } });
