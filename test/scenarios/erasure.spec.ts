import { describe, expect, it } from 'vitest';
import { Forgetting } from '../../src/features/privacy/forgetting.js';
import type { Holdings } from '../../src/features/privacy/forgetting.js';
import { Retention } from '../../src/features/privacy/retention.js';
import { Journal } from '../../src/platform/journal/journal.js';
import { loadSettings } from '../../src/settings.js';
import { FakeChatwoot } from '../fakes/fake-chatwoot.js';
import { Deskhand } from '../support/command.js';
import { Gate, listen, until } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { asUsual, broken, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { vendorWorld } from '../support/vendor-world.js';
import { World } from '../support/world.js';

const CUSTOMER = {
  id: 'shopper-zq',
  name: 'Ottoline Quarrendon',
  email: 'o.quarrendon@post.example',
  phone: '+44 20 7946 0958',
  address: '14 Larkspur Mews, Tintagel',
};
/** Her name, addresses and id, and a word that is in all that she and staff have written. */
const PERSONAL =
  /.{0,80}(ottoline|quarrendon|post\.example|7946 0958|2079460958|larkspur|tintagel|shopper-zq|marzipan).{0,40}/gi;

const rows = (world: World, sql: string) => query(world.environment.DATABASE_URL!, sql);
const forget = (world: World, ...args: string[]) => Deskhand.run(['forget', ...args], world.environment);

/** Every row of every table, the queue's too, after the name of its table. */
async function everything(world: World): Promise<string[]> {
  const tables = await query<{ name: string }>(
    world.environment.DATABASE_URL!,
    `select format('%I.%I', schemaname, tablename) as name from pg_tables
     where schemaname not in ('pg_catalog', 'information_schema')`,
  );
  const all = tables.map(({ name }) => `select '${name} ' || t::text as line from ${name} t`).join(' union all ');
  return (await rows(world, `${all} order by 1`)).map(({ line }) => String(line));
}

const personalIn = (lines: string[]) =>
  lines.flatMap((line) => (line.match(PERSONAL) ?? []).slice(0, 1).map((hit) => `${line.split(' ')[0]} ${hit}`));

const atRest = (world: World) =>
  until(async () => {
    const busy = `select from ledger where due_at is not null
      union all select from runs where status = 'active' or audited_version <> version`;
    return (await rows(world, busy)).length === 0;
  });

async function erase(world: World, email: string) {
  const forgetting = world.service.app.get(Forgetting);
  return forgetting.erase(((await forgetting.find([{ kind: 'email', value: email }])) as Holdings).tickets, 'test');
}

/** A refund with an edited reply and a note, a redraft that is rejected, a declined refund, and a pending review. */
async function richTickets(world: World) {
  const { id: customerId, name, email, phone } = CUSTOMER;
  const order = world.order({ customer: CUSTOMER });
  const thread = { ...world.thread(order, { name, phone, customerId }), subject: 'Marzipan' };
  const attachments = [{ name: 'marzipan.jpg', url: 'https://files.example/marzipan.jpg' }];
  const first = world.event(thread, `${broken(order)}\n\nOttoline Marzipan`, { attachments, html: '<p>marzipan</p>' });
  const refund = (await world.settled((await world.webhook(first).expect(202)).body.ticketId)).review!;
  await world.write(thread, `She is at ${CUSTOMER.address}.`, { author: 'agent', private: true });
  await world.approve(refund, { text: `${refund.draft}\nEnjoy the marzipan.` });

  const second = await world.review(
    world.thread(order, { name, email: email.toUpperCase() }),
    'What is your return policy?',
  );
  await world.decide(second, 'redraft', { instruction: 'Mention the marzipan.' }).expect(200);
  await world.decide((await world.settled(second.ticketId)).review!, 'reject', { reason: 'No marzipan.' }).expect(200);

  const another = world.order({ customer: CUSTOMER });
  world.onShop = ({ method }, answer) => (method === 'POST' ? [422, { message: `No card for ${name}` }] : answer());
  const failed = await world.approve(await world.review(world.thread(another, { name }), broken(another)));
  world.onShop = asUsual;
  const byPhone = { id: 'by-phone', requester: { name, phone: '020 7946 0958', verified: true } };
  const pending = await world.review(byPhone, whereIs(order));
  return {
    order,
    thread,
    first,
    refund,
    pending,
    ids: [refund.ticketId, second.ticketId, failed.id, pending.ticketId],
  };
}

describe('deskhand forget', () => {
  it('leaves nothing of the customer in any table, keeps the money, and touches nobody else', async () => {
    const model = { model: 'any', baseUrl: await listen(obligingModel), apiKey: 'test-key' };
    const world = await World.start({
      settings: { models: { draft: model }, tickets: { dailyRefundCap: { USD: 70 } } },
    });
    const { order, thread, first, refund, pending, ids } = await richTickets(world);
    const other = await world.waitingRefund();
    const { traceId } = await world.approve(other.review);
    await atRest(world);
    const ofOther = (lines: string[]) => lines.filter((line) => [other.id, traceId].some((id) => line.includes(id)));
    const [before, insights] = [await everything(world), (await world.get('/v1/insights').expect(200)).body];
    const tables = new Set(personalIn(before).map((hit) => hit.split(' ')[0]!.replace('public.', '')));
    expect([...tables].join()).toBe(
      'approvals,checkpoints,customer_facts,failures,ledger,messages,payloads,runs,tickets',
    );

    const looked = await forget(world, '--email', CUSTOMER.email, '--dry-run', '--json');
    expect(JSON.parse(looked.output)).toMatchObject({ erased: 0, tickets: ids.map((id) => ({ id })) });
    expect(personalIn(await everything(world))).toEqual(personalIn(before));
    const done = await forget(world, '--email', 'O.Quarrendon@Post.example', '--yes');
    expect(done).toMatchObject({ code: 0, output: expect.stringMatching(/^Found 4 tickets[^]*Erased 4 tickets/) });

    await world.webhook(first).expect(202);
    await world.write(thread, 'Ottoline asked to be forgotten.', { author: 'agent', private: true });
    await atRest(world);
    const after = await everything(world);
    expect(personalIn(after)).toEqual([]);
    expect(ofOther(before).filter((line) => !after.includes(line))).toEqual([]);
    expect(after.filter((line) => line.includes('run.audited'))).toEqual([]);

    const ofTheOthers = { changes: [], resolved: [{ request: 'refund', unedited: 1, of: 1 }] };
    expect((await world.get('/v1/insights')).body).toEqual({ ...insights, ...ofTheOthers });
    const audit = (await world.get('/v1/audit.csv').expect(200)).text;
    expect(audit).toContain(`"succeeded","admin-token","refund of $32.00 on order ${order.number}`);
    expect(audit.match(/"ticket","erased","command-line"/g)).toHaveLength(4);
    for (const id of ids) {
      expect(await world.ticket(id)).toMatchObject({ erasedAt: expect.any(String), review: null, queued: false });
      expect((await world.get(`/v1/tickets/${id}/context`).expect(200)).body.subject).toBe('[erased]');
      await world.get(`/v1/tickets/${id}/trace`).expect(200);
    }
    await world.get('/v1/reviews?status=superseded').expect(200);
    await world.decide(pending).expect(409);
    const [trace, replay] = await Promise.all(
      ['trace', 'replay'].map((command) => Deskhand.run([command, refund.ticketId], world.environment)),
    );
    expect(trace).toMatchObject({ code: 0, output: expect.stringMatching(/Erased [^]*payload: erased/) });
    expect(replay).toMatchObject({ code: 2, errors: expect.stringContaining('has been erased') });

    // The shop no longer shows the refund, so only the ledger knows of it.
    Object.assign(order, { actions: [], refunded: 0 });
    for (const line of order.lines) line.refundedQuantity = 0;
    const again = await world.review(thread, broken(order));
    expect([again.actions, (await world.ticket(again.ticketId)).erasedAt]).toEqual([[], undefined]);
    expect(await world.approve((await world.waitingRefund()).review)).toMatchObject({ reason: 'daily_cap' });
  }, 180_000);

  it('leaves a ticket with an open task as it is, and erases it once that is answered', async () => {
    const world = await World.start({ settings: { shop: { actions: ['cancel_order'] } } });
    const { id, order, review } = await world.waitingRefund();
    const waiting = await world.approve(review);
    const email = order.customer.email!;
    expect(await forget(world, '--email', email, '--yes')).toMatchObject({
      code: 1,
      output: expect.stringMatching(/Not erased: 1 ticket.\n.*refund is an open task/),
    });
    expect(await world.ticket(id)).toEqual(waiting);

    await world.post(`/v1/tickets/${id}/tasks/${waiting.tasks[0]!.id}`, { done: true }).expect(200);
    await world.settled(id);
    expect(await erase(world, email)).toMatchObject([{ obstacle: undefined }]);
    expect(await forget(world, '--email', email, '--yes')).toMatchObject({
      code: 0,
      output: expect.stringMatching(/^No ticket matches/),
    });
  });

  it('erases nothing unasked, nor in a database that no service has used', async () => {
    const world = await World.prepare();
    const results = await Promise.all([
      forget(world, '--phone', '0207946'),
      forget(world, '--phone', '0207946', '--yes'),
    ]);
    expect(results).toMatchObject([
      { code: 1, errors: expect.stringContaining('--yes') },
      { code: 1, errors: expect.stringContaining('No Deskhand has served') },
    ]);
  });
});

describe('an erased ticket', () => {
  it('gets nothing back from the calls of the run that its erasure ended', async () => {
    const world = await World.start();
    const gate = new Gate();
    world.onShop = ({ url }, answer) => (url.pathname.endsWith('/shipments') ? gate.passed().then(answer) : answer());
    const order = world.order({ customer: CUSTOMER });
    const id = await world.write(world.thread(order), broken(order));
    await gate.reached();
    await erase(world, CUSTOMER.email);
    gate.open();
    const { traceId } = await world.ticket(id);
    const journal = world.service.app.get(Journal);
    await until(async () => (await journal.trace(traceId)).some(({ data }) => data.target === 'get_shipments'));
    expect(await rows(world, 'select key from payloads')).toEqual([]);
    expect(personalIn(await everything(world))).toEqual([]);
  });

  it("is not filled again from the helpdesk's thread, and its customer's next message is answered", async () => {
    const { world, fake, deliver, settled, written } = await vendorWorld(new FakeChatwoot());
    const order = world.order({ customer: CUSTOMER });
    const id = fake.open({ email: CUSTOMER.email, text: `${whereIs(order)}\n\nOttoline Marzipan` });
    await deliver();
    await world.approve((await settled(id)).review!);
    await written();
    await erase(world, CUSTOMER.email);
    fake.colleagueNotes(id, 'Ottoline is forgotten.');
    await deliver();
    expect([personalIn(await everything(world)), (await settled(id)).status]).toEqual([[], 'replied']);

    fake.customerWrites(id, broken(order));
    await deliver();
    expect((await settled(id)).review).toMatchObject({ actions: [{ amount: 3200 }] });
    expect(await world.dump()).not.toMatch(/marzipan/i);
  });
});

describe('retention', () => {
  it('erases the finished tickets that nothing has touched for the period, and no others', async () => {
    const world = await World.start();
    const [replied, noted, pending, fresh] = await Promise.all([
      world.waitingRefund(),
      world.waitingRefund(),
      world.waitingRefund(),
      world.waitingRefund(),
    ]);
    for (const { review } of [replied, noted, fresh]) await world.approve(review);
    const handedOff = await world.ask(world.thread(), 'Let me talk to a human.');
    world.onShop = () => [400];
    const failed = await world.ask(world.thread(fresh.order), whereIs(fresh.order));
    await atRest(world);
    await rows(world, `update tickets set updated_at = now() - interval '31 days' where id <> '${fresh.id}'`);
    await rows(world, `update messages set received_at = now() - interval '31 days'`);
    await world.write(noted.thread, 'Ask the carrier.', { author: 'agent', private: true });
    await world.service.close();

    world.configure({ settings: { tickets: { retention: '30d' } } });
    await world.open();
    await until(async () => (await world.ticket(replied.id)).erasedAt);
    await world.service.app.get(Retention).sweep(30 * 86_400_000, new AbortController().signal);
    const tickets = await Promise.all(
      [replied, handedOff, noted, pending, fresh, failed].map(({ id }) => world.ticket(id)),
    );
    expect(tickets.map(({ erasedAt }) => erasedAt !== undefined)).toEqual([true, true, false, false, false, false]);
    expect((await everything(world)).join()).not.toContain(replied.order.customer.email);
  });

  it('is not taken in minutes, which may have been meant as months', async () => {
    const world = await World.prepare({ settings: { tickets: { retention: '6m' } } });
    expect(() => loadSettings(world.environment)).toThrow(/retention.*m means minutes/);
  });
});
