import { expect, it } from 'vitest';
import { broken, whereIs } from '../support/outside.js';
import { World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

it("shows a kind's progress, and lets an admin turn auto-send on and off", async () => {
  const world = await World.start({ settings: { tickets: { autoSend: { trustedTokens: ['admin-token'] } } } });
  const order = world.order();
  await world.approve(await world.review(world.thread(order), whereIs(order)));
  const page = await signedIn(world, 'noor', 'admin');
  await page.goto('/automation');
  await page.getByText('0 of 1 edited or rejected').waitFor();
  await page.getByRole('button', { name: 'Turn on' }).click();
  await page.getByLabel('Accepted error rate').fill('10');
  expect(await barriersOn(page)).toEqual([]);
  await page.keyboard.press('Enter');
  await page.getByText('below 10%').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await page.getByRole('button', { name: 'Stop auto-send' }).click();
  await page.getByRole('button', { name: 'Turn on' }).waitFor();
  expect((await world.get('/v1/automation')).body).toMatchObject({ enabled: false, errorRate: 0.1, changedBy: 'noor' });
});

it("shows a shadow draft beside staff's reply, each as text", async () => {
  const world = await World.start({ settings: { tickets: { shadow: true } } });
  const order = world.order();
  const thread = world.thread(order);
  await world.ask(thread, broken(order));
  await world.write(thread, '<img src=x onerror=alert(1)> Refunded.', { author: 'agent' });
  const page = await signedIn(world, 'noor', 'viewer');
  await page.getByText('Shadow mode is on').waitFor();
  await page.goto('/automation');
  await page.getByText('<img src=x onerror=alert(1)> Refunded.').waitFor();
  expect(await page.getByRole('article').textContent()).toContain('“Refund” of $32.00');
  expect(await barriersOn(page)).toEqual([]);
});
