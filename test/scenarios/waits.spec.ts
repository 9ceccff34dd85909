import { expect, it } from 'vitest';
import { until } from '../support/fixtures.js';
import { whereIs } from '../support/outside.js';
import { TOKEN, World } from '../support/world.js';

const NONE = { count: 0, items: [] };
const waitsOf = async (world: World, query = '') => (await world.get(`/v1/waits${query}`).expect(200)).body;
const once = (world: World, why: 'stuck' | 'held') =>
  until(async () => {
    const waits = await waitsOf(world);
    return waits[why].count > 0 && waits;
  });

it('says that the shop fails and which ticket waits, long before the breaker moves, and no longer than it is so', async () => {
  const world = await World.start({ settings: { slo: { breaker: { window: '1m' } } } });
  const other = await world.waitingRefund();
  const asUsual = world.onShop;
  world.onShop = () => [503, {}];
  const order = world.order();
  const id = await world.write(world.thread(order), whereIs(order));
  expect((await once(world, 'stuck')).stuck).toMatchObject({
    count: 1,
    items: [{ ticketId: id, step: 'run', service: 'shop', error: 'unavailable' }],
  });
  expect(await until(async () => (await waitsOf(world)).failing[0])).toMatchObject({ service: 'shop' });
  expect((await world.get('/v1/slo')).body.level).toBe('normal');
  expect((await waitsOf(world, `?ticketId=${other.id}`)).stuck).toEqual(NONE);
  await world.get('/v1/waits?ticketId=7').expect(400);

  world.onShop = asUsual;
  await world.settled(id);
  await until(async () => (await waitsOf(world)).failing.length === 0);
  expect(await waitsOf(world)).toEqual({ failing: [], stuck: NONE, held: NONE });
});

it('names the helpdesk when a reply cannot be delivered', async () => {
  const world = await World.start();
  const { review, id } = await world.waitingRefund();
  world.onHelpdesk = () => [503, {}];
  await world.decide(review).expect(200);
  expect((await once(world, 'stuck')).stuck.items).toMatchObject([
    { ticketId: id, step: 'write', service: 'helpdesk', target: 'send_reply' },
  ]);
});

it('lists what a pause holds, and calls a withdrawn action paused no more', async () => {
  const world = await World.start();
  await world.http.put('/v1/pauses/actions').auth(TOKEN, { type: 'bearer' }).expect(200);
  const { review, id } = await world.waitingRefund();
  await world.decide(review).expect(200);
  expect(await once(world, 'held')).toMatchObject({
    stuck: NONE,
    held: { count: 1, items: [{ ticketId: id, target: 'refund' }] },
  });
  await world.post(`/v1/tickets/${id}/stop`).expect(200);
  expect((await world.ticket(id)).ledger[0]).toMatchObject({ tool: 'refund', status: 'withdrawn', code: null });
  expect((await waitsOf(world)).held).toEqual(NONE);
});
