import { isRecord } from '../../platform/json.js';

type Schema = Readonly<Record<string, unknown>>;

const KEPT = new Set(['type', 'enum', 'required', 'additionalProperties', 'title', '$ref']);
const NAMED_SCHEMAS = new Set(['properties', '$defs']);

/**
 * A schema in the keywords that every provider takes. The others, such as bounds and patterns, move into the
 * description, where the model still reads them. Whoever reads the answer must enforce them.
 */
export function plainSchema(schema: Schema): Schema {
  const { description, ...keywords } = schema;
  const plain: Record<string, unknown> = {};
  const moved: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(keywords)) {
    if (KEPT.has(key)) plain[key] = value;
    else if (key === 'const') plain.enum = [value];
    else if (key === 'items' && isRecord(value)) plain.items = plainSchema(value);
    else if (key === 'anyOf' || key === 'oneOf') plain.anyOf = (value as Schema[]).map(plainSchema);
    else if (NAMED_SCHEMAS.has(key)) {
      const named = Object.entries(value as Record<string, Schema>);
      plain[key] = Object.fromEntries(named.map(([name, inner]) => [name, plainSchema(inner)]));
    } else moved[key] = value;
  }
  const words = [description, Object.keys(moved).length > 0 && `It must fit ${JSON.stringify(moved)}.`].filter(Boolean);
  const shape = Array.isArray(plain.type) ? { anyOf: plain.type.map((type) => ofType(plain, type)) } : plain;
  return words.length > 0 ? { ...shape, description: words.join(' ') } : shape;
}

const ofType = (schema: Schema, type: unknown) => (type === 'null' ? { type } : { ...schema, type });
