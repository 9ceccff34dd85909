import { z } from 'zod';
import type { Answer, Call } from '../../src/demo/json-server.js';
import { isRecord } from '../../src/platform/json.js';
import { listen } from '../support/fixtures.js';
import { completion, saying } from '../support/scripted-model.js';

export const PROVIDER_KEY = 'key-of-the-provider';

const toolCall = z.looseObject({
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
  extra_content: z.unknown().optional(),
});
const chatBody = z.looseObject({
  messages: z.array(
    z.object({ role: z.string(), content: z.string().nullish(), tool_calls: z.array(toolCall).optional() }),
  ),
  response_format: z.object({ type: z.string(), json_schema: z.object({ schema: z.unknown() }).optional() }).optional(),
  tools: z.array(z.object({ function: z.object({ parameters: z.unknown() }) })).optional(),
});
type Body = z.output<typeof chatBody>;

/** What the model means to say: JSON, or a call with its arguments as it would write them. */
export type Meant = { readonly json: object } | { readonly tool: string; readonly args: string };

/** For each thing that a provider refuses, whether a request does it. */
type Rules = (body: Body, call: Call) => Record<string, unknown>;

const callsIn = ({ messages }: Body) => messages.flatMap((message) => message.tool_calls ?? []);
const schemasIn = (body: Body) => JSON.stringify([body.response_format, body.tools]);
const hasBounds = (body: Body) => /[{,]"(minimum|maximum|minLength|maxLength|maxItems)":/.test(schemasIn(body));
const hasBlankText = ({ messages }: Body) => messages.some(({ content }) => content === '');
const signatureOf = (id: string) => ({ google: { thought_signature: `c2ln+/12345678901=${id}` } });

function isObjectText(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}

const everyServer: Rules = (body) => ({
  'arguments must be a JSON object': callsIn(body).some((call) => !isObjectText(call.function.arguments)),
  'a name must match ^[a-zA-Z0-9_-]+$': callsIn(body).some((call) => !/^[\w-]{1,64}$/.test(call.function.name)),
});

const GEMINI_FIELDS = [
  'model',
  'messages',
  'max_tokens',
  'response_format',
  'tools',
  'tool_choice',
  'reasoning_effort',
];

const RULES = {
  openai: (body) => ({ 'Unknown parameter: extra_content': callsIn(body).some((call) => call.extra_content) }),
  gemini: (body) => ({
    'Unknown name: Cannot find field': Object.keys(body).some((field) => !GEMINI_FIELDS.includes(field)),
    'Function call is missing a thought_signature': callsIn(body).some(
      (call) => JSON.stringify(call.extra_content) !== JSON.stringify(signatureOf(call.id)),
    ),
    'Thinking level is not supported': ['none', 'minimal'].includes(String(body.reasoning_effort)),
    'Proto field is not repeating': schemasIn(body).includes('"type":['),
    'Unable to submit an empty text parameter': hasBlankText(body),
  }),
  anthropic: (body) => ({
    "response_format.type: Input should be 'json_schema'": body.response_format?.type === 'json_object',
    'properties maximum, minimum are not supported': hasBounds(body),
    'temperature is deprecated for this model': 'temperature' in body,
    'tool_choice: type "tool" and "any" are not supported': body.tool_choice === 'required',
    'text content blocks must be non-empty': hasBlankText(body),
  }),
  azure: (body, { url, headers }) => ({
    'Access denied': headers['api-key'] !== PROVIDER_KEY || headers.authorization,
    'Resource not found': !/^\/openai\/(v1|deployments\/[\w.-]+)\/chat\/completions$/.test(url.pathname),
    'No such api-version': url.pathname.includes('deployments') && url.search !== '?api-version=2024-10-21',
    'Unrecognized request argument': 'store' in body || 'max_tokens' in body,
    'Unsupported keyword': hasBounds(body) || /[{,]"minItems":/.test(schemasIn(body)),
  }),
  /** As `vllm serve MODEL` starts it, on a model whose chat template knows no tools. */
  vllm: (body) => ({
    'tool_choice="required" requires --tool-call-parser to be set': body.tool_choice === 'required',
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set': body.tools,
    'Conversation roles must alternate': body.messages
      .slice(1)
      .some(({ role }, index) => role !== (index % 2 === 0 ? 'user' : 'assistant')),
  }),
} satisfies Record<string, Rules>;

export type FakedProvider = keyof typeof RULES;

/** A model server that answers 400 to what its provider refuses, and otherwise says what it was told to. */
export class FakeProvider {
  readonly refusals: string[] = [];
  readonly bodies: Body[] = [];
  url = '';

  private constructor(
    private readonly provider: FakedProvider,
    private readonly script: Meant[],
  ) {}

  static async start(provider: FakedProvider, ...script: Meant[]): Promise<FakeProvider> {
    const fake = new FakeProvider(provider, script);
    fake.url = await listen((call) => fake.answer(call));
    return fake;
  }

  private answer(call: Call): Answer {
    const body = chatBody.parse(JSON.parse(call.body.toString()));
    const rules = { ...everyServer(body, call), ...RULES[this.provider](body, call) };
    const [message] = Object.entries(rules).find(([, isBroken]) => isBroken) ?? [];
    if (message) {
      this.refusals.push(message);
      return [400, this.provider === 'gemini' ? [{ error: { code: 400, message } }] : { error: { message } }];
    }
    const id = `call_${this.bodies.push(body)}`;
    const meant = this.script.shift()!;
    if ('json' in meant) return saying(meant.json);
    if (!body.tools) return saying(`{"calls": [{"name": "${meant.tool}", "arguments": ${meant.args}}]}`);
    const extra = this.provider === 'gemini' ? signatureOf(id) : undefined;
    const made = { id, type: 'function', function: { name: meant.tool, arguments: meant.args }, extra_content: extra };
    return completion({ tool_calls: [made] }, {}, 'tool_calls');
  }
}
