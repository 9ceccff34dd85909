import type { ModelGateway } from '../../harness/model/model-gateway.js';
import { readStructured } from '../../harness/model/structured-answer.js';
import { estimateTokens, excerpt } from '../../harness/model/tokens.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import type { Reflection } from '../../loop/strategies/reflect.js';
import { promptInput } from './brief.js';
import type { Brief } from './brief.js';
import { Placeholders } from './placeholders.js';
import { onlyBody, written } from './written.js';
import type { Written } from './written.js';

const LONGEST_ANSWER = 12_000;
const LONGEST_BODY = 6000;
const REJECTED_TOKENS = 300;

export interface Commission {
  readonly prompt: string;
  readonly voice: string;
  readonly brief: Brief;
  readonly tries: number;
}

/** Has the large model write a reply. An answer that cannot be read is an empty body, and counts as a try. */
export function modelWriter(gateway: ModelGateway, commission: Commission): Reflection<Written>['generate'] {
  const { prompt, voice, brief, tries } = commission;
  const schema = jsonSchemaOf(written);
  const room = gateway.roomOf('draft') - estimateTokens(prompt + JSON.stringify(schema));
  const statements = new Placeholders(brief.statements).slots.map(({ id, text, verbatim, background, facts }) => ({
    placeholder: `{{${id}}}`,
    verbatim,
    background,
    text,
    facts: Object.fromEntries(background ? [] : facts.map((fact) => [`{{${fact.id}}}`, fact.value])),
  }));

  return async (earlier, context) => {
    if (earlier.length >= tries) return undefined;
    // What changes from try to try comes last, so that the rest stays in the provider's cache.
    const rejected = earlier.map(({ candidate, problems }) => ({
      body: excerpt(candidate.body, REJECTED_TOKENS),
      problems,
    }));
    const more = { voice: voice.trim(), statements, ...(rejected.length > 0 && { rejected }) };
    const messages = [
      { role: 'system', content: prompt },
      { role: 'user', content: promptInput(brief, more, room) },
    ] as const;
    const answer = await gateway.chat({ tier: 'draft', purpose: 'draft', messages, schema }, context);
    if (answer.kind === 'error') return answer;
    const { text, tokens } = answer.data;
    const read = readStructured(text, written);
    const fits = read.kind === 'data' && text.length <= LONGEST_ANSWER && read.data.body.length <= LONGEST_BODY;
    return { candidate: fits ? read.data : onlyBody(''), tokens };
  };
}
