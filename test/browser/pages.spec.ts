import type { BrowserContextOptions } from 'playwright-core';
import { expect, it } from 'vitest';
import { Links } from '../../src/accounts/links.js';
import { until } from '../support/fixtures.js';
import { World } from '../support/world.js';
import { barriersOn, openPage, press, signedIn } from './browser.js';

const PASSWORD = 'three quiet herons';

it('sets up the first admin by a link that works once, signs out, and signs in again', async () => {
  const world = await World.start();
  const link = (await world.service.app.get(Links).forSetup())!;
  const page = await openPage(world);
  const enter = async (password: string) => {
    await page.getByLabel('Name').fill('Ida');
    await page.getByLabel('Password').fill(password);
    await page.keyboard.press('Enter');
  };
  await page.goto(link);
  await page.getByText('Create the first admin').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await enter(PASSWORD);
  await page.getByRole('button', { name: 'Sign out' }).click();

  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  await enter('a wrong password');
  await page.getByText('Wrong name or password.').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await enter(PASSWORD);
  await page.getByText('The queue is clear').waitFor();
  await page.goto(link);
  await page.getByText('This link no longer works').waitFor();
});

it.each<[string, BrowserContextOptions, string]>([
  ['in light English', {}, 'Queue'],
  ['in dark Chinese', { colorScheme: 'dark', locale: 'zh-CN' }, '待审队列'],
  ['on a phone', { viewport: { width: 375, height: 740 }, hasTouch: true }, 'Queue'],
])('has no serious barrier and no sideways scroll on any page, %s', async (_, options, queue) => {
  const world = await World.start();
  const done = await world.waitingRefund();
  await world.approve(done.review);
  const { id } = await world.waitingRefund();
  const handedOff = await world.ask(world.thread(), 'Do you have a showroom in Oslo?');
  const page = await signedIn(world, 'ida', 'admin', options);
  await page.getByRole('heading', { name: queue }).waitFor();

  const pages = {
    '/queue': '.row',
    [`/queue/${id}`]: '.button.primary:enabled',
    [`/handoffs/${handedOff.id}`]: '.outcome',
    [`/tickets/${done.id}`]: '.outcome',
    [`/trace/${done.id}`]: '.node',
    '/insights': '.recharts-bar',
    '/health': '.objective',
    '/settings': '.grant',
  };
  for (const [route, part] of Object.entries(pages)) {
    await page.goto(route);
    await page.locator(part).first().waitFor({ state: 'attached' });
    expect(await barriersOn(page), route).toEqual([]);
    expect(
      await page.evaluate('[...document.querySelectorAll("html, .page")].some((e) => e.scrollWidth > e.clientWidth)'),
      route,
    ).toBe(false);
  }
});

it('searches, draws the path that a run took, pauses, and says when the service is gone', async () => {
  const world = await World.start();
  await world.waitingRefund();
  const wanted = await world.waitingRefund();
  const page = await signedIn(world, 'ida', 'lead');
  const rows = page.locator('.row');
  await until(async () => (await rows.count()) === 2);
  await page.keyboard.press('/');
  await page.keyboard.type(wanted.order.number);
  await until(async () => (await rows.count()) === 1);
  await page.keyboard.press('ArrowDown');
  await page.getByRole('heading', { name: wanted.order.number }).waitFor();

  await press(page, 't');
  await page.getByRole('button', { name: 'resolve' }).click();
  await page
    .getByRole('button', { name: 'faq, not reached' })
    .or(page.getByRole('button', { name: 'faq , not reached' }))
    .waitFor();
  expect(await page.locator('.node[data-state=reached]').allTextContents()).toEqual([
    'intake ▾',
    'resolve ▾',
    'reply ▾',
    'review',
    'refund ▾',
    'plan',
  ]);
  await page.getByText('resolve/refund/read-orders').click();
  await page.locator('.steps').getByText('get_shipments').waitFor();

  await page.keyboard.press('5');
  await page.getByRole('switch', { name: 'Pause actions' }).click();
  await page.getByText('Actions are paused.').waitFor();
  await world.service.close();
  await page.getByText('Connection lost').waitFor();
});
