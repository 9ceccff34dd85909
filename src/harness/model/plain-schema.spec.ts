import { expect, it } from 'vitest';
import { z } from 'zod';
import { jsonSchemaOf } from '../tools/validation.js';
import { plainSchema } from './plain-schema.js';

it.each<[string, z.ZodType, object]>([
  [
    'moves bounds into the description',
    z.number().min(0).max(1).describe('A share.'),
    { type: 'number', description: 'A share. It must fit {"minimum":0,"maximum":1}.' },
  ],
  [
    'reaches into lists and unions',
    z.array(z.union([z.string().min(1), z.literal(1)])),
    {
      type: 'array',
      items: {
        anyOf: [
          { type: 'string', description: 'It must fit {"minLength":1}.' },
          { type: 'number', enum: [1] },
        ],
      },
    },
  ],
  ['writes a list of types as a union', z.string().nullable(), { anyOf: [{ type: 'string' }, { type: 'null' }] }],
  [
    'keeps a property that is named like a keyword',
    z.strictObject({ minimum: z.boolean() }),
    {
      type: 'object',
      properties: { minimum: { type: 'boolean' } },
      required: ['minimum'],
      additionalProperties: false,
    },
  ],
])('a plain schema %s', (_, schema, plain) => {
  expect(plainSchema(jsonSchemaOf(schema))).toEqual(plain);
});
