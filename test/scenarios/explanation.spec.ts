import { expect, it } from 'vitest';
import type { ExplanationView } from '../../src/features/trace/explanation.js';
import { Deskhand } from '../support/command.js';
import { explanationsOf } from '../support/explanations.js';
import { until } from '../support/fixtures.js';
import { obligingReader } from '../support/obliging-model.js';
import { broken } from '../support/outside.js';
import { saying, ScriptedModel } from '../support/scripted-model.js';
import { World } from '../support/world.js';

const explained = async (world: World, id: string, token?: string) => (await explanationsOf(world, id, token)).at(-1)!;
const factsOf = ({ rules }: ExplanationView) =>
  Object.fromEntries([...rules[0]!.saw!.tested, ...rules[0]!.saw!.others].map(({ name, value }) => [name, value]));

it("keeps the reading, the rule and its facts, and the shop's words after the decision, until an erasure", async () => {
  const world = await World.start();
  const { id, order, thread, review } = await world.waitingRefund();
  world.onShop = ({ method }, answer) => (method === 'POST' ? [422, { message: 'The card is closed.' }] : answer());
  await world.approve(review);

  const explanation = await explained(world, id);
  expect(explanation).toMatchObject({
    masked: false,
    readings: [
      {
        by: 'rules',
        why: 'no_model',
        requests: [{ order: order.number, problem: 'damaged', lines: [{ name: 'Ceramic teapot' }] }],
      },
    ],
    rules: [{ action: { type: 'refund', amount: '$32.00' }, saw: { when: expect.stringContaining('cheapToKeep') } }],
    drafts: [{ by: 'template', text: review.draft, vetoes: [], judge: null }],
    decisions: [{ status: 'approved', by: 'admin-token' }],
    writes: [{ tool: 'refund', declined: true, detail: expect.stringContaining('The card is closed.') }],
  });
  expect(explanation.rules[0]!.saw!.tested).toContainEqual({ name: 'items.cheapToKeep', value: true });
  expect(factsOf(explanation)).toMatchObject({ 'items.value': 3200, problem: 'damaged' });
  expect(explanation.calls.find(({ name }) => name === 'get_shipments')).toMatchObject({
    input: { orderId: order.id },
    result: expect.anything(),
  });

  const { output } = await Deskhand.run(['trace', id], world.environment);
  for (const part of [
    'Read by the rules, as no model is configured',
    `Rule ${explanation.rules[0]!.rule}\n`,
    'saw items.cheapToKeep = true',
    'Draft 1, by the template',
  ])
    expect(output).toContain(part);
  expect(output).toMatch(/Write refund declined, in their words: .*The card is closed\./);

  await world.handOffs(thread);
  await until(() => world.isIdle());
  expect(await Deskhand.run(['forget', '--email', 'buyer5001@example.com', '--yes'], world.environment)).toMatchObject({
    code: 0,
  });
  const erased = await explained(world, id);
  expect(erased).toMatchObject({ readings: [], rules: [], drafts: [] });
  expect(JSON.stringify(erased)).not.toMatch(/teapot|card is closed|Wren/);
});

it('tells a refusal from a refund by its rule and its facts', async () => {
  const world = await World.start({ config: { 'policy.yaml': 'limits: { returnDays: 1 }' } });
  const order = world.order();
  const { id } = await world.ask(world.thread(order), `I want to return the teapot from order ${order.number}.`);
  const { action, saw } = (await explained(world, id)).rules[0]!;
  expect(action).toBeNull();
  expect(saw!.tested).toEqual(
    expect.arrayContaining([
      { name: 'limits.returnDays', value: 1 },
      { name: 'items.daysSinceDelivery', value: expect.toSatisfy((days: number) => days > 1) },
    ]),
  );
});

it("gives each draft with its vetoes or the judge's findings, and says when the model failed to read", async () => {
  const model = await ScriptedModel.start();
  const world = await World.start({ settings: { models: model.settings, tickets: { modelDrafts: 2 } } });
  const both = '{{statement_1}} {{statement_2}}';
  model
    .on('tools', obligingReader)
    .on('draft', saying({ body: `${both} Here is $99.00 more.` }), saying({ body: both }))
    .on('judge', saying({ findings: ['Too curt.'], score: 0.2 }));
  const order = world.order();
  const review = await world.review(world.thread(order), `${broken(order)} Also, do you ship to Canada?`);
  const { readings, drafts, calls } = await explained(world, review.ticketId);
  expect(readings).toMatchObject([{ by: 'model', why: null, questions: [expect.stringContaining('Canada')] }]);
  expect(drafts).toMatchObject([
    { by: 'model', vetoes: [expect.stringContaining('99')], judge: null },
    { by: 'model', vetoes: [], judge: { score: 0.2, findings: ['Too curt.'] } },
    { by: 'template', text: review.draft, fallback: expect.stringContaining('Too curt.') },
  ]);
  expect(calls.filter(({ kind }) => kind === 'model').map(({ input }) => input)).toEqual(
    model.requests.map(({ messages }) => messages),
  );

  model.on('tools', [400, { error: { message: 'No such model.' } }]);
  expect((await explained(world, (await world.waitingRefund()).id)).readings).toMatchObject([
    { by: 'rules', why: 'model_failed', fault: expect.stringContaining('400') },
  ]);
});

it('shows a viewer no name, address or one-time code, and a reviewer all of them', async () => {
  const world = await World.start({ fullShop: true });
  const order = world.order({ status: 'pending' });
  const text = `Please send order ${order.number} to 14 Quarry Lane, Salem, OR 97301 instead.`;
  const review = await world.review(world.thread(order), text);
  const code = /\d{8}/.exec(review.draft)![0];
  await world.approve(review);

  const seenBy = async (role: string) => {
    const { token } = (await world.post('/v1/tokens', { name: role, role }).expect(201)).body;
    return JSON.stringify(await explained(world, review.ticketId, token));
  };
  const [viewer, reviewer] = [await seenBy('viewer'), await seenBy('reviewer')];
  for (const personal of [code, 'Quarry', '97301', 'Wren']) {
    expect(reviewer).toContain(personal);
    expect(viewer).not.toContain(personal);
  }
  expect(viewer).not.toMatch(/@|Alder|97205/);
  expect(JSON.parse(viewer).readings[0].requests[0].address).toMatch(/^\[ADDRESS_\d+\], Salem/);
  await world.get(`/v1/runs/${review.id}/explanation`).expect(404);
});
