import { createHash } from 'node:crypto';
import { storable } from './text.js';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A reviver or replacer for `JSON`. */
export const storableStrings = (_key: string, value: unknown) => (typeof value === 'string' ? storable(value) : value);

/** Parses JSON from outside, so that every string in it can be stored. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, storableStrings);
}

/** A value as a `jsonb` parameter. */
export function jsonb(value: unknown): string {
  const text = JSON.stringify(value);
  return /\\u(0000|d[89a-f])/.test(text) ? JSON.stringify(value, storableStrings) : text;
}

/** A hash that does not depend on the order of keys, which `jsonb` does not keep. */
export function digest(value: unknown): string {
  const canonical = JSON.stringify(value, (_key, each: unknown) =>
    isRecord(each) ? Object.fromEntries(Object.entries(each).toSorted(([a], [b]) => (a < b ? -1 : 1))) : each,
  );
  return createHash('sha256').update(canonical).digest('hex').slice(0, 32);
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}
