import fs from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { newKey } from '../../src/graph/release-signature.js';
import { broken } from '../support/outside.js';
import { World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const openTab = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();
async function confirm(page: Page, name: string) {
  await button(page, name).click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
}

it('lets a lead edit, try, compare, publish and roll back', async () => {
  const world = await World.start();
  const { order } = await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'lead');
  await openTab(page, 'Improve');
  const days = page.getByLabel('Return window, in days');
  await days.fill('-1');
  await page.locator('.mistake').getByText('It must be at least 0.').waitFor();
  expect([await days.getAttribute('aria-invalid'), await button(page, 'Publish').isDisabled()]).toEqual(['true', true]);
  expect(await barriersOn(page)).toEqual([]);
  await days.fill('14');

  await openTab(page, 'Rules');
  await button(page, 'Add a rule').click();
  await page.getByLabel('Name').fill('dear goods');
  await page.keyboard.press('Enter');
  await page.getByLabel('Add a condition').selectOption('items.value');
  await page.getByLabel('Value', { exact: true }).fill('3000');
  await button(page, 'Add').click();
  expect(await page.getByLabel('When', { exact: true }).inputValue()).toBe('items.value >= 3000');
  await page.getByLabel('Say', { exact: true }).selectOption('order_status');
  expect(await barriersOn(page)).toEqual([]);

  await openTab(page, 'Voice');
  await page.getByLabel("The shop's voice").fill('Be brief.');
  await openTab(page, 'Templates');
  await page.getByLabel('Salutation').fill('<img src=x onerror=alert(1)> Ahoy: #1,');
  await page.reload();
  await page.getByLabel("The customer's message").fill(broken(order));
  await page.getByLabel('Their e-mail address').fill(order.customer.email!);
  await button(page, 'Try').click();
  await page.locator('.letter').getByText('<img src=x onerror=alert(1)> Ahoy: #1,').waitFor();
  await button(page, 'Compare').click();
  await page.getByText('$32.00 → $0.00 (-$32.00)').waitFor();
  expect(await barriersOn(page)).toEqual([]);

  await confirm(page, 'Publish');
  await page.getByText('Nothing is changed').waitFor();
  const next = world.order();
  expect(await world.review(world.thread(next), broken(next))).toMatchObject({ rules: ['dear-goods'], actions: [] });
  expect((await world.get('/v1/studio')).body).toMatchObject({
    limits: { returnDays: 14 },
    voice: 'Be brief.',
    lastChange: { by: 'noor' },
  });
  await confirm(page, 'Roll back');
  await page.getByText('Rolled back', { exact: true }).waitFor();
  expect((await world.get('/v1/studio')).body).toMatchObject({ release: null, limits: { returnDays: 30 } });
});

it("shows a lead what a colleague has published meanwhile, and keeps both's changes", async () => {
  const world = await World.start();
  const page = await signedIn(world, 'noor', 'lead');
  await page.goto('/improve');
  await page.getByLabel('Return window, in days').fill('14');
  const basedOn = (await world.get('/v1/studio')).body.version;
  await world
    .post('/v1/studio/publish', { edit: { limits: { returnDays: 60, leadFromMultiple: 5 } }, basedOn })
    .expect(200);
  await page.reload();
  await page.getByText('Another release has come into force').waitFor();
  expect([await page.locator('del').textContent(), await button(page, 'Publish').count()]).toEqual(['60', 0]);
  await button(page, 'Keep my changes').click();
  await confirm(page, 'Publish');
  await page.getByText('Nothing is changed').waitFor();
  expect((await world.get('/v1/studio')).body.limits).toMatchObject({ returnDays: 14, leadFromMultiple: 5 });
});

it('offers the files for download where releases are signed, and the page to no reviewer', async () => {
  const world = await World.start({ settings: { releases: { publicKeys: [newKey().publicKey] } } });
  const page = await signedIn(world, 'noor', 'lead');
  await page.goto('/improve');
  await page.getByText('takes only signed releases').waitFor();
  await page.getByLabel('Return window, in days').fill('14');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'policy.yaml').click()]);
  expect(fs.readFileSync(await download.path(), 'utf8')).toBe('limits:\n  returnDays: 14\n');
  expect(await button(page, 'Publish').count()).toBe(0);

  const reviewer = await signedIn(world, 'ravi', 'reviewer');
  await reviewer.goto('/improve');
  await reviewer.waitForURL(/\/queue/);
});

it("takes a lead from a gap to its article, by a colleague's reply", async () => {
  const world = await World.start();
  const [question, reply] = ['Do you offer engraving on teapots?', 'Engraving on teapots costs <b>five</b> euros.'];
  const thread = world.thread(world.order());
  await world.ask(thread, question);
  await world.write(thread, `Hello Ada,\n${reply}`, { author: 'agent' });
  const page = await signedIn(world, 'noor', 'lead');
  await openTab(page, 'Insights');
  await button(page, `Answer: ${question}`).click();
  const text = page.getByLabel('Text', { exact: true });
  expect(await text.inputValue()).toBe(reply);
  await page.getByLabel('Answer it in').selectOption('warranty.md');
  expect(await text.inputValue()).toMatch(/warranty[^]*\n# Do you offer engraving on teapots\?\n\nEngraving/i);
  expect(await barriersOn(page)).toEqual([]);
  await button(page, 'Save').click();
  await page.getByText('Saved. It is in use').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await openTab(page, 'Insights');
  await page.getByRole('heading', { name: /gaps/i }).waitFor();
  await page.getByText(question).waitFor({ state: 'detached' });
  expect((await world.review(world.thread(world.order()), question)).draft).toContain(reply);
});
