import { expect, it } from 'vitest';
import { World } from '../support/world.js';

it('gives a code and values beside the English, to a caller who asks for them', async () => {
  const world = await World.start();
  const { order, review, id } = await world.waitingRefund();
  world.onShop = (call, answer) => (call.method === 'POST' ? [422, { message: 'The gateway timed out.' }] : answer());
  const plain = await world.approve(review);
  expect(plain).not.toHaveProperty('sentences');
  expect(plain.summary).toMatch(/^The shop refused the refund of \$32\.00 on order /);

  const { body } = await world
    .get(`/v1/tickets/${id}`)
    .set('prefer', 'sentences')
    .expect('vary', /prefer/i);
  const refund = { type: 'refund', order: order.number, money: { amount: 3200, currency: 'USD' } };
  expect(body.summary).toBe(plain.summary);
  expect(body.sentences.find(({ text }: { text: string }) => text === plain.summary).parts).toMatchObject([
    { code: 'action_declined', values: { system: 'The shop', action: { actions: [refund] } } },
  ]);

  const refused = await world.decide(review).set('prefer', 'sentences').expect(409);
  expect(refused.body.sentences).toMatchObject([
    { text: refused.body.detail, parts: [{ code: 'decided', values: { outcome: 'approved' } }] },
  ]);
});
