import { expect, it } from 'vitest';
import { World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

it("explains a declined refund after the decision, in both languages, and hides a viewer's share of it", async () => {
  const world = await World.start();
  const { id, review } = await world.waitingRefund();
  world.onShop = ({ method }, answer) => (method === 'POST' ? [422, { message: '<b>The card is closed.' }] : answer());
  await world.approve(review);

  const page = await signedIn(world, 'noor', 'reviewer');
  await page.goto(`/trace/${id}`);
  const card = (name: string) => page.getByRole('region', { name }).innerText();
  expect(await card('What was understood')).toMatch(/Read by the rules[^]*No model is configured[^]*Ceramic teapot/);
  expect(await card('What decided it')).toMatch(/Refund \$32\.00[^]*Cheap enough to keep\s+Yes/);
  expect(await card('Drafts')).toContain('Hi Wren');
  expect(await card('What came of it')).toMatch(/Declined[^]*<b>The card is closed\./);
  await page.locator('summary', { hasText: 'find_orders' }).click();
  await page.getByText('"line1": "12 Alder Row"').waitFor();
  expect(await barriersOn(page)).toEqual([]);

  const phone = await signedIn(world, 'teo', 'viewer', { locale: 'zh-CN', viewport: { width: 320, height: 640 } });
  await phone.goto(`/trace/${id}`);
  await phone.getByText('由规则解读').waitFor();
  await phone.locator('summary', { hasText: 'find_orders' }).click();
  await phone.getByText('"line1": "[ADDRESS_').waitFor();
  expect(await phone.locator('main').innerText()).not.toMatch(/Wren|Alder/);
  expect(await barriersOn(phone)).toEqual([]);
  expect(await phone.locator('.page').evaluate((part) => part.scrollWidth > part.clientWidth)).toBe(false);
});
