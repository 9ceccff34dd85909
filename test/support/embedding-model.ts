import { z } from 'zod';
import type { Answer } from '../../src/demo/json-server.js';
import { listen } from './fixtures.js';

const request = z.strictObject({
  model: z.string(),
  input: z.array(z.string().min(1)).min(1).max(10),
  encoding_format: z.literal('float'),
});

/** Its vectors have one axis for each of these, and one for texts that are about none. */
const TOPICS = [/warranty|stops working/i, /return/i, /ship/i, /wool/i, /发票/];

/** A server for the Embeddings API that refuses what a provider would, and answers out of order as one may. */
export class EmbeddingModel {
  /** Every text that it has embedded. */
  readonly texts: string[] = [];
  /** While set, the answer to each request. */
  fault?: Answer | Promise<Answer>;
  private url = '';

  static async start(): Promise<EmbeddingModel> {
    const model = new EmbeddingModel();
    model.url = await listen(({ url, body }) => model.fault ?? model.answer(url.pathname, JSON.parse(body.toString())));
    return model;
  }

  get settings() {
    return { model: 'vectors', baseUrl: this.url, apiKey: 'test-key', price: { input: 1000 } };
  }

  private answer(path: string, body: unknown): Answer {
    const input = request.safeParse(body).data?.input;
    if (!input || path !== '/embeddings') return [400, { error: { message: 'not a request for embeddings' } }];
    this.texts.push(...input);
    const data = input.map((text, index) => {
      const axes = TOPICS.map((topic) => (topic.test(text) ? 3 : 0));
      return { index, embedding: [...axes, axes.includes(3) ? 0 : 3] };
    });
    return [200, { data: data.toReversed(), usage: { prompt_tokens: 10 * input.length } }];
  }
}
