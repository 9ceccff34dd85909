import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import type { Response } from 'express';
import { map, type Observable } from 'rxjs';
import { recognise } from '../sentences/recognise.js';

/** The fields in which Deskhand speaks to staff. */
const FIELDS = new Set([
  'summary',
  'warnings',
  'findings',
  'note',
  'detail',
  'source',
  'message',
  'vetoes',
  'fallback',
  'fault',
  'actions',
]);

function textsIn(value: unknown, field = ''): string[] {
  if (typeof value === 'string') return FIELDS.has(field) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, field));
  return typeof value === 'object' && value ? Object.entries(value).flatMap(([key, item]) => textsIn(item, key)) : [];
}

/** For a caller who sends `Prefer: sentences`, adds the codes and values of each English text in the body. */
export function withSentences(body: unknown, response: Response): unknown {
  if (typeof body !== 'object' || !body || Object.getPrototypeOf(body) !== Object.prototype) return body;
  if (!response.headersSent) response.vary('prefer');
  if (!/\bsentences\b/.test(response.req.get('prefer') ?? '')) return body;
  const sentences = [...new Set(textsIn(body))]
    .map((text) => ({ text, parts: recognise(text) }))
    .filter(({ parts }) => parts.some((part) => 'code' in part));
  return sentences.length > 0 ? { ...body, sentences } : body;
}

@Injectable()
export class SentenceInterceptor implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    return next.handle().pipe(map((body) => withSentences(body, context.switchToHttp().getResponse<Response>())));
  }
}
