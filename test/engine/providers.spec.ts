import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import type { Answer } from '../../src/demo/json-server.js';
import { ModelGateway } from '../../src/harness/model/model-gateway.js';
import { usageIn } from '../../src/harness/model/usage.js';
import { data } from '../../src/harness/result.js';
import { ToolRegistry } from '../../src/harness/tools/tool-registry.js';
import { LoopRunner } from '../../src/loop/loop-runner.js';
import { structured } from '../../src/loop/strategies/structured.js';
import { toolCalling } from '../../src/loop/strategies/tool-calling.js';
import { FakeProvider, PROVIDER_KEY, type FakedProvider, type Meant } from '../fakes/fake-providers.js';
import { contextFor, createEngine } from '../support/engine.js';
import { Gate, listen } from '../support/fixtures.js';
import { completion } from '../support/scripted-model.js';

const TASK = { tier: 'triage', purpose: 'survey', instructions: 'You tend a greenhouse.' } as const;
const reading = z.strictObject({ share: z.number().min(0).max(1), notes: z.array(z.string().nullable()).min(1) });

async function connect(setting: object) {
  const server = { model: 'gemini-3.8-flash', apiKey: PROVIDER_KEY, ...setting };
  const { app } = await createEngine({ models: { triage: server, embedding: server }, harness: { retries: 0 } });
  const gateway = app.get(ModelGateway);
  const { context, events } = contextFor();
  const messages = [{ role: 'user', content: 'What grows here?' }] as const;
  return {
    app,
    gateway,
    events,
    chat: () => gateway.chat({ tier: 'triage', purpose: 'crop', messages }, context),
    embed: () => gateway.embed('crop', ['beans'], context),
  };
}

/** A question whose first answer is out of bounds, then a tool loop that is killed at each of its commits. */
async function work(provider: FakedProvider, setting: (url: string) => object) {
  const script: Meant[] = [
    { json: { share: 7, notes: [null] } },
    { json: { share: 0.7, notes: [null] } },
    { tool: 'moisture', args: '{"bed": 1' },
    { tool: 'moisture', args: '[1]' },
    { tool: 'functions.moisture', args: '{"bed": 1}' },
    { tool: 'moisture', args: '{"bed": 2}' },
    { tool: 'finish', args: '{"share": 0.2, "notes": ["dry"]}' },
  ];
  const fake = await FakeProvider.start(provider, ...script);
  const { app, gateway } = await connect(setting(fake.url));
  const [registry, runner] = [app.get(ToolRegistry), app.get(LoopRunner)];
  registry.register({
    name: 'moisture',
    effect: 'read',
    description: 'A sensor.',
    service: 'sensors',
    roles: ['gardener'],
    input: z.object({ bed: z.int() }),
    output: z.string(),
    run: ({ bed }) => Promise.resolve(data(`${String(bed)}0%`)),
  });
  const question = structured(gateway, { ...TASK, input: 'How wet is it?', output: reading });
  const asked = await runner.run({ name: 'ask', strategy: question }, contextFor().context);

  const strategy = toolCalling(
    { gateway, registry },
    { ...TASK, goal: 'Measure.', tools: ['moisture'], output: reading },
  );
  let committed: unknown;
  let surveyed;
  const commit = (progress: unknown) => {
    committed = JSON.parse(JSON.stringify(progress));
    return Promise.reject(new Error('killed'));
  };
  for (let tries = 0; !surveyed && tries < 10; tries++) {
    const { context } = contextFor({ committed, commit });
    surveyed = await runner.run({ name: 'survey', strategy }, context).catch(() => undefined);
  }
  expect([asked, surveyed]).toMatchObject([
    { output: { share: 0.7 }, state: { repairs: 1 } },
    { output: { share: 0.2 }, state: { repairs: 3 } },
  ]);
  expect(fake.bodies.at(-1)!.messages.at(-1)!.content).toContain('20%');
  return fake;
}

describe('a strict server takes every request of a loop that repairs and resumes', () => {
  it.each<[FakedProvider, string, object]>([
    ['openai', '/v1', {}],
    ['gemini', '/v1beta/openai/', { provider: 'gemini' }],
    ['anthropic', '/v1/', { provider: 'anthropic' }],
    ['vllm', '/v1', { provider: 'vllm' }],
    ['azure', '', { provider: 'azure' }],
    ['azure', '/openai/v1/', { provider: 'azure' }],
    ['azure', '/?api-version=2024-10-21', {}],
    ['azure', '/openai/deployments/small?api-version=2024-10-21', {}],
    ['azure', '/openai/deployments/small/chat/completions?api-version=2024-10-21', {}],
  ])('%s at %j with %j', async (provider, path, setting) => {
    const { refusals, bodies } = await work(provider, (url) => ({ baseUrl: url + path, ...setting }));
    expect(refusals).toEqual([]);
    expect(JSON.stringify(bodies[0]!.response_format)).toContain('maximum');
  });

  it('vLLM that is taken for OpenAI refuses tools once, and is told of them in the prompt from then on', async () => {
    const { refusals, bodies } = await work('vllm', (baseUrl) => ({ baseUrl }));
    expect(refusals).toEqual([expect.stringContaining('--tool-call-parser')]);
    expect(bodies.at(-1)!.messages[0]!.content).toContain('A sensor.');
  });

  it('Anthropic, which may ignore a format, has the schema in the prompt too', async () => {
    const { bodies } = await work('anthropic', (baseUrl) => ({ baseUrl, provider: 'anthropic' }));
    expect(bodies[0]!.messages[0]!.content).toContain('"share"');
  });

  it('Anthropic is never asked for json_object', async () => {
    const fake = await FakeProvider.start('anthropic', { json: {} });
    const models = {
      triage: { model: 'm', provider: 'anthropic', baseUrl: fake.url, apiKey: 'k', output: 'json_object' },
    };
    const { app } = await createEngine({ models });
    const request = { ...TASK, messages: [{ role: 'user', content: 'Hi' }], schema: { type: 'object' } } as const;
    expect(await app.get(ModelGateway).chat(request, contextFor().context)).toMatchObject({ kind: 'data' });
  });
});

describe('an error', () => {
  const coded = (status: number, code: string, message = 'No.'): Answer => [status, { error: { code, message } }];

  it.each<[string, Answer, string]>([
    ['qwen', coded(429, 'insufficient_quota'), 'rate_limited'],
    ['qwen', coded(400, 'Arrearage'), 'out_of_credit'],
    ['qwen', coded(403, 'AllocationQuota.FreeTierOnly'), 'out_of_credit'],
    ['qwen', [429, { code: 'PostpaidBillOverdue', message: 'Overdue.' }], 'out_of_credit'],
    ['openai', coded(429, 'insufficient_quota'), 'out_of_credit'],
    ['anthropic', coded(400, 'invalid_request_error', 'Your credit balance is too low.'), 'out_of_credit'],
    ['gemini', [400, [{ error: { code: 400, message: 'Please pass a valid API key' } }]], 'unauthorized'],
    ['azure', coded(400, 'content_filter'), 'refused'],
  ])('from %s, %j, is %s', async (provider, answer, code) => {
    const { chat } = await connect({ provider, baseUrl: await listen(() => answer) });
    expect(await chat()).toMatchObject({ kind: 'error', code });
  });

  it('that echoes the key, or a part of it, is neither shown nor journalled with it', async () => {
    const apiKey = '0123456789abcdef0123456789abcdef';
    const error = { message: `Bad key ${apiKey}`, param: `key.${apiKey}`, code: apiKey.slice(-12), type: apiKey };
    const { chat, embed, events } = await connect({ apiKey, baseUrl: await listen(() => [400, { error }]) });
    const results = [await chat(), await embed()];
    expect(results).toMatchObject([{ code: 'bad_request' }, { code: 'bad_request' }]);
    expect(JSON.stringify([results, events])).not.toContain('abcdef');
  });
});

describe('an answer', () => {
  /** A server that never ends its body. Its gate opens when the client has hung up. */
  async function endless(status: number) {
    const hungUp = new Gate();
    const server = createServer((_, response) => {
      const spaces = new Readable({ read: () => void spaces.push(' '.repeat(65_536)) });
      pipeline(spaces, response.writeHead(status, { 'content-type': 'application/json' })).catch(hungUp.open);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return { hungUp, baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  }

  it.each([
    ['chat', 200, { code: 'invalid_result', message: expect.stringContaining('over 2,000,000 bytes') }],
    ['embed', 200, { code: 'invalid_result', message: expect.stringContaining('over 6,000,000 bytes') }],
    ['chat', 500, { code: 'unavailable', message: 'the model answered 500' }],
    ['embed', 401, { code: 'unauthorized' }],
  ] as const)('to %s with status %i and no end is given up', async (kind, status, result) => {
    const { hungUp, baseUrl } = await endless(status);
    expect(await (await connect({ baseUrl }))[kind]()).toMatchObject(result);
    await hungUp.passed();
  });

  it.each<['chat' | 'embed', Answer]>([
    ['chat', completion({ tool_calls: Array.from({ length: 51 }, () => ({ function: { name: 'dig' } })) })],
    ['embed', [200, { data: [{ embedding: Array.from({ length: 500_000 }, () => 1) }] }]],
  ])('to %s with too long a list is refused', async (kind, answer) => {
    const calls = await connect({ baseUrl: await listen(() => answer) });
    expect(await calls[kind]()).toMatchObject({ code: 'invalid_result', message: expect.stringContaining('Too big') });
  });

  it('is charged for thinking that only the total counts', async () => {
    const usage = { prompt_tokens: 20, completion_tokens: 5, total_tokens: 125 };
    const { chat, events } = await connect({ baseUrl: await listen(() => completion({ content: 'a' }, { usage })) });
    await chat();
    expect(usageIn(events)).toMatchObject({ inputTokens: 20, outputTokens: 105 });
  });
});
