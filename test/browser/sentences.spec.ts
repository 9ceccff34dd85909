import { expect, it } from 'vitest';
import { broken } from '../support/outside.js';
import { World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

it("words a declined refund, and the warning against paying twice, in the reader's language", async () => {
  const world = await World.start();
  const { order, review, id } = await world.waitingRefund();
  world.onShop = (call, answer) => (call.method === 'POST' ? [422, { message: 'The gateway timed out.' }] : answer());
  await world.approve(review);
  const second = await world.review(world.thread(order), broken(order));

  const page = await signedIn(world, 'mei', 'reviewer', { locale: 'zh-CN' });
  const refund = `订单 ${order.number} 的“退款”（US$32.00，1 × ${order.lines[0]!.name}）`;
  await page.goto(`/tickets/${id}`);
  await page.getByText(`店铺拒绝了${refund}，回复已暂缓：`).waitFor();
  await page.goto(`/tickets/${second.ticketId}`);
  const warning = page.getByText(`店铺曾拒绝${refund}。请先确认支付渠道确实没有付款，以免重复支付。`);
  expect(await warning.innerText()).toContain('The gateway timed out.');
  await page.getByText(`来自店铺订单 ${order.number}：`).waitFor();
  await page.getByText('规则：退款，无需退货').waitFor();
  expect(await barriersOn(page)).toEqual([]);
});

it('shows no id of a rule, a wish or an article', async () => {
  const world = await World.start();
  const order = world.order();
  const where = await world.review(world.thread(order), `Where is my order ${order.number}?`);
  const question = await world.review(world.thread(world.order()), 'How long is the warranty?');
  expect([where.rules, question.rules]).toEqual([['where'], [expect.stringMatching(/^article:warranty\.md#\d/)]]);
  const lost = await world.ask(world.thread(order), `Order ${order.number} says delivered, but I never received it.`);
  const handedOff = await world.approve(lost.review!);
  expect(handedOff.summary).toContain('not_received');

  const page = await signedIn(world, 'noor', 'reviewer');
  await page.goto(`/tickets/${where.ticketId}`);
  await page.getByText('Rule: Order status').waitFor();
  await page.goto(`/tickets/${question.ticketId}`);
  await page.getByText('Rule: Article “warranty”').waitFor();
  await page.getByText('From the article “warranty”:').waitFor();
  await page.goto(`/tickets/${handedOff.id}`);
  await page.getByText(/The customer writes about: .*an order not received/).waitFor();
});

it("words the service's refusal", async () => {
  const world = await World.start();
  const page = await signedIn(world, 'mei', 'reviewer', { locale: 'zh-CN' });
  await page.route(`**/v1/insights*`, async (route) =>
    route.fulfill({ response: await route.fetch({ url: `${world.url}/v1/accounts` }) }),
  );
  await page.goto('/insights');
  expect(await page.getByText('此操作需要').first().textContent()).toContain('此操作需要管理员角色。');
});
