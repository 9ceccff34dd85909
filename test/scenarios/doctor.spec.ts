import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { START_UP } from '../../src/cli/doctor.js';
import type { Answer, Call } from '../../src/demo/json-server.js';
import type { Line } from '../../src/connectors/shops/shop.js';
import type { SampleCatalogue } from '../../src/demo/sample-catalogue.js';
import { daysAgo } from '../../src/demo/sample-shop.js';
import type { SampleOrder } from '../../src/demo/sample-shop.js';
import { databaseSection } from '../../src/features/doctor/database.js';
import { modelSections } from '../../src/features/doctor/models.js';
import { orderSection } from '../../src/features/doctor/order.js';
import type { Section } from '../../src/features/doctor/section.js';
import { SettingsParts } from '../../src/features/doctor/settings.js';
import { EmbeddedPostgres, freePort } from '../../src/platform/database/embedded-postgres.js';
import { FakeProvider } from '../fakes/fake-providers.js';
import { Deskhand } from '../support/command.js';
import { EmbeddingModel } from '../support/embedding-model.js';
import { freshDatabase, Gate, listen, tempDir } from '../support/fixtures.js';
import { Outside } from '../support/outside.js';
import type { Intercept } from '../support/outside.js';
import { query, urlOf } from '../support/postgres.js';
import { calling, saying, ScriptedModel } from '../support/scripted-model.js';
import { World } from '../support/world.js';

/** Each finding that is not `ok` or `skipped`, as `status: finding → remedy`. */
const problemsIn = ({ checks }: Section) =>
  checks.flatMap((each) => ('remedy' in each ? [`${each.status}: ${each.finding} → ${each.remedy}`] : []));
const textOf = ({ checks }: Section) => checks.map(({ finding }) => finding).join('\n');
const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

const READING = { english: null, intents: ['faq'], confidence: 1 };

async function doctor(environment: Record<string, string>) {
  const { code, output, errors } = await Deskhand.run(['doctor', '--json'], environment);
  const { sections } = JSON.parse(output) as { sections: Section[] };
  const problems = Object.fromEntries(sections.map((each) => [each.id, problemsIn(each)]));
  return { code, printed: output + errors, problems };
}

describe('deskhand doctor', () => {
  it('passes a sound set-up, tries each model, and writes nothing', async () => {
    const [small, large] = [await ScriptedModel.start(), await ScriptedModel.start()];
    const embedding = await EmbeddingModel.start();
    small.on('doctor', saying(READING)).on('tools', calling(['search', { query: 'delivery' }]), saying('Done.'));
    large.on('doctor', saying(READING));
    const world = await World.prepare({
      settings: {
        models: { triage: small.settings.triage, draft: large.settings.draft, embedding: embedding.settings },
      },
      config: { 'prompts/judge.md': 'Judge the draft.' },
    });
    const methods = new Set<string>();
    world.onShop = world.onHelpdesk = ({ method }, answer) => (
      methods.add(method),
      method === 'HEAD' ? [405] : answer()
    );
    const { number } = world.order();
    const before = await world.dump();

    const { code, output, errors } = await Deskhand.run(['doctor', '--order', `#${number}`], world.environment);
    expect([code, errors]).toEqual([0, '']);
    expect(output).toMatch(/with your prompts\/judge\.md[^]*up to date[^]*Model draft \(large\)\n {2}✓[^]*\d articles/);
    expect(output).toMatch(/\$41\.00 paid[^]*actions is not tried[^]*No failures, no warnings/);
    expect([small.requests.length, large.requests.length, embedding.texts.length]).toEqual([3, 1, 1]);
    expect([await world.dump(), [...methods].toSorted()]).toEqual([before, ['GET', 'HEAD']]);
  });

  it('reports every fault at once, each with its remedy, and prints no secret', async () => {
    const refusing = await listen(({ headers }) => [401, { error: { message: `Bad key ${headers.authorization}` } }]);
    const help = tempDir({
      'good.md': 'Returns are free.',
      'bad\u001b[2J.md': Buffer.from([0xff]),
      'blank.md': '',
      'terms.pdf': '',
    });
    const world = await World.prepare({
      settings: {
        shop: { token: 'hush-shop' },
        knowledge: { dir: help },
        models: {
          triage: { model: 'small' },
          draft: { model: 'large', baseUrl: refusing, apiKey: 'hush-model' },
          embedding: { model: 'vectors', baseUrl: refusing, apiKey: '${VECTOR_KEY}' },
        },
        helpdesks: { second: { kind: 'generic', 'secret:hush-desk': null } },
      },
      config: { 'workflows/deliver.yaml': 'start: send\nnodes: { send: { kind: sned } }' },
    });
    world.onHelpdesk = () => [503];
    const database = Object.assign(new URL(world.environment.DATABASE_URL!), { password: 'hush-database' });

    const { code, printed, problems } = await doctor({ ...world.environment, DATABASE_URL: database.href, PORT: 'x' });
    expect(code).toBe(1);
    expect(problems).toMatchObject({
      settings: expect.arrayContaining(matching(/VECTOR_KEY is not set/, /second\.replyUrl/, /unknown key/, /PORT/)),
      configDir: matching(/^failure: .*deliver\.yaml:2: there is no node kind sned/),
      database: matching(/^failure: .*password.* → .*DATABASE_URL/),
      'models.triage': matching(/^failure: .*needs a key.*OPENAI_API_KEY/),
      'models.draft': matching(/^failure: .*401.* → .*models\.draft\.apiKey/),
      'helpdesks.main': matching(/^failure: .*503.* → .*helpdesks\.main\.replyUrl/),
      shop: matching(/^failure: .*401.* → Check shop\.token/),
      knowledge: matching(/^failure: .*bad \[2J\.md as UTF-8/, /^warning: .*blank\.md/, /^warning: .*terms\.pdf/),
    });
    expect(printed).not.toMatch(/hush|u001b/);
  });

  it('runs its checks side by side, and gives up on those that hang', async () => {
    const [both, never] = [new Gate(), new Gate()];
    const hang = () => never.passed().then((): Answer => [200]);
    const models = { draft: { model: 'large', baseUrl: await listen(hang), apiKey: 'key' } };
    const world = await World.prepare({ settings: { models, harness: { toolTimeout: '2s', modelTimeout: '200ms' } } });
    world.onHelpdesk = () => both.passed().then(() => [200]);
    world.onShop = () => (both.open(), hang());
    expect((await doctor(world.environment)).problems).toMatchObject({
      'helpdesks.main': [],
      'models.draft': matching(/^failure: No answer.*harness\.modelTimeout/),
      shop: matching(/^failure: No answer.*shop\.url/),
    });
  });

  it('names a file of configDir that would be passed over', async () => {
    const config = { 'prompts/judge.md': 'Judge the draft.', 'policy.yml': '', 'en.yaml': '' };
    const world = await World.prepare({ config });
    expect((await doctor(world.environment)).problems.configDir).toEqual(
      matching(/^warning: .*policy\.yml would not be read/, /^warning: .*en\.yaml would not be read: move it/),
    );
  });

  it('with no settings file and no data directory, says so and creates neither', async () => {
    const dir = tempDir();
    const { code, output } = await Deskhand.run(['doctor'], { DESKHAND_DATA_DIR: 'data' }, dir);
    expect(output).toMatch(/✗ There is no deskhand\.yaml\.\n +→ Run "deskhand init"[^]*will create one[^]*programs/);
    expect([code, fs.readdirSync(dir)]).toEqual([1, []]);
  });
});

describe('a model', () => {
  const [answer, search] = [{ json: READING }, { tool: 'search', args: '{"query": "delivery"}' }];

  it.each([
    ['gemini', { provider: 'gemini' }, [answer, search, search], []],
    ['anthropic', { provider: 'anthropic' }, [answer, search, search], []],
    ['vllm', {}, [answer, search, search], []],
    ['anthropic', {}, [], [/^failure: The model answered 400.*spoken to as openai/]],
    ['anthropic', { provider: 'azure' }, [answer], [/^failure: When it is given tools, the model answered 400/]],
    [
      'anthropic',
      { provider: 'azure', extraBody: { tool_choice: null } },
      [answer, search],
      [/a tool's result, .*400/],
    ],
    ['openai', {}, [{ json: { ...READING, confidence: 9 } }, answer], [/^warning: .*JSON/, /^warning: .*not call/]],
  ] as const)('at %s with %j is tried with a schema and a tool', async (provider, setting, script, problems) => {
    const { url } = await FakeProvider.start(provider, ...script);
    const models = { draft: { model: 'large', baseUrl: url, apiKey: 'key', ...setting } };
    const DESKHAND_CONFIG = path.join(tempDir({ 'deskhand.yaml': JSON.stringify({ models }) }), 'deskhand.yaml');
    const [found] = await Promise.all(modelSections(new SettingsParts({ DESKHAND_CONFIG }, START_UP)));
    expect(problemsIn(found!)).toEqual(matching(...problems));
    expect(textOf(found!).includes('It calls a tool')).toBe(problems.length === 0);
  });
});

describe('the database', () => {
  const check = (url: string) => databaseSection({ DATABASE_URL: url });

  it('is left empty when it is empty', async () => {
    const url = await freshDatabase('template0');
    const found = await check(url);
    expect([problemsIn(found), textOf(found)]).toEqual([[], expect.stringContaining('will create them')]);
    expect(await query(url, "select from pg_tables where schemaname in ('public', 'bullmq')")).toEqual([]);
  });

  it.each([
    ["delete from migrations where name like 'Knowledge%'", /^warning: It lacks 1 migration: Knowledge/],
    ["insert into migrations (timestamp, name) values (1, 'Later1')", /^failure: .*newer Deskhand.*Later1/],
    ['alter database NAME set default_transaction_read_only = on', /^failure: .*read-only/],
  ])('after %s', async (statement, problem) => {
    const url = await freshDatabase();
    await query(url, statement.replace('NAME', new URL(url).pathname.slice(1)));
    expect(problemsIn(await check(url))).toEqual(matching(problem));
  });

  it('must be in UTF8', async () => {
    const url = await freshDatabase("template0 encoding 'LATIN1'");
    expect(problemsIn(await check(url))).toEqual(matching(/^failure: .*LATIN1/));
  });

  it('names the rights that its user lacks', async () => {
    const [empty, migrated] = [await freshDatabase('template0'), await freshDatabase()];
    const username = `guest_${randomUUID().slice(0, 8)}`;
    await query(empty, `create role ${username} login password 'guest'; revoke create on schema public from public`);
    const asGuest = async (url: string) =>
      problemsIn(await check(Object.assign(new URL(url), { username, password: 'guest' }).href));

    expect(await asGuest(migrated)).toEqual(
      matching(/GRANT CREATE ON DATABASE/, /rights to the tables accounts.*owner, deskhand/),
    );
    const problems = await asGuest(empty);
    expect(problems).toEqual(matching(/GRANT CREATE ON DATABASE/, /GRANT USAGE, CREATE ON SCHEMA public/));
    for (const problem of problems) await query(empty, problem.split(' → ')[1]!);
    expect(await asGuest(empty)).toEqual([]);
  });

  it('says why it cannot connect, and quotes no part of DATABASE_URL', async () => {
    const closed = `127.0.0.1:${await freePort(0)}`;
    const urls = [
      `postgres://me:hush@${closed}/db`,
      `postgres://me:hush/hush@${closed}/db`,
      'password=hush',
      urlOf(inject('postgresUrl'), 'hush'),
    ];
    const problems = (await Promise.all(urls.map(check))).flatMap(problemsIn);
    expect(problems).toEqual(matching(/ECONNREFUSED/, /percent-encoded/, /read as a URL/, /no database of the name/));
    expect(problems.join()).not.toContain('hush');
  });

  it("of Deskhand's own is inspected while it runs, and not started when it does not", async () => {
    const dir = tempDir();
    const server = await EmbeddedPostgres.open(dir);
    onTestFinished(() => server.close());
    expect(textOf(await databaseSection({ DESKHAND_DATA_DIR: dir }))).toMatch(/is running[^]*no tables/);
    await server.close();
    const files = () => fs.readdirSync(dir, { recursive: true });
    const before = files();
    expect(textOf(await databaseSection({ DESKHAND_DATA_DIR: dir }))).toContain('is stopped');
    expect(files()).toEqual(before);

    fs.writeFileSync(path.join(dir, 'postgres', 'PG_VERSION'), '8');
    expect(problemsIn(await databaseSection({ DESKHAND_DATA_DIR: dir }))).toEqual(matching(/programs of PostgreSQL 8/));
  });

  it('needs a folder that can be made', async () => {
    const found = await databaseSection({ DESKHAND_DATA_DIR: path.join(tempDir({ file: '' }), 'file', 'data') });
    expect(problemsIn(found)).toContainEqual(expect.stringMatching(/^failure: .*not a folder/));
  });
});

describe('--order', () => {
  /** Holds the shop against order K-5001, whose customer has a second order, beside a stranger's. */
  async function hold(arrange: (outside: Outside, order: SampleOrder) => unknown, number = 'K-5001') {
    const outside = new Outside();
    const settings = await outside.connect(listen);
    const customer = { id: 'c1', email: 'ana@example.com', phone: '+44 20 7946 0001' };
    const order = outside.order({ customer, shippingPaid: 400 });
    outside.order({ customer, placedAt: daysAgo(9) });
    outside.order();
    arrange(outside, order);
    Object.assign(settings.shop, { catalogue: outside.shop.products.size > 0 });
    const dir = tempDir({ 'deskhand.yaml': JSON.stringify(settings) });
    const found = await orderSection(
      new SettingsParts({ DESKHAND_CONFIG: path.join(dir, 'deskhand.yaml') }, START_UP),
      number,
    );
    expect(JSON.stringify(found)).not.toMatch(new RegExp(`ana@|7946|${outside.shop.token}`, 'i'));
    return problemsIn(found);
  }

  it('passes a shop that keeps the contract', async () => {
    const refund = { type: 'refund', amount: 900, lines: [{ id: 'line-2', quantity: 1 }] };
    expect(await hold(({ shop }, order) => shop.record(order, refund), 'k-5001')).toEqual([]);
  });

  it('passes an order that has had the actions which pay in other ways', async () => {
    const arrange = ({ shop }: Outside, order: SampleOrder) => {
      shop.record(order, { type: 'remove_lines', amount: 900, lines: [{ id: 'line-2', quantity: 1 }] });
      shop.record(order, { type: 'change_variant', amount: 200, lines: [{ id: 'line-1', quantity: 1 }] });
      shop.record(order, { type: 'store_credit', amount: 3000, lines: [{ id: 'line-1', quantity: 1 }] });
    };
    expect(await hold(arrange)).toEqual([]);
  });

  it.each<[string, (products: SampleCatalogue, line: Line) => unknown, RegExp[]]>([
    ['is sound', () => {}, []],
    ['no line points to', (_, line) => delete line.variantId, [/^warning: No line has a productId/]],
    ['lacks the product', (products) => products.delete('mug'), [/^warning: .*no product mug/]],
    ['lacks the variant', (products) => products.get('mug')!.variants.shift(), [/^warning: .*variant mug-white/]],
    ['lacks a price', (products) => delete products.variant('mug-black')!.price, [/^warning: .*no price in USD/]],
  ])('follows a line into a catalogue that %s', async (_, spoil, problems) => {
    const arrange = (outside: Outside, { lines: [line] }: SampleOrder) => {
      outside.offerEverything();
      spoil(outside.shop.products, Object.assign(line!, { productId: 'mug', variantId: 'mug-white' }));
    };
    expect(await hold(arrange)).toEqual(matching(...problems));
  });

  it('says so when there is no such order', async () => {
    expect(await hold(() => {}, 'K-1')).toEqual(matching(/^failure: .*no order with the number K-1/));
  });

  const asked = (call: Call, key: string) => call.url.searchParams.get(key);
  const isById = (call: Call) => /^\/orders\/[^/]+$/.test(call.url.pathname);
  const changed = (answer: Answer, change: (body: { orders: unknown[] }) => object): Answer =>
    answer[0] === 200 ? [200, change(answer[1] as { orders: unknown[] })] : answer;
  const searching =
    (key: string, matches: (order: SampleOrder, value: string) => boolean) =>
    ({ shop }: Outside): Intercept =>
    (call, answer) => {
      const value = asked(call, key);
      const orders = [...shop.orders.values()].filter((order) => value !== null && matches(order, value));
      return value === null ? answer() : changed(answer(), () => ({ orders }));
    };

  it.each<[string, (outside: Outside) => Intercept, RegExp]>([
    [
      'minds letter case',
      searching('number', (order, value) => order.number === value),
      /^failure: .*find it as k-5001/,
    ],
    ['wants a #', searching('number', (order, value) => `#${order.number}` === value), /^failure: .*find it as K-5001/],
    [
      'matches a part of a number',
      searching('number', (order, value) => order.number.includes(value.toUpperCase())),
      /^failure: .*K-500 gives/,
    ],
    ['ignores a filter', searching('phone', () => true), /^failure: The search by phone ignores its filter/],
    ['lacks a search', searching('trackingNumber', () => false), /^failure: .*trackingNumber does not find/],
    [
      'minds the case of an address',
      searching('email', (order, value) => order.customer.email === value),
      /^warning: .*letter case/,
    ],
    [
      'gives the oldest first',
      () => (call, answer) =>
        asked(call, 'email') ? changed(answer(), ({ orders }) => ({ orders: orders.toReversed() })) : answer(),
      /^warning: .*not newest first/,
    ],
    [
      'answers 404 to a search that finds nothing',
      () => (call, answer) => (asked(call, 'number')?.length === 12 ? [404] : answer()),
      /^failure: .*unknown number fails.*404.*"orders": \[\]/,
    ],
    [
      'answers 500 for an unknown id',
      () => (_, answer) => (answer()[0] === 404 ? [500] : answer()),
      /^failure: .*unknown id.*500.*with 404/,
    ],
    [
      'does not know its own ids',
      () => (call, answer) => (isById(call) && answer()[0] === 200 ? [404] : answer()),
      /^failure: .*not found by the id/,
    ],
    [
      'has two accounts of an order',
      () => (call, answer) =>
        isById(call) ? changed(answer(), (order) => ({ ...order, status: 'shipped' })) : answer(),
      /^warning: .*differs from the search's in status/,
    ],
    [
      'takes a call with no token',
      ({ shop }) =>
        (call) =>
          shop.handle({ ...call, headers: { authorization: `Bearer ${shop.token}`, ...call.headers } }),
      /^failure: A caller with no token is let in/,
    ],
  ])('finds out a shop that %s', async (_, fault, problem) => {
    expect(await hold((outside) => (outside.onShop = fault(outside)))).toEqual(matching(problem));
  });

  it('finds out an endpoint that checks no token', async () => {
    const open: Intercept = ({ url }, answer) =>
      url.pathname.endsWith('/shipments') ? [200, { shipments: [] }] : answer();
    expect(await hold((outside) => (outside.onShop = open))).toEqual(
      matching(/^failure: .*a wrong token is let in at GET \/orders\/\{id\}\/shipments\./, /no token/),
    );
  });

  it.each<[(order: SampleOrder) => unknown, RegExp]>([
    [(order) => (order.lines[1]!.paid = 9.5), /^failure: .*orders\.0\.lines\.1\.paid.*minor unit/],
    [(order) => Object.assign(order.shipments[0]!, { status: 'lost' }), /^failure: .*shipments\.0\.status/],
    [(order) => (order.paid = 45), /^failure: .*add up to \$45\.00, but paid is \$0\.45.*minor unit/],
    [(order) => (order.paid = 4000), /^warning: .*add up to \$45\.00, but paid is \$40\.00/],
    [(order) => (order.refunded = 4501), /^failure: refunded \(\$45\.01\) is more than paid/],
    [(order) => (order.refunded = 900), /^warning: refunded is \$9\.00, but .* actions come to \$0\.00/],
    [(order) => (order.lines[0]!.refundedQuantity = 2), /^failure: lines\.0\.refundedQuantity/],
    [(order) => (order.deliveredAt = undefined), /^failure: It is delivered, but has no deliveredAt/],
    [(order) => (order.deliveredAt = '1970-01-01T00:00:00Z'), /^failure: deliveredAt is before placedAt/],
    [(order) => (order.placedAt = order.placedAt.slice(0, 19)), /^warning: .*no time zone in placedAt/],
    [
      (order) => order.lines.forEach((line) => (line.id = 'x\u001b[2J\ny')),
      /^failure: Several lines have the id x \[2J y/,
    ],
    [(order) => (order.shipments[0]!.lineIds = ['sku-9']), /^failure: shipments\.0\.lineIds names sku-9/],
    [
      (order) => order.shipments[0]!.events.push({ at: daysAgo(4), description: 'Sent' }),
      /^failure: .*not oldest first/,
    ],
    [(order) => (order.customer = { id: '' }), /^failure: .*can belong to no requester/],
  ])('names the value that is wrong: %$', async (spoil, problem) => {
    expect((await hold((_, order) => spoil(order)))[0]).toMatch(problem);
  });
});
