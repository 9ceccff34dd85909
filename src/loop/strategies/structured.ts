import type { z } from 'zod';
import type { ChatMessage } from '../../harness/model/chat.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import type { Tier } from '../../harness/model/model-settings.js';
import { readStructured } from '../../harness/model/structured-answer.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import type { Strategy } from '../strategy.js';

export interface Question<Output> {
  readonly tier: Tier;
  readonly purpose: string;
  readonly instructions: string;
  readonly input: string;
  readonly output: z.ZodType<Output>;
}

/** The smallest loop: one question with a JSON answer, asked again only to repair that answer. */
export function structured<Output>(
  gateway: ModelGateway,
  { tier, purpose, instructions, input, output }: Question<Output>,
): Strategy<readonly ChatMessage[], Output> {
  const reconsider = (exchange: readonly ChatMessage[], problems: readonly string[]): ChatMessage[] => [
    ...exchange,
    { role: 'user', content: `That answer is not accepted: ${problems.join(' ')} Answer again, in JSON.` },
  ];
  return {
    name: 'structured',
    initial: [],
    reconsider,

    async next(exchange, context) {
      const messages: ChatMessage[] = [
        { role: 'system', content: instructions },
        { role: 'user', content: input },
        ...exchange,
      ];
      const answer = await gateway.chat({ tier, purpose, messages, schema: jsonSchemaOf(output) }, context);
      if (answer.kind === 'error') {
        return { move: { kind: 'stop', reason: 'model_error', detail: answer.message }, memory: exchange, tokens: 0 };
      }
      const { text, tokens } = answer.data;
      const memory: ChatMessage[] = [...exchange, { role: 'assistant', content: text }];
      const read = readStructured(text, output);
      if (read.kind === 'data') return { move: { kind: 'finish', output: read.data }, memory, tokens };
      return { move: { kind: 'malformed' }, memory: reconsider(memory, [`${read.message}.`]), tokens };
    },
  };
}
