import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Answer } from '../../src/demo/json-server.js';
import type { ChatRequest } from '../../src/harness/model/chat.js';
import { ModelGateway } from '../../src/harness/model/model-gateway.js';
import { usageIn } from '../../src/harness/model/usage.js';
import { contextFor, createEngine } from '../support/engine.js';
import { listen } from '../support/fixtures.js';
import { completion, saying } from '../support/scripted-model.js';

const SCHEMA = {
  type: 'object',
  properties: { crop: { type: 'string' } },
  required: ['crop'],
  additionalProperties: false,
};
const DIG = [{ name: 'dig', description: 'Digs a bed.', parameters: { type: 'object' } }];
const ask = (content = 'What grows here?', more: Partial<ChatRequest> = {}): ChatRequest => ({
  tier: 'triage',
  purpose: 'crop',
  messages: [
    { role: 'system', content: 'You are a gardener.' },
    { role: 'user', content },
  ],
  ...more,
});

// oxlint-disable-next-line typescript/no-explicit-any -- a request body, as each server's rules look into it
type Body = any;

async function withServer(
  answer: (body: Body) => Answer | Promise<Answer>,
  setting: object = {},
  harness: object = {},
) {
  const bodies: Body[] = [];
  const baseUrl = await listen(({ body }) => (bodies.push(JSON.parse(body.toString())), answer(bodies.at(-1))));
  const models = { triage: { model: 'small', baseUrl, apiKey: 'sk-secret', ...setting } };
  const connect = async (databaseUrl?: string) => {
    const engine = await createEngine({ models, harness, databaseUrl });
    const { context, events } = contextFor({ maskTerms: ['Wren'] });
    return { ...engine, events, chat: (request = ask()) => engine.app.get(ModelGateway).chat(request, context) };
  };
  return { ...(await connect()), bodies, connect };
}

const mentionsJson = (body: Body) => /json/i.test(JSON.stringify(body.messages));

/** What each server refuses or gets wrong, by its own documents. */
const DIALECTS: [provider: string, model: string, fault: (body: Body) => unknown][] = [
  [
    'openai',
    'gpt-4.1',
    (b) => b.store !== false || 'max_tokens' in b || !b.max_completion_tokens || 'reasoning_effort' in b,
  ],
  ['openai', 'gpt-5.6-luna', (b) => 'temperature' in b || (b.tools && b.reasoning_effort !== 'none')],
  [
    'deepseek',
    'deepseek-flash',
    (b) =>
      b.thinking?.type !== 'disabled' ||
      !b.max_tokens ||
      b.tool_choice ||
      (!b.tools && (b.response_format.type !== 'json_object' || !mentionsJson(b))),
  ],
  [
    'qwen',
    'qwen-plus',
    (b) => b.enable_thinking !== false || (!b.tools && (b.response_format.type !== 'json_object' || !mentionsJson(b))),
  ],
  ['ollama', 'local', (b) => !b.max_tokens || b.temperature === undefined || b.reasoning_effort !== 'none'],
  ['vllm', 'local', (b) => b.chat_template_kwargs?.enable_thinking !== false || b.tools],
  ['llamacpp', 'local', (b) => typeof b.tool_choice === 'object' || b.tool_choice === 'none'],
];

describe('a provider', () => {
  it.each(DIALECTS)('%s with %s is spoken to in its dialect', async (provider, model, fault) => {
    const { chat, bodies } = await withServer((body) => (fault(body) ? [400] : saying({ crop: 'beans' })), {
      provider,
      model,
    });
    expect([await chat(ask('Hi', { schema: SCHEMA })), await chat(ask('Hi', { functions: DIG }))]).toMatchObject([
      { kind: 'data' },
      { kind: 'data' },
    ]);
    expect(JSON.stringify(bodies[0])).toContain('crop');
  });

  it('gets its reasoning back only if it demands that, and fields can be laid over or taken out', async () => {
    const earlier = { role: 'assistant', content: '', reasoning: 'Dig first.' } as const;
    const request = ask('Hi', { messages: [...ask().messages, earlier] });
    const deepseek = await withServer(() => saying('ok'), {
      provider: 'deepseek',
      extraBody: { thinking: null, top_p: 0.5 },
    });
    const openai = await withServer(() => saying('ok'));
    await Promise.all([deepseek.chat(request), openai.chat(request)]);
    expect(deepseek.bodies[0]).toMatchObject({ top_p: 0.5, messages: [{}, {}, { reasoning_content: 'Dig first.' }] });
    expect([deepseek.bodies[0].thinking, JSON.stringify(openai.bodies).includes('Dig first')]).toEqual([
      undefined,
      false,
    ]);
  });

  it('that the settings name is not given OPENAI_API_KEY', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'sk-for-openai');
    onTestFinished(() => {
      vi.unstubAllEnvs();
    });
    let authorization: string | undefined;
    const baseUrl = await listen(({ headers }) => ((authorization = headers.authorization), saying('ok')));
    const { app } = await createEngine({ models: { triage: { model: 'local', provider: 'vllm', baseUrl } } });
    await app.get(ModelGateway).chat(ask(), contextFor().context);
    expect(authorization).toBe('Bearer none');
  });
});

describe('an answer', () => {
  it.each<[string, object]>([
    ['a reasoning field', { content: 'Beans.', reasoning_content: 'Hmm.', reasoning: 'Hmm.' }],
    ['think tags', { content: '<think>Hmm.</think>\nBeans.' }],
    ['a lone closing tag', { content: 'Hmm.</think>Beans.' }],
    ['a NUL', { content: 'Bea\0ns.' }],
  ])('is freed of %s', async (_, message) => {
    const { chat } = await withServer(() => completion(message));
    expect(await chat()).toMatchObject({ data: { text: 'Beans.' } });
  });

  it.each<[string, object]>([
    ['as an object, with no id', { tool_calls: [{ id: '', function: { name: 'dig', arguments: { bed: 1 } } }] }],
    ['as tagged text', { content: '<tool_call>\n{"name": "dig", "arguments": {"bed": 1}}\n</tool_call>' }],
    ['as bare JSON', { content: '{"name": "dig", "arguments": "{\\"bed\\":1}"}' }],
  ])('may hold a tool call %s', async (_, message) => {
    const { chat } = await withServer(() => completion(message));
    expect(await chat(ask('Dig.', { functions: DIG }))).toMatchObject({
      data: { text: '', calls: [{ id: 'call_1', name: 'dig', arguments: '{"bed":1}' }] },
    });
  });

  it.each<[string, Answer, string, number]>([
    ['a refusal', completion({ refusal: 'No.' }), 'refused', 1],
    ['a filter', completion({ content: 'Be' }, {}, 'content_filter'), 'refused', 1],
    ['cut off', completion({ content: '{"crop": "be' }, {}, 'length'), 'invalid_result', 1],
    ['only spaces', completion({ content: '   \n ' }), 'invalid_result', 1],
    ['thinking that never ends', completion({ content: '<think>Hmm' }), 'invalid_result', 1],
    ['an unknown finish', completion({ content: 'Be' }, {}, 'insufficient_system_resource'), 'unavailable', 2],
    ['no choices', [200, { choices: [] }], 'invalid_result', 1],
    ['a 400', [400, { error: { message: 'sk-secret is bad', param: 'reasoning_effort' } }], 'bad_request', 1],
    ['a 401', [401, { error: { message: 'sk-secret is bad' } }], 'unauthorized', 1],
    ['a 402', [402], 'out_of_credit', 1],
    ['a spent quota', [429, { error: { code: 'insufficient_quota' } }], 'out_of_credit', 1],
    ['a 503', [503], 'unavailable', 2],
    ['a dropped connection', 'drop', 'unavailable', 2],
  ])('that is %s is a coded error', async (_, answer, code, requests) => {
    const { chat, bodies, events } = await withServer(() => answer);
    expect([await chat(), bodies.length]).toMatchObject([{ kind: 'error', code }, requests]);
    expect(JSON.stringify(events)).not.toContain('sk-secret');
  });

  it('that never comes is not waited for twice', async () => {
    const { chat, events } = await withServer(() => new Promise(() => {}), {}, { modelTimeout: 100 });
    expect([await chat(), events[0]!.data.attempts]).toMatchObject([{ code: 'timeout' }, 1]);
  });
});

describe('a long prompt', () => {
  const long = (words: number) => ask('beans and peas '.repeat(words));

  it('is refused before it is sent when it cannot fit', async () => {
    const { chat, bodies } = await withServer(() => saying('ok'), { provider: 'ollama' });
    expect([await chat(long(1000)), bodies]).toMatchObject([{ code: 'too_long' }, []]);
  });

  it('is seen to be cut when the server counts far fewer tokens than were sent', async () => {
    const { chat } = await withServer(() => saying('ok'));
    expect([await chat(long(300)), await chat(long(1000))]).toMatchObject([
      { kind: 'data' },
      { message: expect.stringContaining('read only 900') },
    ]);
  });
});

it('masks on the way out and restores on the way back', async () => {
  const { chat, bodies, events } = await withServer(({ messages }) => saying(`Dear ${messages[1].content}`));
  expect(await chat(ask('Wren, wren@example.com'))).toMatchObject({ data: { text: 'Dear Wren, wren@example.com' } });
  expect(JSON.stringify([bodies, events])).not.toMatch(/wren/i);
});

it('accounts for cached tokens, for answers that cannot be used, and for a missing count', async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100 };
  const answers = [
    completion({ content: 'a' }, { usage: { ...usage, prompt_tokens_details: { cached_tokens: 800 } } }),
    completion({ content: 'a' }, { usage: { ...usage, prompt_cache_hit_tokens: 200 } }, 'length'),
    completion({ content: 'a' }, { usage: undefined }),
  ];
  const { chat, events } = await withServer(() => answers.shift()!, {
    price: { input: 10, cachedInput: 1, output: 40 },
  });
  await chat().then(() => chat());
  const counted = {
    calls: 2,
    failedCalls: 1,
    inputTokens: 2000,
    cachedTokens: 1000,
    outputTokens: 200,
    estimated: false,
  };
  expect(usageIn(events)).toEqual({ ...counted, cost: expect.closeTo(0.019, 9) });
  await chat();
  expect(usageIn(events.slice(2))).toMatchObject({ estimated: true, inputTokens: 9 });
});

describe('all workers together', () => {
  it('keep off a model that has answered 429', async () => {
    const first = await withServer(() => [429, {}, { 'retry-after': '120' }]);
    const second = await first.connect(first.databaseUrl);
    expect([await first.chat(), await second.chat()]).toMatchObject([{ code: 'throttled' }, { code: 'throttled' }]);
    expect(first.bodies).toHaveLength(1);
  });

  it('try again after a short Retry-After', async () => {
    const answers: Answer[] = [[429, {}, { 'retry-after': '0.05' }], saying('ok')];
    const { chat } = await withServer(() => answers.shift()!);
    expect(await chat()).toMatchObject({ data: { text: 'ok' } });
  });

  it('share its requests a minute', async () => {
    const first = await withServer(() => saying('ok'), { requestsPerMinute: 0.5 });
    const second = await first.connect(first.databaseUrl);
    const results = await Promise.all([first, second, first, second].map(({ chat }) => chat()));
    expect([results.filter(({ kind }) => kind === 'data').length, first.bodies.length]).toEqual([1, 1]);
  });
});
