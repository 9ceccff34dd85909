import { createHash } from 'node:crypto';
import { storable } from './text.js';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whatever walks a value does so by recursion, here and in PostgreSQL. */
export const DEEPEST = 64;
const UNSTORABLE_ESCAPE = /\\u(0000|d[89a-f])/i;

const storableStrings = (_key: string, value: unknown) => (typeof value === 'string' ? storable(value) : value);

/** The message completes "it has …". */
export class JsonTooLarge extends Error {}

/** Parses JSON from outside, so that every string in it can be stored. Throws `SyntaxError` or `JsonTooLarge`. */
export function parseJson(text: string, mostValues = Infinity): unknown {
  measure(text, mostValues);
  return JSON.parse(text, UNSTORABLE_ESCAPE.test(text) || !text.isWellFormed() ? storableStrings : undefined);
}

/** Like `parseJson`, but what it refuses is nothing. */
export function jsonIn(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** Before parsing, since a parsed value can take thirty times the memory of its text. */
function measure(text: string, mostValues: number): void {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{' || character === ',') {
      if (character !== ',' && ++depth > DEEPEST) throw new JsonTooLarge(`over ${DEEPEST} levels`);
      if (++values > mostValues) throw new JsonTooLarge(`over ${mostValues.toLocaleString('en')} values`);
    }
  }
}

/** For a value that a library has parsed. */
export function isTooDeep(value: unknown, room = DEEPEST): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return room === 0 || Object.values(value).some((part) => isTooDeep(part, room - 1));
}

/** `value` with each string in it changed. `key` is that of the string, or of the list that it is in. */
export function mapStrings(value: unknown, change: (text: string, key: string) => unknown, key = ''): unknown {
  if (typeof value === 'string') return change(value, key);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, key));
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, mapStrings(part, change, name)]));
}

/** A value as a `jsonb` parameter. */
export function jsonb(value: unknown): string {
  const text = JSON.stringify(value);
  return UNSTORABLE_ESCAPE.test(text) ? JSON.stringify(value, storableStrings) : text;
}

/** A hash that does not depend on the order of keys, which `jsonb` does not keep. */
export function digest(value: unknown): string {
  const canonical = JSON.stringify(value, (_key, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).toSorted(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
  return createHash('sha256').update(canonical).digest('hex').slice(0, 32);
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}
