import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, it } from 'vitest';
import { daysAgo } from '../src/demo/sample-shop.js';
import type { PolicyEffect } from '../src/workflow/what-if/policy-replay.js';
import type { Summary } from '../src/features/backtest/summary.js';
import { builtInFiles } from '../src/workflow/config-dir/release-files.js';
import { Deskhand } from './support/command.js';
import { Gate, listen, tempDir } from './support/fixtures.js';
import { obligingModel } from './support/obliging-model.js';
import { asUsual, broken, whereIs } from './support/outside.js';
import { query } from './support/postgres.js';
import { World } from './support/world.js';

function folderWith(rows: unknown[][]): string {
  return tempDir({
    'old.csv': stringify([['Email', 'Message', 'Agent reply'], ...rows.map((row) => [...row, ''].slice(0, 3))]),
  });
}

async function backtest<Printed = Summary>(world: World, dir: string, ...args: string[]) {
  const { code, output, errors } = await Deskhand.run(['backtest', '--json', ...args], world.environment, dir);
  return { code, errors, printed: (output && JSON.parse(output)) as Printed };
}

/** A call costs 0.1 by its tokens, and 0.2 at the worst. */
async function pricedModel() {
  const seen = { calls: 0 };
  const baseUrl = await listen((call) => (seen.calls++, obligingModel(call)));
  const draft = { model: 'large', baseUrl, apiKey: 'key', maxOutputTokens: 200, price: { input: 0, output: 1000 } };
  return { seen, draft };
}

describe('deskhand backtest FILE', () => {
  it('measures an export beside a running service, and changes nothing', async () => {
    const world = await World.start();
    const [cracked, shipped] = [world.order(), world.order({ status: 'shipped' })];
    const { order: refunded, review } = await world.waitingRefund();
    await world.approve(review);
    const dir = folderWith([
      [cracked.customer.email, broken(cracked), 'Sorry! </script><b>Refunded</b>'],
      [refunded.customer.email, broken(refunded)],
      [shipped.customer.email, whereIs(shipped), 'It is on its way.'],
      ['a@example.com', 'How do I wash a wool blanket?'],
      [shipped.customer.email, `${whereIs(shipped)} It has my insulin in it.`],
      ['b@example.com', 'Do you sell gift cards?'],
      ['no-reply@example.com', 'I am away.'],
    ]);
    const stored = () =>
      world.dump(['tickets', 'messages', 'checkpoints', 'approvals', 'ledger', 'journal', 'payloads', 'releases']);
    const [before, sent] = [await stored(), world.helpdesk.events.size];

    const { code, printed, errors } = await backtest(world, dir, 'old.csv');
    expect(code, errors).toBe(0);
    expect(errors).toContain('text="Message"');
    expect(printed).toMatchObject({
      tickets: 6,
      intents: { refund: 2, logistics: 2, faq: 2 },
      drafted: 5,
      simple: { tickets: 4, unattended: 2 },
      handOffs: { no_answer: 1 },
      actions: { refund: 1 },
      money: { USD: { total: 3200, atOnce: 3200 } },
      gaps: { total: 1, top: [{ question: expect.stringContaining('gift cards'), count: 1 }] },
      hindsight: 1,
      skipped: { machineMail: 1 },
    });
    expect([await stored(), world.helpdesk.events.size, world.booked.length]).toEqual([before, sent, 1]);

    const report = fs.readFileSync(path.join(dir, 'old.backtest.html'), 'utf8');
    expect(report).toContain('Orders are read as they are today');
    expect(report).toContain('It is on its way.');
    expect(report).not.toContain('<b>');
    for (const name of fs.readdirSync(dir).filter((each) => each !== 'old.csv')) {
      expect(fs.statSync(path.join(dir, name)).mode & 0o777).toBe(0o600);
    }
  });

  it('goes on after Ctrl-C, a torn line and an outage, and counts each ticket once', async () => {
    const world = await World.prepare({ settings: { harness: { retries: 0 } } });
    const orders = [world.order(), world.order(), world.order()];
    const dir = folderWith(orders.map((order) => [order.customer.email, broken(order)]));
    const gate = new Gate();
    const isAbout = (url: URL, at: number) => url.searchParams.get('email') === orders[at]!.customer.email;
    world.onShop = async ({ url }, answer) =>
      isAbout(url, 1) ? [503] : isAbout(url, 2) ? gate.passed().then(answer) : answer();

    const first = new Deskhand(['backtest', 'old.csv', '--concurrency', '1'], world.environment, dir);
    await gate.reached();
    expect(await first.end('SIGINT')).toBe(1);
    gate.open();
    expect(first.output).toMatch(/Hand-offs +none/);
    expect(first.output).toContain('1 of 3 tickets have a result. 1 failed because a service was down');

    const results = path.join(
      dir,
      fs.readdirSync(dir).find((name) => name.endsWith('.jsonl'))!,
    );
    fs.appendFileSync(results, `${fs.readFileSync(results, 'utf8')}{"n":2,"at":"20`);
    world.onShop = ({ url }, answer) => (isAbout(url, 0) ? [503] : answer());
    const { printed } = await backtest(world, dir, 'old.csv');
    expect(printed).toMatchObject({ tickets: 3, failed: 0, complete: true, money: { USD: { total: 9600 } } });

    world.onShop = asUsual;
    world.configure({ config: { 'policy.yaml': builtInFiles()['policy.yaml']!.replace('USD: 50', 'USD: 5') } });
    const changed = await backtest(world, dir, 'old.csv');
    expect(changed.errors).toContain('Starting afresh');
    expect(changed.printed.actions).toEqual({ start_return: 3 });
  });

  it('keeps to a cap with calls in flight, and refuses one that it cannot keep', async () => {
    const { seen, draft } = await pricedModel();
    const world = await World.prepare({ settings: { models: { draft: { ...draft, price: undefined } } } });
    const orders = Array.from({ length: 6 }, () => world.order({ status: 'shipped' }));
    const dir = folderWith(orders.map((order) => [order.customer.email, whereIs(order)]));
    expect(await backtest(world, dir, 'old.csv', '--max-cost', '1')).toMatchObject({
      code: 1,
      errors: expect.stringContaining('models.draft has no price'),
    });

    world.configure({ settings: { models: { draft } } });
    const capped = await backtest(world, dir, 'old.csv', '--max-cost', '0.65');
    const usage = { cost: expect.closeTo(seen.calls / 10) };
    expect(capped).toMatchObject({ code: 0, printed: { stopped: 'cap', complete: false, usage } });
    // A call costs 0.1 and holds 0.2, so how many fit depends on which are in flight together.
    expect([3, 4, 5]).toContain(seen.calls);
    expect(capped.errors).not.toContain('threw');

    const { printed } = await backtest(world, dir, 'old.csv', '--max-cost', '5');
    expect(printed).toMatchObject({ tickets: 6, drafted: 6, usage: { calls: seen.calls, cost: seen.calls / 10 } });
  });
});

describe('deskhand backtest --policy', () => {
  it('lists each flip once, on recorded facts alone', async () => {
    const { seen, draft } = await pricedModel();
    const world = await World.start({ settings: { models: { draft } } });
    const redrafted = await world.waitingRefund();
    await world.decide(redrafted.review, 'redraft', { instruction: 'Shorter.' }).expect(200);
    await world.settled(redrafted.id);
    const late = world.order({ deliveredAt: daysAgo(40), placedAt: daysAgo(45) });
    const refused = await world.review(world.thread(late), `I want to return the saucer from order ${late.number}.`);
    await world.approve(refused);
    const shipped = world.order({ status: 'shipped' });
    await world.review(world.thread(shipped), whereIs(shipped));
    const [erased, old] = [await world.waitingRefund(), await world.waitingRefund()];
    await query(
      world.environment.DATABASE_URL!,
      `delete from checkpoints where run_id in (select id from runs where subject = '${erased.id}');
       update runs set created_at = now() - interval '31 days' where subject = '${old.id}'`,
    );

    const policy = builtInFiles()['policy.yaml']!;
    const dir = tempDir({
      'same.yaml': policy,
      'new.yaml': 'limits: { returnDays: 60, keepUpTo: { USD: 20 } }',
      'wrong.yaml': policy.replace('returnDays: 30', 'returnDays: soon'),
    });
    let shopCalls = 0;
    world.onShop = (_, answer) => (shopCalls++, answer());
    const modelCalls = seen.calls;
    const under = (file: string) => backtest<PolicyEffect>(world, dir, '--policy', file, '--since', '30d');

    const { printed, errors } = await under('new.yaml');
    expect(printed, errors).toMatchObject({
      decisions: 3,
      leftOut: { superseded: 1, erased: 1, unreplayable: 0 },
      money: { difference: { USD: { total: 900, atOnce: -3200, onReturn: 4100 } } },
    });
    expect(
      printed.flips
        .map(({ ticketId, before, after }) => [ticketId, ...before.rules, ...after.rules].join(' '))
        .toSorted(),
    ).toEqual([`${redrafted.id} refund return`, `${refused.ticketId} too-late return`].toSorted());
    const same = await Deskhand.run(['backtest', '--policy', 'same.yaml'], world.environment, dir);
    expect(same.output).toMatch(/3 decisions.*\nWould flip +0\nMoney +no difference\n[^]*1 run: erased/);
    expect(await under('wrong.yaml')).toMatchObject({ code: 1, errors: expect.stringMatching(/^wrong.yaml:4: /) });
    expect([shopCalls, seen.calls]).toEqual([0, modelCalls]);
  });
});
