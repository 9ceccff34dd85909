import { describe, expect, it } from 'vitest';
import type { SampleOrder } from '../../src/demo/sample-shop.js';
import { CustomerMemory } from '../../src/knowledge/customer-memory.js';
import { Database } from '../../src/platform/database/database.js';
import { broken, summaryOf, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { obligingReader } from '../support/obliging-model.js';
import { saying, ScriptedModel } from '../support/scripted-model.js';
import { World } from '../support/world.js';

const COMPLAINT = 'I want to complain about the driver who brought my teapot.';

const factsOf = (world: World, order: SampleOrder) =>
  world.service.app.get(CustomerMemory).recall(order.customer.email!);

async function refunded(world: World): Promise<SampleOrder> {
  const { order, review } = await world.waitingRefund();
  await world.approve(review);
  return order;
}

async function complaintSummary(world: World, thread: ReturnType<World['thread']>) {
  await world.approve(await world.review(thread, COMPLAINT));
  return (await world.handOffs(thread))[0]!.summary;
}

describe("a customer's memory", () => {
  it('gets an action and a reply once they have gone through, and nothing before', async () => {
    const world = await World.start();
    const { order, review } = await world.waitingRefund();
    expect(await factsOf(world, order)).toEqual([]);
    await world.approve(review, { text: `${review.draft}\nThank you for your patience, Wren.` });
    expect(await factsOf(world, order)).toMatchObject([
      { kind: 'reply', text: expect.stringMatching(/^Hi \[…\], .*patience, \[…\]\.$/) },
      { kind: 'refund', text: `refund of $32.00 on order ${order.number} (1 × Ceramic teapot)` },
    ]);
  });

  it('gets nothing from a rejected review, or from a requester who is not verified', async () => {
    const world = await World.start();
    const { order, review } = await world.waitingRefund();
    await world.decide(review, 'reject', { reason: 'No.' }).expect(200);
    const answered = await world.approve(await world.review(world.thread(order, { verified: false }), whereIs(order)));
    expect([answered.status, await factsOf(world, order)]).toEqual(['replied', []]);
  });

  it('loses an accepted action that later fails, and the reply that announced it', async () => {
    const world = await World.start();
    const { order, thread, review } = await world.waitingRefund();
    world.onShop = (call, answer) => {
      const usual = answer();
      return call.method === 'POST' ? [201, Object.assign(order.actions[0]!, { status: 'pending' })] : usual;
    };
    await world.approve(review);
    expect(await factsOf(world, order)).toHaveLength(2);
    order.actions[0]!.status = 'failed';
    await world.handOffs(thread);
    expect(await factsOf(world, order)).toEqual([]);
  });

  it('gives each of many facts that come at once a version of its own, and a repeat none', async () => {
    const world = await World.start();
    const { id: source } = await world.waitingRefund();
    const { app } = world.service;
    const confirm = (id: string) =>
      app.get(Database).transaction((tx) => {
        const fact = { id, source, kind: 'reply', subject: null, text: id, restsOn: [] };
        return app.get(CustomerMemory).confirm(tx, 'ana', fact);
      });
    await Promise.all(['a', 'b', 'c', 'd', 'e', 'a', 'b'].map(confirm));
    const rows = await query(world.environment.DATABASE_URL!, 'select version from customer_facts order by 1');
    expect(rows.map(({ version }) => version)).toEqual([1, 2, 3, 4, 5]);
  });
});

describe('the refund flow', () => {
  it('warns of an earlier claim for the same item, and proposes what it would have anyway', async () => {
    const world = await World.start();
    const first = await refunded(world);
    const again = world.order({ customer: first.customer });
    const review = await world.review(world.thread(again), broken(again));
    expect([summaryOf(review.actions), review.warnings]).toEqual([
      [`refund ${again.number} 3200`],
      [expect.stringMatching(`similar claim.*${first.number}`)],
    ]);
  });

  it("warns of neither another item nor another customer's claim", async () => {
    const world = await World.start();
    const { customer } = await refunded(world);
    const order = world.order({ customer, lines: [{ name: 'Ceramic vase', paid: 1500 }] });
    const vase = await world.review(world.thread(order), `The vase in order ${order.number} came cracked.`);
    expect([vase.actions.length, vase.warnings, (await world.waitingRefund()).review.warnings]).toEqual([1, [], []]);
  });

  it('counts a claim for the policy once, whether or not the shop still lists its order', async () => {
    const policy = `
limits: { returnDays: 30, lateAfterBusinessDays: 3, keepUpTo: { USD: 50 }, leadFromMultiple: 10 }
rules:
  - { id: first, when: requester.earlierClaims == 0, action: refund }
  - { id: second, when: requester.earlierClaims == 1, action: start_return }
  - { id: more, handoff: many_claims }`;
    const world = await World.start({ config: { 'policy.yaml': policy } });
    const first = await refunded(world);
    const again = world.order({ customer: first.customer });
    const rules = async () => (await world.review(world.thread(again), broken(again))).rules;
    expect(await rules()).toEqual(['second']);
    first.customer = { id: 'gone' };
    expect(await rules()).toEqual(['second']);
  });
});

describe('a complaint', () => {
  it('goes to its owner with what is remembered, the facts that match it first', async () => {
    const world = await World.start();
    const first = await refunded(world);
    await world.approve(await world.review(world.thread(first), 'What is your return policy?'));
    const lines = (await complaintSummary(world, world.thread(first)))!.split('\n');
    expect(lines).toEqual([
      expect.stringContaining('Earlier refunds and returns: 1.'),
      expect.stringMatching(`refund of \\$32.00 on order ${first.number}`),
      expect.stringMatching(/we wrote: .*teapot/),
      expect.stringMatching(/we wrote: .*30 days/),
    ]);
  });

  it('from a requester who is not verified goes with none of it', async () => {
    const world = await World.start();
    const first = await refunded(world);
    expect(await complaintSummary(world, world.thread(first, { verified: false }))).toBe(
      'A complaint of normal severity. No history was looked up.',
    );
  });

  it("lets the model recall only the requester's facts, with no name that an earlier ticket had", async () => {
    const model = await ScriptedModel.start();
    const world = await World.start({ settings: { models: { triage: model.settings.triage } } });
    model.on('tools', obligingReader, obligingReader, obligingReader);
    const [own, other] = [await refunded(world), await refunded(world)];
    const step = (tool: string, args = {}) => ({ tool, arguments: JSON.stringify(args) });
    const plan = (...steps: object[]) => saying({ steps, result: null });
    model.on(
      'complaint',
      plan(step('recall_customer', { customer: other.customer.email })),
      plan(step('get_ticket_history'), step('recall_customer', { about: 'teapot' })),
      saying({ steps: [], result: { severity: 'high', orderNumbers: [] } }),
    );
    await world.review(world.thread(own, { name: 'W. H.' }), COMPLAINT);
    const prompt = model.requests.at(-1)!.messages[1]!.content;
    expect(prompt).toMatch(new RegExp(`invalid_arguments[^]*refund of \\$32.00 on order ${own.number}`));
    expect(prompt).not.toMatch(new RegExp(`Wren|${other.number}`));
  });
});
