import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { Rehearsals } from '../../src/graph/rehearsals.js';
import { newKey, readKey } from '../../src/graph/release-signature.js';
import { Publisher } from '../../src/graph/release/publisher.js';
import { Rollout } from '../../src/graph/release/rollout.js';
import { RunHistory } from '../../src/graph/run-history.js';
import { Pauses } from '../../src/harness/ledger/pauses.js';
import { builtInFiles } from '../../src/workflow/config-dir/release-files.js';
import { until } from '../support/fixtures.js';
import { broken, whereIs } from '../support/outside.js';
import { World } from '../support/world.js';
import type { WorldOptions } from '../support/world.js';

const BUILT_IN = builtInFiles();
const MCP_SERVER = [process.execPath, path.resolve('test/fakes/fake-mcp-server.js')];

const withRules = (...rules: string[]) => ({
  'policy.yaml': BUILT_IN['policy.yaml']!.replace('\nrules:\n', `\nrules:\n${rules.map((r) => `  - ${r}\n`).join('')}`),
});
const grantRule = (args: string, id = 'own', when = "problem == 'damaged'") =>
  `{ id: ${id}, when: "${when}", tool: ${id === 'own' ? 'grant' : id}, arguments: ${args}, say: expedite }`;
const withStep = (graph: string, step: string) => ({
  [`workflows/${graph}.yaml`]: `${BUILT_IN[`workflows/${graph}.yaml`]!.replace('start: read-orders', 'start: own')}
  own: { ${step}, next: read-orders }\n`,
});

async function prepare(options: WorldOptions, plugin = '') {
  const world = await World.prepare(options);
  const file = world.environment.DESKHAND_CONFIG!;
  const beside = (name: string) => path.join(path.dirname(file), name);
  if (plugin) {
    const head = "import fs from 'node:fs';\nexport default { apiVersion: 1, setUp({ addTool, addNode, z, done }) {";
    const note = `const note = (each) => fs.appendFileSync(${JSON.stringify(beside('calls'))}, JSON.stringify(each) + '\\n');`;
    fs.writeFileSync(beside('own.mjs'), `${head}\n${note}\n${plugin} } };`);
    fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), plugins: ['./own.mjs'] }));
  }
  await world.open();
  const lines = () => (fs.existsSync(beside('calls')) ? fs.readFileSync(beside('calls'), 'utf8').split('\n') : []);
  const calls = () => lines().flatMap((line) => (line ? [JSON.parse(line)] : []));
  const propose = (order = world.order()) => world.review(world.thread(order), broken(order));
  return { world, calls, propose };
}

it("a plug-in's write waits for approval and the switch, runs once, and is sent exactly what was approved", async () => {
  const { world, calls, propose } = await prepare(
    {
      config: withRules(
        grantRule('{ member: requester.email, points: 5 }'),
        grantRule('{ amount: 5 }', 'bonus', 'wants.tracking'),
      ),
    },
    `let sent = 0;
    addTool({ name: 'grant', description: '-', input: { member: z.string(), points: z.int() }, output: z.null(),
      run(args) { note(args); if (sent++) throw new Error('no answer'); return { outcome: 'done', result: null }; } });
    addTool({ name: 'bonus', description: '-', input: { amount: z.int().transform((n) => n * 100) }, output: z.null(),
      run: (args) => (note(args), { outcome: 'done', result: null }) });`,
  );
  const order = world.order();
  const [review, twin] = [await propose(order), await propose(order)];
  const pauses = world.service.app.get(Pauses);
  await pauses.pause('actions', 'test');
  for (const each of [review, twin]) {
    await world.decide(each).expect(200);
    await until(async () => (await world.ticket(each.ticketId)).ledger[0]?.code === 'paused');
  }
  expect(calls()).toEqual([]);
  await pauses.unpause('actions', 'test');
  const both = [await world.settled(review.ticketId), await world.settled(twin.ticketId)];
  expect(both.map((each) => each.review?.handoff ?? each.status).toSorted()).toEqual(['already_done', 'replied']);
  expect(calls()).toEqual([{ member: order.customer.email, points: 5 }]);

  const other = world.order();
  expect(await world.approve(await propose(other))).toMatchObject({ reason: 'action_in_doubt' });
  expect(await propose(other)).toMatchObject({ actions: [], handoff: 'action_in_doubt' });
  expect(calls()).toHaveLength(2);

  const { text: audit } = await world.get('/v1/audit.csv');
  expect.soft(audit).not.toContain(order.customer.email);
  expect(audit).toContain('""points"":5');

  const changing = await world.review(world.thread(order), whereIs(order));
  const ticket = await world.approve(changing);
  expect.soft(calls().slice(2)).toEqual([]);
  expect(ticket).toMatchObject({ reason: 'tool_not_usable', summary: expect.stringContaining('amount') });
});

it("a fallback's answer to a plug-in's node reaches the reviewer, though the node ignores its mark", async () => {
  const { world, propose } = await prepare(
    {
      config: {
        ...withStep('refund', 'kind: is-regular'),
        ...withStep('logistics', 'kind: is-regular, writes: { regular: too, degraded_is_regular: degradedToo }'),
      },
    },
    `const read = { description: '-', effect: 'read', input: {}, output: z.int() };
    let asked = 0;
    addTool({ ...read, name: 'old_tier', run: () => 1 });
    addTool({ ...read, name: 'tier', fallback: { tool: 'old_tier' }, run: () => (asked++ ? 'gold' : 2) });
    addNode({ name: 'is-regular', reads: {}, writes: { regular: z.boolean() },
      run: async (_, { callTool }) => done({ regular: (await callTool('tier', {})).data > 0 }) });`,
  );
  expect(await propose()).toMatchObject({ degraded: [], warnings: [] });
  const review = await propose();
  expect(review).toMatchObject({
    degraded: [{ fact: 'the step is-regular', tool: 'tier', standIn: 'old_tier' }],
    warnings: [expect.stringContaining('old_tier answered instead')],
  });
  const { app } = world.service;
  const [run] = await app.get(RunHistory).runsOf(review.ticketId);
  expect(await app.get(Rehearsals).compare(run!.id)).toMatchObject({ same: true });
});

it("a fallback's answer reaches the reviewer though the node then fails, where its failure edge goes on", async () => {
  const { propose } = await prepare(
    { config: withStep('refund', 'kind: is-regular, onFailure: read-orders') },
    `const read = { description: '-', effect: 'read', input: {}, output: z.int() };
    addTool({ ...read, name: 'old_tier', run: () => 1 });
    addTool({ ...read, name: 'tier', fallback: { tool: 'old_tier' }, run: () => 'gold' });
    addNode({ name: 'is-regular', reads: {}, writes: {}, async run(_, { callTool }) {
      await callTool('tier', {});
      return { kind: 'failure', code: 'no_tier', message: 'No tier.', transient: false };
    } });`,
  );
  expect((await propose()).degraded).toMatchObject([{ fact: 'the step is-regular', standIn: 'old_tier' }]);
});

it('an MCP write is published with no restart, and a review runs the declaration of its own release', async () => {
  const { pem, publicKey } = newKey();
  const { world, calls, propose } = await prepare({ settings: { releases: { publicKeys: [publicKey] } } });
  const { app } = world.service;
  const publish = async (options: object, rule = grantRule('{ member: order.number, points: 5, how: null }')) => {
    const tools = JSON.stringify({ kind: 'mcp', command: MCP_SERVER, tools: { grant: options } });
    const before = JSON.stringify(app.get(Rollout).inForce);
    const files = { ...BUILT_IN, ...withRules(rule), 'tools/loyalty.yaml': tools };
    await app.get(Publisher).publish(files, readKey(pem, 'the key'), { as: 'current' }, 'test');
    await until(() => JSON.stringify(app.get(Rollout).inForce) !== before);
  };
  await expect(publish({ effect: 'read' })).rejects.toThrow('grant is a read tool');
  await publish({ keyArgument: 'requestId' });
  expect(calls()).toEqual([]);
  const early = await propose();

  await publish({}, grantRule(`{ member: order.number, points: 7, how: "'die'" }`));
  const late = await propose();
  expect(await world.approve(early)).toMatchObject({ status: 'replied' });
  expect(await world.approve(late)).toMatchObject({ reason: 'action_in_doubt' });
  expect(calls().flatMap(({ args }) => args ?? [])).toEqual([
    { member: early.actions[0]!.orderNumber, points: 5, requestId: `${early.id}-0` },
    { member: late.actions[0]!.orderNumber, points: 7, how: 'die' },
  ]);
});

it('a trial and a replay start no script, not even one that only reads', async () => {
  const command = ['sh', '-c', 'echo 1 >> calls; echo {}'];
  const { world, calls, propose } = await prepare({
    config: {
      ...withStep('refund', 'kind: call-tool, with: { tool: stock }'),
      'tools/stock.yaml': JSON.stringify({ kind: 'rpa', effect: 'read', command }),
    },
  });
  const { app } = world.service;
  const [run] = await app.get(RunHistory).runsOf((await propose()).ticketId);
  const rehearsals = app.get(Rehearsals);
  const { same, before } = await rehearsals.compare(run!.id);
  expect(same).toBe(true);
  const { state } = await rehearsals.dryRun(Object.assign(run!, { input: before.state }));
  expect.soft(calls()).toHaveLength(1);
  expect(state.failure).toMatchObject({ message: expect.stringContaining('is not run in a trial') });
});

it("the reviewer of a refund is warned of one that the shop declined on another ticket, in the shop's words", async () => {
  const { world, propose } = await prepare({});
  const order = world.order();
  world.onShop = (call, answer) => (call.method === 'POST' ? [422, { message: 'The gateway timed out.' }] : answer());
  expect(await world.approve(await propose(order))).toMatchObject({ reason: 'action_declined' });
  expect(await propose(order)).toMatchObject({
    actions: [{ type: 'refund', amount: 3200 }],
    warnings: [expect.stringMatching(/declined an earlier refund of \$32\.00.*The gateway timed out\./)],
  });
  expect((await propose()).warnings).toEqual([]);
});
