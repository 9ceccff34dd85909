import type OpenAI from 'openai';
import { z } from 'zod';
import { CallError } from '../result.js';
import { validateResult } from '../tools/validation.js';
import { clientFor, translate } from './client.js';
import type { EmbeddingSetting } from './model-settings.js';

export type Vector = readonly number[];

const wire = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1) })),
  usage: z.object({ prompt_tokens: z.number().nullish(), total_tokens: z.number().nullish() }).nullish(),
});

/** One model behind the Embeddings API. */
export class Embeddings {
  private readonly client: OpenAI;

  constructor(readonly setting: EmbeddingSetting) {
    this.client = clientFor('embedding', setting);
  }

  /** `tokens` is missing where the server gives no count. */
  async embed(input: string[], signal: AbortSignal): Promise<{ vectors: Vector[]; tokens?: number }> {
    const { model, extraBody } = this.setting;
    // The client would ask for base64, which not every server gives.
    const answer: unknown = await this.client.embeddings
      .create({ model, input, encoding_format: 'float', ...extraBody }, { signal })
      .catch((error: unknown) => {
        throw translate(error);
      });
    const { data, usage } = validateResult(wire, answer, 'the model');
    if (data.length !== input.length) throw new CallError('invalid_result', 'the model did not embed each text');
    return {
      vectors: data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => normalised(embedding)),
      tokens: usage?.prompt_tokens || usage?.total_tokens || undefined,
    };
  }
}

function normalised(vector: Vector): Vector {
  const length = Math.hypot(...vector) || 1;
  return vector.map((each) => each / length);
}
