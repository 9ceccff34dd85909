import { Catch, HttpException, NotFoundException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { isRefusal, type Refusal } from '../platform/refusal.js';
import { Log } from '../platform/telemetry/log.js';
import { clip } from '../platform/text.js';
import { inEnglish } from '../sentences/sentences.js';
import { withSentences } from './with-sentences.js';

/** A refusal names each unknown property, and so can be as long as the body. */
const LONGEST_DETAIL = 1000;

export const problem = z.object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });

const STATUS_OF: Record<Refusal['refused'], number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  throttled: 429,
};

export function unlessRefused<T>(result: T | Refusal): T {
  if (isRefusal(result)) throw new HttpException(result.message, STATUS_OF[result.refused]);
  return result;
}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new NotFoundException(inEnglish('no_such', { thing: what }));
  return value;
}

/** Every error is an RFC 9457 problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const { status, detail } = this.explain(error);
    const response = host.switchToHttp().getResponse<Response>();
    response.status(status).type('application/problem+json');
    const body = { type: 'about:blank', title: STATUS_CODES[status], status, detail: clip(detail, LONGEST_DETAIL) };
    response.json(withSentences(body, response));
  }

  private explain(error: unknown): { status: number; detail: string } {
    if (error instanceof HttpException) {
      const status = error.getStatus();
      const { message = error.message } = error.getResponse() as { message?: string | string[] };
      return { status, detail: status === 413 ? inEnglish('body_too_large') : [message].flat().join('; ') };
    }
    this.log.error('A request failed', error);
    return { status: 500, detail: inEnglish('request_failed') };
  }
}
