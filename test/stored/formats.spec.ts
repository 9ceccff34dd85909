import fs from 'node:fs';
import { expect, it } from 'vitest';
import { explanationsOf } from '../support/explanations.js';
import { World } from '../support/world.js';
import { ACCOUNT, restore, type Sample } from './sample.js';

const SAMPLES = fs.readdirSync(import.meta.dirname).filter((name) => /^format-\d+\.json$/.test(name));

it.each(SAMPLES)('opens %s, and takes its review, its run and its write to their ends', async (name) => {
  const sample = JSON.parse(fs.readFileSync(new URL(name, import.meta.url), 'utf8')) as Sample;
  const world = await World.prepare({ databaseUrl: await restore(sample) });
  for (const order of sample.orders) world.shop.orders.set(order.id, order);
  await world.open();
  await world.http.post('/v1/session').send(ACCOUNT).expect(204);

  const { waiting, midRun, inTheAir } = sample.tickets;
  expect(await world.settled(inTheAir.id)).toMatchObject({ status: 'replied' });
  for (const { id } of [waiting, midRun])
    expect(await world.approve((await world.settled(id)).review!)).toMatchObject({ status: 'replied' });
  expect(world.booked).toEqual(['refund K-5001 3200', 'cancel_order K-5003 4100']);
  for (const { id, thread } of [waiting, midRun, inTheAir]) {
    expect(world.received('reply', thread)).toHaveLength(1);
    await world.get(`/v1/tickets/${id}/context`).expect(200);
    await world.get(`/v1/tickets/${id}/trace`).expect(200);
    expect((await explanationsOf(world, id))[0]).toMatchObject({
      readings: [{ by: 'rules' }],
      rules: [{ says: [expect.any(String)] }],
      drafts: [{ by: 'template' }],
    });
  }
});
