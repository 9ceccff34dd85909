import { z } from 'zod';
import { isRecord, parseJson } from '../platform/json.js';
import { withoutSecrets } from '../platform/secrets.js';

/** Enough for any webhook. Checking a shape takes some microseconds for each value that does not fit. */
const MOST_VALUES = 50_000;

/** Many systems number their records. To Deskhand an id is text. */
export const wireId = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  z.string().min(1).max(256),
);

export const wireTime = z
  .string()
  .refine((text) => /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text)), 'expected an ISO 8601 time');

/**
 * JSON from another system, in which a field that is `null` is one that is left out, and none of our secrets is repeated.
 * Throws as `parseJson` does.
 */
export function parseWire(text: string, mostValues = MOST_VALUES): unknown {
  return tidied(parseJson(text, mostValues));
}

function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidied);
  if (!isRecord(value)) return withoutSecrets(value);
  const given = Object.entries(value).filter(([, part]) => part !== null);
  return Object.fromEntries(given.map(([key, part]) => [withoutSecrets(key), tidied(part)]));
}
