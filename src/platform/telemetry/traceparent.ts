import { randomBytes } from 'node:crypto';

/** A caller's place in a W3C trace. */
export interface TraceParent {
  readonly traceId: string;
  readonly spanId: string;
}

const HEADER = /^(?:00|(?!ff)[\da-f]{2})-(?!0{32})([\da-f]{32})-(?!0{16})([\da-f]{16})-[\da-f]{2}(?:-|$)/;

/** Nothing, for a header that is missing or malformed. */
export function readTraceParent(header: unknown): TraceParent | undefined {
  const [, traceId, spanId] = (typeof header === 'string' && HEADER.exec(header)) || [];
  return traceId && spanId ? { traceId, spanId } : undefined;
}

/** A W3C trace id. */
export function newTraceId(): string {
  return randomBytes(16).toString('hex');
}
