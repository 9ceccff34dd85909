import type { BrowserContextOptions } from 'playwright-core';
import { expect, it } from 'vitest';
import { until } from '../support/fixtures.js';
import { whereIs } from '../support/outside.js';
import { TOKEN, World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

const settings = { slo: { breaker: { window: '1m' } } };

/** A ticket that was handed off because the shop was down, once the figures have it. */
async function failedLookup(world: World) {
  world.onShop = () => [503, {}];
  const order = world.order();
  const id = await world.write(world.thread(order), whereIs(order));
  await until(async () => (await world.get('/v1/slo')).body.objectives[0].error);
  return world.ticket(id);
}

it('claims nothing with little traffic, and leads from what fails to its ticket', async () => {
  const world = await World.start({ settings });
  const page = await signedIn(world, 'teo', 'viewer');
  await page.keyboard.press('6');
  const calls = page.getByRole('region', { name: 'Calls succeed' });
  await calls.getByText('No traffic').waitFor();
  expect(await page.getByRole('button', { name: 'Hold' }).count()).toBe(0);
  await world.waitingRefund();
  await calls.getByText('Too few to tell').waitFor();
  expect(await calls.textContent()).toContain('It takes 2,000');

  const { id, externalId } = await failedLookup(world);
  await calls.getByText('Below target').waitFor();
  await calls.getByText('unavailable').waitFor();
  await calls.getByRole('link', { name: `Ticket ${externalId}` }).click();
  await page.waitForURL(`/tickets/${id}`);
});

it('asks an admin before it holds a level, and tells everyone until that ends', async () => {
  const world = await World.start();
  const [admin, reviewer] = [await signedIn(world, 'ida', 'admin'), await signedIn(world, 'noor', 'reviewer')];
  const override = async () => (await world.get('/v1/slo')).body.override;
  const answer = async (button: string, key: string) => {
    await admin.getByRole('button', { name: button }).press('Enter');
    await admin.getByRole('dialog').waitFor();
    expect(await barriersOn(admin)).toEqual([]);
    await admin.keyboard.press(key);
    await admin.getByRole('dialog').waitFor({ state: 'detached' });
  };
  await admin.keyboard.press('6');
  await admin.getByLabel('Level to hold').selectOption('throttle');
  // Keys are off after a field until it is left on purpose.
  await admin.getByLabel('Level to hold').press('Tab');
  await answer('Hold', 'Escape');
  expect(await override()).toBeNull();

  await answer('Hold', 'Enter');
  const banner = reviewer.getByText('ida holds the level at Throttled.');
  await banner.waitFor();
  expect(await override()).toMatchObject({ level: 'throttle', by: 'ida' });
  await reviewer.getByRole('link', { name: 'See Health' }).click();
  await reviewer.getByText('The automatic level is Normal.').waitFor();

  await answer('Back to automatic', 'Enter');
  await banner.waitFor({ state: 'detached' });
  expect(await override()).toBeNull();
});

it('opens a dialog again straight after Escape has closed it', async () => {
  const admin = await signedIn(await World.start(), 'ida', 'admin');
  await admin.keyboard.press('6');
  await admin.getByRole('button', { name: 'Hold' }).click();
  await admin.getByRole('dialog').waitFor();
  // The close event is kept back, as a busy browser does, until the button has been pressed again.
  await admin.evaluate(`window.addEventListener('close', (event) => event.stopPropagation(), { capture: true })`);
  await admin.keyboard.press('Escape');
  await admin.getByRole('dialog').waitFor({ state: 'detached' });
  await admin.getByRole('button', { name: 'Hold' }).press('Enter');
  await admin.getByRole('dialog').waitFor();
  expect(await admin.getByRole('dialog').count()).toBe(1);
});

it.each<[string, BrowserContextOptions]>([
  ['in light English', {}],
  ['in dark Chinese', { colorScheme: 'dark', locale: 'zh-CN' }],
  ['on a phone', { viewport: { width: 375, height: 740 }, hasTouch: true }],
])('has no serious barrier and no sideways scroll, %s', async (_, options) => {
  const world = await World.start({ settings });
  await world.waitingRefund();
  await failedLookup(world);
  await world.http.put('/v1/slo/override').auth(TOKEN, { type: 'bearer' }).send({ level: 'degrade' }).expect(200);
  const page = await signedIn(world, 'ida', 'admin', options);
  await page.locator('.strip a').last().waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await page.locator('.strip a').last().click();
  await page.locator('.sample a').first().waitFor();
  expect(await barriersOn(page)).toEqual([]);
  expect(
    await page.evaluate('[...document.querySelectorAll("html, .page")].some((e) => e.scrollWidth > e.clientWidth)'),
  ).toBe(false);
});
