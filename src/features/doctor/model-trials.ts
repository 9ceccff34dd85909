import { z } from 'zod';
import { ok, warning } from '../../connectors/check.js';
import type { ChatFunction, ChatMessage } from '../../harness/model/chat.js';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import type { Tier } from '../../harness/model/model-settings.js';
import { readStructured } from '../../harness/model/structured-answer.js';
import { codedError } from '../../harness/result.js';
import type { CodedError } from '../../harness/result.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import { createContext, newTraceId } from '../../platform/call-context.js';
import { counted } from '../../platform/wording.js';
import { intent } from '../../tickets/wishes.js';
import type { Diagnosis } from './section.js';

const PURPOSE = 'doctor';
const QUESTION = 'How long does delivery take?';

/** With a list, a choice, a null and a bounded number, as the real ones have. Servers differ in the keywords that they take. */
const ANSWER = z.strictObject({
  english: z.string().nullable(),
  intents: z.array(intent).min(1),
  confidence: z.number().min(0).max(1),
});

const SEARCH = z.object({ query: z.string().min(1) });
const FINISH = z.strictObject({ passageIds: z.array(z.string().nullable()) });
const TOOLS: ChatFunction[] = [
  { name: 'search', description: 'Searches the help articles.', parameters: jsonSchemaOf(SEARCH) },
  { name: 'finish', description: 'Ends the task with the passages found.', parameters: jsonSchemaOf(FINISH) },
];

type Outcome = Diagnosis | CodedError;

const context = () =>
  createContext({ traceId: newTraceId(), principal: { id: PURPOSE, roles: [] }, maskTerms: [] }, { record() {} });

export async function trySchema(gateway: ModelGateway, tier: Tier): Promise<Outcome> {
  const messages = [
    { role: 'system', content: "Classify a customer's message, with a confidence from 0 to 1. Answer in JSON." },
    { role: 'user', content: QUESTION },
  ] as const;
  const startedAt = performance.now();
  const answer = await gateway.chat({ tier, purpose: PURPOSE, messages, schema: jsonSchemaOf(ANSWER) }, context());
  if (answer.kind === 'error') return answer;
  if (readStructured(answer.data.text, ANSWER).kind === 'error') {
    const remedy = `Check models.${tier}.provider and models.${tier}.output, or choose a more able model.`;
    return warning('It answers, but not with the JSON that it was asked for.', remedy);
  }
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  return ok(`It answers in JSON (${seconds} s, ${counted(answer.data.tokens, 'token')}).`);
}

/** Two calls, since some servers refuse only the one that brings a tool's result back. */
export async function tryTools(gateway: ModelGateway, tier: Tier): Promise<Outcome> {
  const opening: ChatMessage[] = [
    { role: 'system', content: 'Call search to find the passage that answers the question. Then call finish.' },
    { role: 'user', content: QUESTION },
  ];
  const ask = (...more: ChatMessage[]) =>
    gateway.chat({ tier, purpose: PURPOSE, messages: [...opening, ...more], functions: TOOLS }, context());

  const first = await ask();
  if (first.kind === 'error') return codedError(first.code, `when it is given tools, ${first.message}`);
  const { text, calls, reasoning } = first.data;
  const fits = (schema: z.ZodType, args: string) => readStructured(args, schema).kind === 'data';
  if (!calls.some(({ name, arguments: args }) => fits(name === 'finish' ? FINISH : SEARCH, args))) {
    const remedy = `Check models.${tier}.provider, or choose a model that can call tools. Until then, only rules search the articles.`;
    return warning('It does not call the tools that it is given.', remedy);
  }
  const content = '[{"id":"p1","text":"Delivery takes three days."}]';
  const results = calls.map(({ id }) => ({ role: 'tool' as const, callId: id, content }));
  const second = await ask({ role: 'assistant', content: text, calls, reasoning }, ...results);
  if (second.kind === 'error') return codedError(second.code, `when it is given a tool's result, ${second.message}`);
  return ok('It calls a tool, and takes its result.');
}

export async function tryEmbedding(gateway: ModelGateway): Promise<Outcome> {
  const answer = await gateway.embed(PURPOSE, [QUESTION], context());
  return answer.kind === 'error' ? answer : ok(`It embeds a text in ${counted(answer.data[0]!.length, 'dimension')}.`);
}
