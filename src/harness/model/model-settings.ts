import { z } from 'zod';

const model = z.strictObject({
  model: z.string().min(1),
  /** Default: `OPENAI_BASE_URL`, or OpenAI itself. */
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  /** Default: `OPENAI_API_KEY`. */
  apiKey: z.string().min(1).optional(),
  /** Further fields for each request's body. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
  /** For a million tokens, in any one currency. */
  price: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
});
export type ModelSetting = z.output<typeof model>;

export const MODEL_SETTINGS = Symbol('model settings');
/** `triage` is the small model, for reading and judging; `draft` the large one, for wording. */
export const modelSettings = z.strictObject({ triage: model.optional(), draft: model.optional() });
export type ModelSettings = z.output<typeof modelSettings>;
export type Tier = keyof ModelSettings;
