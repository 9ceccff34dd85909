import { z } from 'zod';
import { PROVIDERS, type ProviderName } from './providers.js';

const price = z.number().min(0);

const model = z.strictObject({
  model: z.string().min(1),
  provider: z.enum(Object.keys(PROVIDERS) as ProviderName[]).default('openai'),
  baseUrl: z.url({ protocol: /^https?$/, error: 'expected an http or https URL' }).optional(),
  apiKey: z.string().min(1).optional(),
  /** In place of the provider's. */
  output: z.enum(['json_schema', 'json_object']).optional(),
  contextTokens: z.int().min(2048).optional(),
  /** Reasoning counts towards it. */
  maxOutputTokens: z.int().positive().optional(),
  /** Laid over each request's body. A null takes a field out. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
  /** For all workers together. */
  requestsPerMinute: z.number().positive().optional(),
  /** For a million tokens, in any one currency. */
  price: z.strictObject({ input: price, cachedInput: price.optional(), output: price }).optional(),
});
export type ModelSetting = z.output<typeof model>;

export const MODEL_SETTINGS = Symbol('model settings');
/** `triage` is the small model, for reading and judging; `draft` the large one, for wording. */
export const modelSettings = z.strictObject({ triage: model.optional(), draft: model.optional() });
export type ModelSettings = z.output<typeof modelSettings>;
export type Tier = keyof ModelSettings;
