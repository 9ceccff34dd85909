import { z } from 'zod';
import { CallError } from '../harness/result.js';

/** Failures that happen before a byte of the request has left. */
const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT']);

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'expected an http or https URL', abort: true })
  .refine((url) => !new URL(url).username, 'must not hold a user name or password');

export interface HttpAnswer {
  readonly status: number;
  readonly body: string;
}

/** The request certainly did not arrive. */
export class NotConnected extends CallError {}

/** One request. Redirects are not followed, and errors name the service but not its URL, which can hold a secret. */
export async function request(service: string, url: string, init: RequestInit): Promise<HttpAnswer> {
  try {
    const response = await fetch(url, { ...init, redirect: 'manual' });
    return { status: response.status, body: await response.text() };
  } catch (error) {
    const { code = 'no answer' } = ((error as Error).cause ?? {}) as { code?: string };
    const Kind = NEVER_CONNECTED.has(code) ? NotConnected : CallError;
    throw new Kind('unavailable', `${service} cannot be reached (${code})`);
  }
}

/** For a write: a request that never connected was not done. Any other error leaves its outcome unknown. */
export function notDoneIfUnsent(error: unknown) {
  if (!(error instanceof NotConnected)) throw error;
  return { outcome: 'not_done', message: error.message, retry: true } as const;
}

export const isSuccess = ({ status }: HttpAnswer): boolean => status >= 200 && status < 300;
