import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import type { Answer } from '../../src/demo/json-server.js';
import { readStructured } from '../../src/harness/model/structured-answer.js';
import { listen } from './fixtures.js';

const toolCall = z.strictObject({
  id: z.string().min(1),
  type: z.literal('function'),
  function: z.strictObject({ name: z.string(), arguments: z.string() }),
});

/** What OpenAI's Chat Completions API takes of what Deskhand may send. Any other field is refused. */
const chatRequest = z.strictObject({
  model: z.string(),
  store: z.literal(false),
  max_completion_tokens: z.int(),
  tool_choice: z.literal('required').optional(),
  messages: z.array(
    z.strictObject({
      role: z.enum(['system', 'user', 'assistant', 'tool']),
      content: z.string().nullable(),
      tool_calls: z.array(toolCall).min(1).optional(),
      tool_call_id: z.string().optional(),
    }),
  ),
  response_format: z
    .strictObject({
      type: z.literal('json_schema'),
      json_schema: z.strictObject({
        name: z.string().regex(/^[\w-]{1,64}$/),
        strict: z.literal(true),
        schema: z.any(),
      }),
    })
    .optional(),
  tools: z
    .array(
      z.strictObject({
        type: z.literal('function'),
        function: z.strictObject({
          name: z.string().regex(/^[\w-]{1,64}$/),
          description: z.string(),
          parameters: z.any(),
        }),
      }),
    )
    .optional(),
});
export type ChatRequestBody = z.output<typeof chatRequest>;

type Reply = Answer | ((request: ChatRequestBody) => Answer | Promise<Answer>);

export function completion(message: object, more: object = {}, finish = 'stop'): Answer {
  const choices = [{ index: 0, finish_reason: finish, message: { role: 'assistant', content: null, ...message } }];
  return [200, { choices, usage: { prompt_tokens: 900, completion_tokens: 100 }, ...more }];
}

export const saying = (value: unknown): Answer =>
  completion({ content: typeof value === 'string' ? value : JSON.stringify(value) });

export function calling(...calls: [name: string, args: unknown][]): Answer {
  const made = calls.map(([name, args], index) => ({
    id: `call_${index}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  return completion({ tool_calls: made }, {}, 'tool_calls');
}

/** Ends the reading of a ticket. That prompt is long, and a server that counts too few tokens is taken to have cut it. */
export function reading(result: object): Answer {
  const call = { id: 'call_0', type: 'function', function: { name: 'finish', arguments: JSON.stringify(result) } };
  return completion({ tool_calls: [call] }, { usage: { prompt_tokens: 3000, completion_tokens: 100 } }, 'tool_calls');
}

/** A model server that fails its test on a request that OpenAI would refuse, an unexpected call or an unused answer. */
export class ScriptedModel {
  readonly requests: ChatRequestBody[] = [];
  url = '';
  private readonly script: { purpose: string; reply: Reply }[] = [];
  private readonly faults: string[] = [];

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    model.url = await listen(({ url, body }) => model.answer(url.pathname, JSON.parse(body.toString())));
    onTestFinished(() => {
      expect(model.faults).toEqual([]);
      expect(model.script.map(({ purpose }) => `unused answer for ${purpose}`)).toEqual([]);
    });
    return model;
  }

  get settings() {
    const server = { baseUrl: this.url, apiKey: 'test-key' };
    return { triage: { model: 'small', ...server }, draft: { model: 'large', ...server } };
  }

  /** `purpose` is the name of the answer's schema, or `tools` or `text` for a request with none. */
  on(purpose: string, ...replies: Reply[]): this {
    this.script.push(...replies.map((reply) => ({ purpose, reply })));
    return this;
  }

  private answer(path: string, body: unknown): Answer | Promise<Answer> {
    const parsed = chatRequest.safeParse(body);
    const fault = parsed.success ? faultIn(parsed.data) : z.prettifyError(parsed.error);
    const purpose = parsed.data?.response_format?.json_schema.name ?? (parsed.data?.tools ? 'tools' : 'text');
    const next = this.script[0];
    if (!parsed.success || fault || path !== '/chat/completions' || next?.purpose !== purpose) {
      this.faults.push(fault ?? `unexpected call for ${purpose}`);
      return [400, { error: { message: this.faults.at(-1) } }];
    }
    this.requests.push(parsed.data);
    this.script.shift();
    return typeof next.reply === 'function' ? next.reply(parsed.data) : next.reply;
  }
}

function faultIn({ messages, response_format: format }: ChatRequestBody): string | undefined {
  const asked = messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id);
  const answered = messages.flatMap((message) => message.tool_call_id ?? []);
  if (asked.join() !== answered.join()) return 'each tool call needs one tool message';
  const made = messages.flatMap((message) => message.tool_calls ?? []);
  if (made.some((call) => readStructured(call.function.arguments, z.looseObject({})).kind === 'error')) {
    return 'the arguments of an earlier call are no JSON object';
  }
  return format && !isStrict(format.json_schema.schema) ? 'the schema is not one that strict mode takes' : undefined;
}

function isStrict(schema: unknown): boolean {
  if (typeof schema !== 'object' || schema === null) return true;
  const { type, properties = {}, required = [], additionalProperties } = schema as Record<string, never>;
  const closed = additionalProperties === false && Object.keys(properties).join() === (required as string[]).join();
  const unsupported = ['oneOf', 'allOf', 'minLength', 'maxLength'].some((key) => key in schema);
  return (type !== 'object' || closed) && !unsupported && Object.values(schema).every(isStrict);
}
