import { z } from 'zod';
import { headerSecret } from '../../connectors/http.js';
import { duration } from '../../platform/settings/duration.js';

/** What the operator may say of any tool in `tools/`. */
export const toolOptions = z.strictObject({
  description: z.string().optional(),
  effect: z.enum(['read', 'write']).default('write'),
  timeout: duration.pipe(z.number().positive()).optional(),
  /** For a write: the other side drops a repeat of a key, so a request with no answer may be sent again. */
  idempotent: z.boolean().default(false),
  /** For a read. */
  cacheFor: duration.optional(),
  /** For a read that has failed: another tool with the same arguments, then an answer no older than `stale`. */
  fallback: z.strictObject({ tool: z.string().optional(), stale: duration.optional() }).optional(),
});
export type ToolOptions = z.output<typeof toolOptions>;

export const requestHeaders = z.record(z.string().regex(/^[\w-]+$/, 'is not the name of a header'), headerSecret);

/** A tool's arguments, by name. A `?` makes one optional. */
export const argumentTypes = z.record(
  z.string().regex(/^[a-z]\w*$/i, 'an argument has only letters, digits and _'),
  z.string().regex(/^(string|number|integer|boolean)\??$/, 'expected string, number, integer or boolean'),
);

const TYPES: Readonly<Record<string, z.ZodType>> = {
  string: z.string(),
  number: z.number(),
  integer: z.int(),
  boolean: z.boolean(),
};

export function inputOf(types: z.output<typeof argumentTypes>): z.ZodObject {
  const fields = Object.entries(types).map(([name, type]) => {
    const schema = TYPES[type.replace('?', '')]!;
    return [name, type.endsWith('?') ? schema.optional() : schema] as const;
  });
  return z.object(Object.fromEntries(fields));
}

/** The options as a tool has them. */
export function settingsOf({ effect, timeout, idempotent, cacheFor, fallback }: ToolOptions, service: string) {
  return effect === 'read'
    ? { effect, timeout, service, cacheFor, fallback }
    : { effect, timeout, idempotencyWindow: idempotent ? Infinity : 0 };
}
