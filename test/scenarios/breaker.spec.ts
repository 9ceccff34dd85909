import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Breaker } from '../../src/slo/breaker.js';
import { AT_REST } from '../../src/slo/ladder.js';
import type { SloView } from '../../src/slo/slo-report.js';
import { judgeAndAge, LONG_PERIODS } from '../support/breaker-clock.js';
import { listen, until } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { asUsual, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { World } from '../support/world.js';

const STEPPED = {
  breaker: { ...LONG_PERIODS, minEvents: 4 },
  throttle: { perMinute: 6000 },
  probes: { share: 0.5, calls: 3 },
  targets: { graphLatency: '1h' },
};

async function start(slo: object = STEPPED, more: object = {}) {
  const model = { isDown: false, calls: 0 };
  const baseUrl = await listen((call) => (model.calls++, model.isDown ? [500] : obligingModel(call)));
  const notices: object[] = [];
  const url = await listen(({ body }) => (notices.push(JSON.parse(body.toString())), [200, {}]));
  const notifiers = { pager: { kind: 'webhook', url, secret: `whsec_${Buffer.alloc(32).toString('base64')}` } };
  const world = await World.start({
    settings: { ...more, slo, notifiers, models: { draft: { model: 'large', baseUrl, apiKey: 'unused' } } },
  });
  const standing = async (): Promise<SloView> => (await world.get('/v1/slo').expect(200)).body;
  const rows = <Row extends object>(sql: string) => query<Row>(world.environment.DATABASE_URL!, sql);
  const levels = async () =>
    (
      await rows<{ level: string }>(
        `select data->>'status' as level from journal where name = 'breaker.changed' order by seq`,
      )
    ).map(({ level }) => level);
  const write = (order = world.order()) => world.write(world.thread(order), whereIs(order));
  const hold = async (level: string) => {
    await world.http.put('/v1/slo/override').auth('test-admin-token', { type: 'bearer' }).send({ level }).expect(200);
    await until(() => world.service.app.get(Breaker).current.level === level);
  };
  const metric = async (series: string) =>
    Number(
      (await world.get('/metrics')).text
        .split('\n')
        .find((line) => line.startsWith(`deskhand_${series} `))
        ?.split(' ')[1],
    );
  return { world, model, notices, standing, rows, levels, write, hold, metric };
}

describe('the SLO breaker', () => {
  it('alerts, throttles and degrades when the model breaks, on two workers, then recovers, and loses no ticket', async () => {
    // Behind an open circuit, what a round sees of the model would hang on when the next probe falls.
    const { world, model, standing, levels, write } = await start(STEPPED, { harness: { breaker: { failures: 1e6 } } });
    const workers = [world.service];
    await world.open('all');
    workers.push(world.service);
    const ids: string[] = [];
    /** Tickets come, and time passes. The second half of each round's tickets is in flight as the breaker judges. */
    const runUntil = async (level: string) => {
      const writeSome = () => Promise.all([write(), write(), write()]);
      for (let round = 0; (await standing()).level !== level; round++) {
        expect(round, `rounds on the way to ${level}`).toBeLessThan(30);
        ids.push(...(await writeSome()));
        for (const id of ids.slice(-6)) await world.settled(id);
        ids.push(...(await writeSome()));
        await judgeAndAge(world, workers);
      }
    };

    model.isDown = true;
    await runUntil('alert');
    const breach = (await standing()).objectives.find(
      ({ breached, objective }) => breached && objective === 'harness_success',
    );
    expect(breach).toMatchObject({
      target: 'triage',
      traceIds: expect.arrayContaining([expect.stringMatching(/^\w{32}$/)]),
    });
    await runUntil('degrade');
    await until(async () =>
      (await world.settled(await write())).review?.warnings.join().includes('switched the models off'),
    );

    model.isDown = false;
    await runUntil('normal');
    const tickets = await Promise.all(ids.map((id) => world.settled(id)));
    expect(await levels()).toEqual(['alert', 'throttle', 'degrade', 'throttle', 'alert', 'normal']);
    expect(new Set(tickets.map(({ status }) => status))).toEqual(new Set(['awaiting_review']));
    expect((await world.settled(await write())).review).toMatchObject({ warnings: [] });
  }, 180_000);

  it('serves the best customers first under the throttle, and does not hold back what is approved', async () => {
    const { world, rows, write, hold, metric } = await start({ throttle: { perMinute: 0.001 } });
    const waiting = await world.waitingRefund();
    await hold('throttle');
    const lines = (paid: number) => [{ name: 'Teapot', paid }];
    const orders = {
      small: world.order({ lines: lines(1000) }),
      big: world.order({ lines: lines(90_000) }),
      vip: world.order({ lines: lines(500), customer: { id: 'v', email: 'vip@example.com', tier: 'VIP' } }),
    };
    const stranger = await world.write(world.thread(orders.big, { verified: false }), whereIs(orders.big));
    const ids = [stranger, await write(orders.small), await write(orders.big), await write(orders.vip)];
    await until(async () => (await metric('graph_queue_depth{work="held"}')) === 4);
    expect(await world.approve(waiting.review)).toMatchObject({ status: 'replied' });

    for (const [index, id] of ids.toReversed().entries()) {
      // A whole turn has passed.
      await rows(`update slo_breaker set released_at = now() - interval '1001 minutes'`);
      expect(await world.settled(id)).toMatchObject({ status: 'awaiting_review' });
      expect(await metric('graph_queue_depth{work="held"}')).toBe(3 - index);
    }
  });

  it('lets a held ticket go when it has waited its longest, or when the throttle ends', async () => {
    for (const longestWait of ['300ms', '1h']) {
      const { world, write, hold, metric } = await start({ throttle: { perMinute: 0.001, longestWait } });
      await hold('throttle');
      const id = await write();
      if (longestWait === '1h') {
        await until(async () => (await metric('graph_queue_depth{work="held"}')) === 1);
        await hold('normal');
      }
      expect(await world.settled(id)).toMatchObject({ status: 'awaiting_review' });
      expect((await world.get(`/v1/tickets/${id}/trace`)).body.events).toContainEqual(
        expect.objectContaining({ name: 'run.held' }),
      );
    }
  });

  it('does not count its own look-ups of customers, which could keep the throttle on for ever', async () => {
    const { world, standing, write, hold, metric } = await start({
      breaker: LONG_PERIODS,
      throttle: { perMinute: 0.001 },
    });
    await hold('throttle');
    world.onShop = () => [503, {}];
    const ids = [await write(), await write(), await write()];
    await until(async () => (await metric('graph_queue_depth{work="held"}')) === 3);
    expect(await metric('harness_circuit_state{service="the shop"}')).not.toBeGreaterThan(0);
    world.onShop = asUsual;
    await hold('normal');
    await Promise.all(ids.map((id) => world.settled(id)));
    await judgeAndAge(world);
    const calls = (await standing()).objectives.find(({ events }) => events > 3);
    expect(calls).toMatchObject({ objective: 'harness_success', share: 1 });
    expect(await metric('slo_events_total{objective="harness_success",result="bad"}')).toBe(3);
  });

  it('keeps no more than it needs while it is degraded with no probe to go by', async () => {
    const { world, rows } = await start();
    await rows(`update slo_breaker set state = '${JSON.stringify({ ...AT_REST, steps: ['alert', 'degrade'] })}';
      insert into slo_samples select now() - interval '1 day', 'harness_success', source, '', '', '', 1, ''
      from unnest('{model,tool}'::text[]) as source`);
    await judgeAndAge(world);
    expect(await rows('select source from slo_samples')).toEqual([{ source: 'model' }]);
  });

  it('is overridden only by an admin, with no probes, and the audit trail says who did it', async () => {
    const { world, model, notices, rows, standing, write, hold, metric } = await start({});
    const { token } = (await world.post('/v1/tokens', { name: 'lead', role: 'lead' }).expect(201)).body;
    await world.http.put('/v1/slo/override').auth(token, { type: 'bearer' }).send({ level: 'degrade' }).expect(403);
    await hold('degrade');
    expect((await world.settled(await write())).review).toMatchObject({
      warnings: [expect.stringContaining('models off')],
    });
    expect([model.calls, await metric('slo_level'), await metric('slo_overridden')]).toEqual([0, 3, 1]);
    expect(await metric('slo_events_total{objective="harness_success",result="bad"}')).toBe(1);

    await world.http.delete('/v1/slo/override').auth('test-admin-token', { type: 'bearer' }).expect(200);
    expect(await standing()).toMatchObject({ level: 'normal', override: null });
    expect((await world.get('/v1/audit.csv')).text).toMatch(/"breaker","degrade","admin-token"/);
    await world.http.delete('/v1/slo/override').auth('test-admin-token', { type: 'bearer' }).expect(200);
    await until(() => notices.length >= 2);
    expect(await rows('select from notices')).toHaveLength(2);
    expect(notices).toMatchObject([
      { type: 'breaker.overridden', data: { items: [{ level: 'degrade', held: true, by: 'admin-token' }] } },
      { type: 'breaker.overridden', data: { items: [{ level: 'normal', held: false, by: 'admin-token' }] } },
    ]);
  });
});

describe('the objectives', () => {
  it('time a review from its webhook, and not a redraft', async () => {
    const { world, metric } = await start({ targets: { graphLatency: '1h' } });
    await world.service.close();
    await world.open('api');
    const order = world.order();
    const id = await world.write(world.thread(order), whereIs(order));
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 3_600_000 });
    onTestFinished(() => void vi.useRealTimers());
    await world.open('all');
    await world.decide((await world.settled(id)).review!, 'redraft', { instruction: 'Shorter' }).expect(200);
    await world.settled(id);
    expect(await metric('slo_latency_seconds_count')).toBe(1);
    expect(await metric('slo_events_total{objective="graph_latency",result="bad"}')).toBe(1);
  });

  it.each([
    ['gap', 'delete from checkpoints where version = 2'],
    ['state_differs', `update checkpoints set patch = patch || '{"orderNumbers": ["X"]}' where node = 'review'`],
  ])('find a run with %s by replaying what is stored', async (error, damage) => {
    const { world, rows, metric } = await start({});
    const { id, review } = await world.waitingRefund();
    const count = (result: string) => metric(`slo_events_total{objective="state_consistency",result="${result}"}`);
    await until(async () => (await count('good')) === 1);
    await rows(damage);
    await world.approve(review);
    await until(async () => (await count('bad')) > 0);
    const events = async () => (await world.get(`/v1/tickets/${id}/trace`)).body.events;
    await expect.poll(events).toContainEqual(expect.objectContaining({ name: 'run.audited', error }));
  });
});
