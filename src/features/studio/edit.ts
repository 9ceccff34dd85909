import { z } from 'zod';
import { storable } from '../../platform/text.js';
import { inEnglish } from '../../sentences/sentences.js';
import { MISTAKE_CODES } from './mistake-codes.js';

const text = (most: number) =>
  z
    .string()
    .max(most)
    .refine((typed) => storable(typed) === typed, inEnglish('unstorable'));

/** A rule as a lead writes it. It has no `tool`, `arguments` or `pays`: those are the operator's. */
export const plainRule = z
  .strictObject({
    when: text(2000),
    action: text(100),
    role: text(100),
    say: text(100),
    ask: text(100),
    handoff: text(100),
  })
  .partial();

/** What differs from the release in force. Whether the values will do is for the release's own checks to say. */
export const edit = z.strictObject({
  limits: z
    .record(text(100), z.unknown())
    .optional()
    .describe('Each limit whole, with amounts in major units. null takes it out.'),
  rules: z
    .array(
      z.strictObject({
        id: text(100).min(1),
        rule: plainRule.nullable().describe('null takes the rule out.'),
        before: text(100).optional().describe('Where it goes, if it is new or moves.'),
      }),
    )
    .max(200)
    .optional(),
  voice: text(4000).optional(),
  templates: z
    .record(
      z.string().regex(/^[a-z]{2,3}$/),
      z.record(z.string().regex(/^(locale|greeting|closing|statements\.[a-z]\w{0,99})$/i), text(8000).nullable()),
    )
    .optional()
    .describe(
      'By language, and then by locale, greeting, closing or statements.NAME. null goes back to the built-in one.',
    ),
});
export type Edit = z.output<typeof edit>;

export const mistake = z.object({
  field: z.string().describe('limits.NAME, rules.ID, rules.ID.KEY, templates.LANGUAGE.KEY or voice; else empty.'),
  message: z.string(),
  code: z.enum(MISTAKE_CODES).optional().describe('Of a common one, for a page to word it by.'),
  value: z.string().optional(),
});
export type Mistake = z.output<typeof mistake>;
