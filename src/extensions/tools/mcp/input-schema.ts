import { z } from 'zod';
import { jsonSchemaOf } from '../../../harness/tools/validation.js';
import { isRecord } from '../../../platform/json.js';

const words = (list: string) => new Set(list.split(/\s+/));
const RULES = words(`$schema $ref type enum const required format pattern minLength maxLength minimum maximum
  exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems uniqueItems minContains maxContains minProperties
  maxProperties dependentRequired nullable`);
const SCHEMAS = words(`items prefixItems additionalItems additionalProperties propertyNames contains allOf anyOf oneOf
  not if then else unevaluatedItems unevaluatedProperties`);
const SCHEMAS_BY_NAME = words('properties patternProperties dependentSchemas $defs definitions');

/**
 * A server's input schema as the harness takes it, less the argument `without`. Nothing, if it has rules that cannot
 * be enforced.
 */
export function inputSchemaOf(schema: unknown, without?: string): z.ZodObject | undefined {
  try {
    const input = z.fromJSONSchema(rulesOf(schema) as z.core.JSONSchema.JSONSchema, { registry: z.registry() });
    if (!(input instanceof z.ZodObject)) return undefined;
    const mask: Record<never, true> = { [without ?? '']: true };
    const exact = (without === undefined ? input : input.omit(mask)).strict();
    // A model is shown the schema, so it must convert back.
    jsonSchemaOf(exact);
    return exact;
  } catch {
    return undefined;
  }
}

/** Without its prose, which would reach a model, and its defaults, which would add to what a person approved. */
function rulesOf(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(rulesOf);
  if (!isRecord(schema)) return schema;
  const kept = Object.entries(schema).flatMap(([keyword, value]): [string, unknown][] => {
    if (SCHEMAS.has(keyword)) return [[keyword, rulesOf(value)]];
    if (SCHEMAS_BY_NAME.has(keyword) && isRecord(value)) {
      return [[keyword, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, rulesOf(part)]))]];
    }
    return RULES.has(keyword) ? [[keyword, value]] : [];
  });
  return Object.fromEntries(kept);
}
