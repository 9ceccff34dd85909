import { z } from 'zod';
import { CallError } from '../result.js';
import { validateResult } from '../tools/validation.js';
import { ModelServer } from './client.js';
import type { EmbeddingSetting } from './model-settings.js';

export type Vector = readonly number[];

const MOST_DIMENSIONS = 16_384;
/** Room for ten of the longest vectors, with each number on a line of its own. */
const MOST_BYTES = 6_000_000;

const vectors = z.array(
  z.object({
    index: z.int().default(0),
    embedding: z.array(z.unknown()).min(1).max(MOST_DIMENSIONS).pipe(z.array(z.number())),
  }),
);
const wire = z.object({
  data: z.array(z.unknown()),
  usage: z.object({ prompt_tokens: z.number().nullish(), total_tokens: z.number().nullish() }).nullish(),
});

/** One model behind the Embeddings API. */
export class Embeddings {
  private readonly server: ModelServer;

  constructor(readonly setting: EmbeddingSetting) {
    this.server = new ModelServer('embedding', setting, MOST_BYTES);
  }

  /** `tokens` is missing where the server gives no count. */
  async embed(input: string[], signal: AbortSignal): Promise<{ vectors: Vector[]; tokens?: number }> {
    const { model, extraBody } = this.setting;
    const body = { model, input, encoding_format: 'float', ...extraBody };
    const answer = await this.server.post('/embeddings', body, signal);
    const { data, usage } = validateResult(wire, answer, 'the model');
    if (data.length !== input.length) throw new CallError('invalid_result', 'the model did not embed each text');
    return {
      vectors: validateResult(vectors, data, 'the model')
        .toSorted((a, b) => a.index - b.index)
        .map(({ embedding }) => normalised(embedding)),
      tokens: usage?.prompt_tokens || usage?.total_tokens || undefined,
    };
  }
}

function normalised(vector: Vector): Vector {
  const length = Math.hypot(...vector) || 1;
  return vector.map((component) => component / length);
}
