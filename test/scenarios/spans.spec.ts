import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Answer, Call } from '../../src/demo/json-server.js';
import { Journal } from '../../src/platform/journal/journal.js';
import { spanTarget } from '../../src/platform/spans/span-target.js';
import { Deskhand, isReady } from '../support/command.js';
import { Gate, listen, until } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { broken, WARRANTY, whereIs, type Thread } from '../support/outside.js';
import { World } from '../support/world.js';

const CALLER = { traceId: '7d1c0e5a9b3f4c6d8e2a1b0c9d8e7f60', spanId: '1a2b3c4d5e6f7081' };
const [CLIENT, ERROR] = [3, 2];

type Pairs = { key: string; value: Record<string, unknown> }[];
interface WireSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  kind: number;
  startTimeUnixNano: string;
  endTimeUnixNano: string;
  attributes: Pairs;
  status: { code?: number };
  events: { name: string; attributes: Pairs }[];
  links: { traceId: string; spanId: string }[];
}
interface WireBody {
  resourceSpans: { resource: { attributes: Pairs }; scopeSpans: { spans: WireSpan[] }[] }[];
}
const plain = (pairs: Pairs) => Object.fromEntries(pairs.map(({ key, value }) => [key, Object.values(value)[0]]));

/** An OTLP/HTTP receiver. It can read only JSON back. */
class Collector {
  readonly calls: Call[] = [];
  url = '';
  answer: () => Answer | Promise<Answer> = () => [200];

  static async start(): Promise<Collector> {
    const collector = new Collector();
    collector.url = await listen((call) => {
      collector.calls.push(call);
      return collector.answer();
    });
    return collector;
  }

  get bytes(): Buffer {
    return Buffer.concat(this.calls.map(({ body }) => body));
  }

  get resources() {
    return this.calls.flatMap(({ body }) => (JSON.parse(body.toString()) as WireBody).resourceSpans);
  }

  /** Each with its `path`: the names of the spans from the top down to it. */
  get spans() {
    const all = this.resources.flatMap(({ scopeSpans }) => scopeSpans.flatMap(({ spans }) => spans));
    const pathOf = ({ name, parentSpanId }: WireSpan): string => {
      if (!parentSpanId) return name;
      const parent = all.find(({ spanId }) => spanId === parentSpanId);
      return `${parent ? pathOf(parent) : parentSpanId === CALLER.spanId ? 'caller' : 'missing'} > ${name}`;
    };
    return all.map((span) => ({ ...span, path: pathOf(span), attributes: plain(span.attributes) }));
  }

  named(name: string) {
    return this.spans.filter((span) => span.name === name);
  }
}

/** As in `serve`, the process has the variables that the service is given. */
async function traced(
  variables: Record<string, string> = {},
  answerAsModel: (call: Call) => Answer | Promise<Answer> = obligingModel,
) {
  const collector = await Collector.start();
  const draft = { model: 'large', baseUrl: await listen(answerAsModel), apiKey: 'test-key' };
  const world = await World.prepare({ settings: { models: { draft } } });
  const otel = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', ...variables };
  Object.assign(world.environment, otel);
  for (const [name, value] of Object.entries(otel)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  await world.open();
  return { collector, world };
}

async function askAsCaller(world: World, thread: Thread, text: string) {
  const header = `00-${CALLER.traceId}-${CALLER.spanId}-01`;
  const { body } = await world.webhook(world.event(thread, text)).set('traceparent', header).expect(202);
  return world.settled(body.ticketId);
}

/** Takes a refund from the webhook to the reply, stops the service, and gives the words that no span may hold. */
async function wholeTicket(world: World): Promise<string[]> {
  const order = world.order();
  const thread = { ...world.thread(order), subject: 'Shards everywhere' };
  const { review } = await askAsCaller(world, thread, `${broken(order)} ${WARRANTY} I live at 14 Larkspur Lane.`);
  expect(review).toMatchObject({ draftedBy: 'model' });
  expect(await world.approve(review!)).toMatchObject({ status: 'replied' });
  expect(world.booked).toEqual([`refund ${order.number} 3200`]);
  await world.service.close();
  return [
    order.number,
    thread.id,
    'Wren',
    'Halloway',
    'example.com',
    'Larkspur',
    'teapot',
    'cracked',
    'Shards',
    'test-key',
  ];
}

describe('the spans of a ticket', () => {
  it("nest graph, loop and harness in the caller's trace, and hold nothing of the customer", async () => {
    const { collector, world } = await traced();
    const secrets = await wholeTicket(world);

    const { spans } = collector;
    const run = 'caller > invoke_workflow ticket';
    const paths = spans.map(({ path }) => path);
    expect(paths).toEqual(
      expect.arrayContaining([
        `${run} > node intake/read`,
        `${run} > node resolve/refund/read-orders > execute_tool get_order`,
        `${run} > node reply/draft > invoke_agent draft > chat large`,
        `${run} > node reply/quality > invoke_agent judge > chat large`,
        `${run} > node review`,
        `${run} > node deliver/act`,
        'execute_tool refund:read_back',
        'execute_tool refund',
        'execute_tool send_reply',
        `${run} > node finish`,
      ]),
    );
    expect(paths.filter((path) => path.includes('missing'))).toEqual([]);
    expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([CALLER.traceId]));
    expect(new Set(spans.map(({ attributes }) => attributes['deskhand.run.id'])).size).toBe(1);
    expect(spans.filter(({ status }) => status.code === ERROR)).toEqual([]);
    expect(spans.filter((span) => BigInt(span.endTimeUnixNano) < BigInt(span.startTimeUnixNano))).toEqual([]);
    const outcomes = collector.named('invoke_workflow ticket').map(({ attributes }) => attributes['deskhand.outcome']);
    expect(outcomes).toEqual(['paused', 'paused', 'paused', 'completed']);

    expect(collector.named('chat large')[1]).toMatchObject({
      kind: CLIENT,
      attributes: {
        'gen_ai.operation.name': 'chat',
        'gen_ai.provider.name': 'openai',
        'gen_ai.request.model': 'large',
        'gen_ai.usage.input_tokens': 900,
        'gen_ai.usage.output_tokens': 100,
      },
    });
    expect(collector.named('invoke_agent draft')[0]!.attributes).toMatchObject({
      'gen_ai.agent.name': 'draft',
      'gen_ai.provider.name': 'openai',
      'deskhand.outcome': 'finished',
    });
    expect(plain(collector.resources[0]!.resource.attributes)).toMatchObject({ 'service.name': 'deskhand' });
    expect(secrets.filter((word) => collector.bytes.includes(word))).toEqual([]);
  });

  it('go as protobuf by default, with the standard headers and service name', async () => {
    const { collector, world } = await traced({
      OTEL_EXPORTER_OTLP_PROTOCOL: '',
      OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Bearer%20collector-key',
      OTEL_SERVICE_NAME: 'support-eu',
    });
    const secrets = await wholeTicket(world);

    const { url, headers } = collector.calls[0]!;
    expect(url.pathname).toBe('/v1/traces');
    expect(headers).toMatchObject({ 'content-type': 'application/x-protobuf', authorization: 'Bearer collector-key' });
    const wanted = [Buffer.from(CALLER.traceId, 'hex'), 'support-eu', 'chat large', 'execute_tool send_reply'];
    expect(wanted.filter((part) => !collector.bytes.includes(part))).toEqual([]);
    expect(secrets.filter((word) => collector.bytes.includes(word))).toEqual([]);
  });

  it('link to a caller whose trace is not theirs, and keep parallel branches apart', async () => {
    const { collector, world } = await traced();
    const [order, other] = [world.order(), world.order()];
    await askAsCaller(world, world.thread(other), whereIs(other));
    const text = `${broken(order)} Also, what is your return policy?`;
    const { traceId } = await askAsCaller(world, world.thread(order), text);
    await world.service.close();

    const spans = collector.spans.filter((span) => span.traceId === traceId);
    expect(traceId).not.toBe(CALLER.traceId);
    expect(spans.filter(({ parentSpanId }) => !parentSpanId)).toMatchObject([
      { name: 'invoke_workflow ticket', links: [CALLER] },
    ]);
    const parentsOf = (name: string) =>
      spans.filter((span) => span.name === name).map(({ path }) => path.split(' > ')[1]);
    expect(parentsOf('execute_tool get_order')).toEqual(['node resolve/refund/read-orders']);
    expect(parentsOf('node resolve/faq/quote')).toEqual(['node resolve/faq/quote']);
    expect(new Set(parentsOf('execute_tool search_articles'))).toEqual(new Set(['node intake/triage']));
  });

  it("show a failure by its code, without the other side's words", async () => {
    const { collector, world } = await traced({}, () => [400, { error: { message: 'Wren Halloway is not welcome' } }]);
    const retried = () => world.logLines.some((line) => line.includes('node.retrying'));
    world.onShop = (_, answer) => (retried() ? answer() : [503, { message: 'Wren Halloway broke it' }]);
    await world.waitingRefund();
    await world.service.close();

    const failed = collector.spans
      .filter(({ status }) => status.code === ERROR)
      .map(({ name, attributes }) => [name, attributes['error.type'], attributes['deskhand.outcome']]);
    expect(failed).toEqual([
      ['execute_tool find_orders', 'unavailable', 'error'],
      ['node intake/triage', 'lookup_failed', 'retry'],
      ['chat large', 'bad_request', 'error'],
      ['invoke_agent triage', 'model_error', 'model_error'],
    ]);
    expect(collector.bytes.includes('Halloway')).toBe(false);
  });

  it('are ended when their run is cancelled', async () => {
    const model = new Gate();
    const { collector, world } = await traced({}, (call) => model.passed().then(() => obligingModel(call)));
    const order = world.order();
    const thread = world.thread(order);
    await world.write(thread, broken(order));
    await model.reached();
    await world.close(thread);
    await world.service.close();

    const outcomeOf = (name: string) => collector.named(name).map(({ attributes }) => attributes['deskhand.outcome']);
    expect(outcomeOf('invoke_workflow ticket')).toEqual(['interrupted']);
    expect(outcomeOf('node intake/triage')).toEqual(['abandoned']);
    expect(outcomeOf('chat large')).toEqual(['cancelled']);
    expect(collector.spans.filter(({ path, status }) => path.includes('missing') || status.code === ERROR)).toEqual([]);
  });

  it('take only the listed figures of an event, and keep two stints on one run apart', async () => {
    const { collector, world } = await traced();
    const stint = (workflow: string) => {
      const origin = { traceId: CALLER.traceId, runId: 'run', run: { workflow, release: 'r' } };
      const { record } = world.service.app.get(Journal).batch(origin);
      return (name: string, data = {}) => record({ layer: 'graph', name, data, payload: { key: 'k', body: 'Wren' } });
    };
    const [first, second] = [stint('first'), stint('second')];
    for (const record of [first, second]) {
      record('run.taken');
      record('node.started', { node: 'a' });
      record('loop.resumed', { node: 'a', loop: 'search' });
      record('loop.runaway', { node: 'a', sign: 'idle', detail: 'Wren' });
    }
    first('run.left');
    const said = { target: 'ask_Wren', cause: 'Wren', by: 'Wren', principal: 'Wren', unheardOf: 'Wren' };
    first('tool.called', { node: 'a', error: 'unknown_tool', ms: 40, ...said });
    second('run.left');
    await world.service.close();

    const [call] = collector.named('execute_tool unknown');
    expect(call!.path).toBe('invoke_workflow first > node a > invoke_agent search > execute_tool unknown');
    expect(BigInt(call!.endTimeUnixNano) - BigInt(call!.startTimeUnixNano)).toBe(40_000_000n);
    const signs = collector
      .named('invoke_agent search')
      .flatMap(({ events }) => events.map((each) => plain(each.attributes)));
    expect(signs).toEqual([{ 'deskhand.loop.sign': 'idle' }, { 'deskhand.loop.sign': 'idle' }]);
    expect(collector.spans).toHaveLength(7);
    expect(collector.bytes.includes('Wren')).toBe(false);
  });
});

describe('a collector in trouble', () => {
  it('holds up no ticket while it hangs, and what does not fit in the queue is dropped', async () => {
    const { collector, world } = await traced({
      OTEL_BSP_MAX_QUEUE_SIZE: '4',
      OTEL_BSP_MAX_EXPORT_BATCH_SIZE: '4',
      OTEL_BSP_EXPORT_TIMEOUT: '600000',
      OTEL_EXPORTER_OTLP_TIMEOUT: '600000',
    });
    collector.answer = () => new Promise(() => {});
    await wholeTicket(world);
    expect(collector.spans).toHaveLength(8);
    expect(world.logLines.join()).toContain('did not take the last spans');
  });

  it('is told of once when it refuses spans, and again when it takes them', async () => {
    const { collector, world } = await traced({ OTEL_BSP_MAX_EXPORT_BATCH_SIZE: '2' });
    collector.answer = () => (collector.calls.length <= 3 ? [401] : [200]);
    await wholeTicket(world);
    const told = world.logLines.map((line) => JSON.parse(line).msg).filter((message) => message.startsWith('Spans'));
    expect(told).toEqual(['Spans are being dropped: the export failed (401)', 'Spans reach the collector again']);
  });
});

describe('deskhand serve', () => {
  /** Has the process say, as it ends, whether it loaded the SDK. */
  const TELL = `--import=data:text/javascript,${encodeURIComponent(`
    import { createRequire } from 'node:module';
    const { cache } = createRequire(process.execPath);
    process.on('exit', () => console.error('SDK loaded:', Object.keys(cache).some((file) => file.includes('sdk-trace'))));
  `)}`;

  async function servedTicket(variables: Record<string, string>) {
    const world = await World.prepare();
    const service = await Deskhand.serve({ ...world.environment, NODE_OPTIONS: TELL, ...variables });
    onTestFinished(() => service.signal('SIGKILL'));
    world.url = service.url;
    await until(() => isReady(service.url));
    await world.waitingRefund();
    return service;
  }

  it('does not load the SDK without an endpoint', async () => {
    const service = await servedTicket({});
    expect(await service.end()).toBe(0);
    expect(service.errors).toContain('SDK loaded: false');
  });

  it('sends its spans at SIGTERM, and ends though the collector never answers', async () => {
    const collector = await Collector.start();
    collector.answer = () => new Promise(() => {});
    const service = await servedTicket({
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.url}/own/path`,
      OTEL_EXPORTER_OTLP_TIMEOUT: '600000',
      OTEL_BSP_SCHEDULE_DELAY: '600000',
    });
    expect(collector.calls).toEqual([]);
    expect(await service.end()).toBe(0);
    expect(collector.calls.map(({ url }) => url.pathname)).toEqual(['/own/path']);
    expect(collector.bytes.includes('node review')).toBe(true);
    expect(service.output).toContain('did not take the last spans');
    expect(service.errors).toContain('SDK loaded: true');
  });
});

describe('the variables', () => {
  const ON = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector.invalid:4318/otlp/' };

  it.each([
    {},
    { OTEL_EXPORTER_OTLP_ENDPOINT: ' ', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
    { ...ON, OTEL_SDK_DISABLED: 'TRUE', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
    { ...ON, OTEL_TRACES_EXPORTER: 'none' },
  ])('leave spans off: %o', (environment) => expect(spanTarget(environment)).toBeUndefined());

  it('for traces win over the general ones', () => {
    expect(spanTarget(ON)).toEqual({ url: 'http://collector.invalid:4318/otlp/v1/traces', protocol: 'http/protobuf' });
    const own = {
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'https://traces.invalid/in',
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
    };
    expect(spanTarget({ ...ON, ...own })).toEqual({ url: 'https://traces.invalid/in', protocol: 'http/json' });
  });

  it.each([
    [{ OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, /"grpc", which Deskhand does not support\. Use http\/protobuf/],
    [{ OTEL_TRACES_EXPORTER: 'zipkin' }, /must be otlp or none/],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: 'me:hunter2@collector.invalid' }, /^(?!.*hunter2).* must be an http or https URL/],
  ])('are refused with a remedy: %o', (environment, message) => {
    expect(() => spanTarget({ ...ON, ...environment })).toThrow(message);
  });
});
