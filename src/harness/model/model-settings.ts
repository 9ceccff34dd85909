import { z } from 'zod';
import { PROVIDER_NAMES, providerAt, type ProviderName } from './providers.js';

const price = z.number().min(0);

const server = z.strictObject({
  model: z.string().min(1),
  provider: z.enum(PROVIDER_NAMES).optional(),
  baseUrl: z.url({ protocol: /^https?$/, error: 'expected an http or https URL' }).optional(),
  apiKey: z.string().min(1).optional(),
  /** Laid over each request's body. A null takes a field out. */
  extraBody: z.record(z.string(), z.unknown()).optional(),
  /** For all workers together. */
  requestsPerMinute: z.number().positive().optional(),
});
export type ServerSetting = z.output<typeof server> & { provider: ProviderName };

/** With no provider named, it is the one that the address shows, or else `openai`. */
function withProvider<Setting extends z.output<typeof server>>(setting: Setting): Setting & ServerSetting {
  const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
  const shown = setting.provider ? undefined : providerAt(setting.baseUrl ?? OPENAI_BASE_URL);
  if (!shown || setting.baseUrl) return { ...setting, provider: setting.provider ?? shown ?? 'openai' };
  return { ...setting, provider: shown, baseUrl: OPENAI_BASE_URL, apiKey: setting.apiKey ?? OPENAI_API_KEY };
}

const model = server.extend({
  /** In place of the provider's. */
  output: z.enum(['json_schema', 'json_object']).optional(),
  contextTokens: z.int().min(2048).optional(),
  /** Reasoning counts towards it. */
  maxOutputTokens: z.int().positive().optional(),
  /** For a million tokens, in any one currency. */
  price: z.strictObject({ input: price, cachedInput: price.optional(), output: price }).optional(),
});
export type ModelSetting = z.output<typeof model> & ServerSetting;

const embedding = server.extend({
  price: z.strictObject({ input: price }).optional(),
  /** The cosine from which two texts count as being about the same thing. Each model has its own scale. */
  minSimilarity: z.number().min(0).max(1).default(0.8),
});
export type EmbeddingSetting = z.output<typeof embedding> & ServerSetting;

export const MODEL_SETTINGS = Symbol('model settings');
/** `triage` is the small model, for reading and judging; `draft` the large one, for wording. */
export const modelSettings = z.strictObject({
  triage: model.transform(withProvider).optional(),
  draft: model.transform(withProvider).optional(),
  embedding: embedding.transform(withProvider).optional(),
});
export type ModelSettings = z.output<typeof modelSettings>;
export type Tier = 'triage' | 'draft';
