import { z } from 'zod';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import { readStructured } from '../../harness/model/structured-answer.js';
import { excerpt } from '../../harness/model/tokens.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import type { Reflection } from '../../loop/strategies/reflect.js';
import { messageForPrompt } from '../prompt-text.js';
import type { Reading } from '../understand/reading.js';
import type { Placeholders } from './placeholders.js';

const answerSchema = z.strictObject({ body: z.string() });
const LONGEST_BODY = 6000;
const REJECTED_TOKENS = 300;

export interface Commission {
  readonly prompt: string;
  readonly reading: Reading;
  readonly placeholders: Placeholders;
  readonly instruction: string | null;
  readonly tries: number;
  /** Whether the statements are in English, and the customer's language is not. */
  readonly translate: boolean;
}

/** Has the large model write a body. An answer that cannot be read is an empty body, and counts as a try. */
export function modelWriter(gateway: ModelGateway, commission: Commission): Reflection<string>['generate'] {
  const { prompt, reading, placeholders, instruction, tries, translate } = commission;
  const brief = {
    language: reading.language,
    translate,
    message: messageForPrompt(reading),
    statements: placeholders.slots.map(({ id, text, verbatim, facts }) => ({
      ...(!translate && { placeholder: `{{${id}}}`, verbatim }),
      text,
      facts: Object.fromEntries(
        facts.filter(({ name }) => name !== 'article').map((fact) => [`{{${fact.id}}}`, fact.value]),
      ),
    })),
    instruction: instruction ?? undefined,
  };

  return async (earlier, context) => {
    if (earlier.length >= tries) return undefined;
    // What changes from try to try comes last, so that the rest stays in the provider's cache.
    const rejected = earlier.map(({ candidate, problems }) => ({
      body: excerpt(candidate, REJECTED_TOKENS),
      problems,
    }));
    const messages = [
      { role: 'system', content: prompt },
      { role: 'user', content: JSON.stringify({ ...brief, ...(rejected.length > 0 && { rejected }) }) },
    ] as const;
    const answer = await gateway.chat(
      { tier: 'draft', purpose: 'draft', messages, schema: jsonSchemaOf(answerSchema) },
      context,
    );
    if (answer.kind === 'error') return answer;
    const read = readStructured(answer.data.text, answerSchema);
    const candidate = read.kind === 'data' && read.data.body.length <= LONGEST_BODY ? read.data.body : '';
    return { candidate, tokens: answer.data.tokens };
  };
}
