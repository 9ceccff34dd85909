import fs from 'node:fs';
import { expect, it } from 'vitest';
import { until } from '../support/fixtures.js';
import { World } from '../support/world.js';
import { ACCOUNT, tablesOf, type Sample } from './sample.js';

it('writes a sample of the format that FORMAT names', async () => {
  const world = await World.start();
  const { path } = (await world.post('/v1/accounts', { name: ACCOUNT.name, role: 'reviewer' }).expect(201)).body;
  await world.http.post('/v1/session/redeem').send({ secret: path.split('#')[1], password: ACCOUNT.password });
  const [waiting, inTheAir] = [await world.waitingRefund(), await world.waitingRefund()];
  const unshipped = world.order({ status: 'pending' });
  const thread = world.thread(unshipped);

  // The shop books the refund and never answers, nor does it answer a read of the unshipped order.
  const held = new Set<string>();
  world.onShop = ({ method, url }, answer) => {
    const answered = answer();
    if (method !== 'POST' && url.pathname !== `/orders/${unshipped.id}`) return answered;
    held.add(method);
    return new Promise(() => {});
  };
  await world.decide(inTheAir.review).expect(200);
  const id = await world.write(thread, `Please cancel order ${unshipped.number}.`);
  await until(() => held.size === 2);

  const sample: Sample = {
    tickets: {
      waiting: { id: waiting.id, thread: waiting.thread },
      inTheAir: { id: inTheAir.id, thread: inTheAir.thread },
      midRun: { id, thread },
    },
    orders: [...world.shop.orders.values()],
    tables: await tablesOf(world.environment.DATABASE_URL!),
  };
  expect(sample.tables.ledger).toContainEqual(expect.objectContaining({ tool: 'refund', status: 'sent' }));
  const file = new URL(`format-${process.env.FORMAT}.json`, import.meta.url);
  fs.writeFileSync(file, `${JSON.stringify(sample)}\n`, { flag: 'wx' });
});
