import { expect, it } from 'vitest';
import { whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { World } from '../support/world.js';

const insightsOf = async (world: World) => (await world.get('/v1/insights?days=7').expect(200)).body;

it('dates a gap by its question, and lists more than twenty', async () => {
  const world = await World.start();
  const sql = (text: string) => query(world.environment.DATABASE_URL!, text);
  const order = world.order();
  const thread = world.thread(order);
  const { id } = await world.approve(await world.review(thread, whereIs(order)));
  await sql(`update tickets set created_at = now() - interval '40 days'`);
  await world.ask(thread, 'Do you have a showroom in Oslo?');
  expect(await insightsOf(world)).toMatchObject({
    gaps: [{ question: 'Do you have a showroom in Oslo?', count: 1, ticketId: id }],
    gapCount: 1,
  });

  await sql(`update tickets set created_at = now(), glance = glance || jsonb_build_object(
    'gaps', (select jsonb_agg('Question ' || n) from generate_series(1, 600) n),
    'gapsAskedAt', jsonb_build_object('Question 1', now() - interval '8 days'))`);
  const { gaps, gapCount } = await insightsOf(world);
  expect([gaps.length, gapCount]).toEqual([500, 599]);
});
