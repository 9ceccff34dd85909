import { z } from 'zod';
import { isRecord, parseJson } from '../platform/json.js';

/** Many systems number their records. To Deskhand an id is text. */
export const wireId = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  z.string().min(1).max(256),
);

export const wireTime = z
  .string()
  .refine((text) => /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text)), 'expected an ISO 8601 time');

/** JSON from another system, in which a field that is `null` is one that is left out. Throws `SyntaxError`. */
export function parseWire(text: string): unknown {
  return withoutNulls(parseJson(text));
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([key, v]) => (v === null ? [] : [[key, withoutNulls(v)]])));
}
