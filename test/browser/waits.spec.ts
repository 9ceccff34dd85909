import type { BrowserContextOptions } from 'playwright-core';
import { expect, it, onTestFinished, vi } from 'vitest';
import { AutoSender } from '../../src/features/auto-send/auto-sender.js';
import { WARRANTY, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { TOKEN, World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

const put = (world: World, route: string, body?: object) =>
  world.http.put(route).auth(TOKEN, { type: 'bearer' }).send(body).expect(200);

it('says on the queue, the ticket and Health that the shop fails, until it is well', async () => {
  const world = await World.start({ settings: { slo: { breaker: { window: '1m' } } } });
  const page = await signedIn(world, 'noor', 'reviewer');
  const asUsual = world.onShop;
  world.onShop = () => [503, {}];
  const order = world.order();
  const thread = world.thread(order);
  await world.write(thread, whereIs(order));
  await page.getByText('Calls to the shop are failing. 1 ticket cannot go on.').waitFor();
  await page.getByRole('link', { name: thread.id }).click();
  await page.locator('.outcome').getByText('Waiting for the shop').waitFor();
  expect(await page.getByText('Deskhand is working on this').count()).toBe(0);
  await page.getByRole('link', { name: 'See Health' }).click();
  await page.getByRole('region', { name: 'Right now' }).getByText('Calls to the shop are failing.').waitFor();
  await page.getByText('The level rises only when').waitFor();
  expect(await page.locator('.ladder .good').count()).toBe(0);

  world.onShop = asUsual;
  await page.getByText('No call is failing').waitFor();
  await page.locator('.ladder .good').waitFor();
});

it('shows what a pause holds in the place of a clear queue', async () => {
  const world = await World.start();
  await put(world, '/v1/pauses/actions');
  const { review, thread } = await world.waitingRefund();
  await world.decide(review).expect(200);
  const page = await signedIn(world, 'noor', 'reviewer');
  await page.getByText('1 ticket held by a pause.').waitFor();
  expect(await page.locator('.list .state').count()).toBe(0);
  await page.getByRole('link', { name: thread.id }).click();
  await page.locator('.outcome').getByText('Held by a pause').waitFor();
  await page.getByRole('button', { name: 'Take' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Take' }).click();
  await page.goto(`/tickets/${review.ticketId}`);
  await page.getByText('Withdrawn', { exact: true }).waitFor();
});

it('gives a time to review in two units, and the gaps twenty at a time', async () => {
  const world = await World.start();
  await world.approve((await world.waitingRefund()).review);
  await query(
    world.environment.DATABASE_URL!,
    `with reviewed as (update approvals set created_at = decided_at - interval '119 minutes')
     update tickets set glance = glance || jsonb_build_object('gaps', (select jsonb_agg('Q' || n) from generate_series(1, 25) n))`,
  );
  const page = await signedIn(world, 'teo', 'viewer');
  await page.goto('/insights');
  await page.locator('.headlines').getByText('1h 59m').waitFor();
  await page.getByRole('region', { name: 'Resolved with no edit' }).getByText('100% (1 of 1)').waitFor();
  const gaps = page.getByRole('region', { name: 'Knowledge gaps' });
  await gaps.getByText('Showing 20 of 25.').waitFor();
  await gaps.getByRole('button', { name: 'Show more' }).click();
  await gaps.getByRole('listitem').nth(24).waitFor();
  expect(await gaps.getByText('Showing').count()).toBe(0);
});

it.each<[string, BrowserContextOptions]>([
  ['in light English', {}],
  ['on a phone in dark Chinese', { viewport: { width: 375, height: 740 }, colorScheme: 'dark', locale: 'zh-CN' }],
])('has no serious barrier on waits, unattended replies and figures, %s', async (_, options) => {
  const draw = vi.spyOn(AutoSender.prototype, 'draw').mockReturnValue(0.5);
  onTestFinished(() => draw.mockRestore());
  const tickets = { autoSend: { wait: '0', trustedTokens: ['admin-token'] } };
  const world = await World.start({ settings: { tickets, slo: { breaker: { window: '1m' } } } });
  const sql = (text: string) => query(world.environment.DATABASE_URL!, text);
  await world.approve(await world.review(world.thread(), WARRANTY));
  await sql('update track_records set reviews = 100');
  await sql(`insert into track_records values ('earlier', 'too-late', 'en', '[]', 90)`);
  await put(world, '/v1/auto-send', { errorRate: 0.1 });
  await world.ask(world.thread(), WARRANTY);
  const order = world.order();
  await world.approve(await world.review(world.thread(order), whereIs(order)), { text: 'It has come.' });
  await put(world, '/v1/pauses/actions');
  await world.decide((await world.waitingRefund()).review).expect(200);
  world.onShop = () => [503, {}];
  const id = await world.write(world.thread(order), whereIs(order));

  const page = await signedIn(world, 'ida', 'admin', options);
  for (const [route, shown] of [
    ['/queue', '.waits + .waits'],
    [`/tickets/${id}`, '.outcome .muted'],
    ['/health', '.notice .small'],
    ['/automation', '.unattended a'],
    ['/insights', '.shares li'],
  ] as const) {
    await page.goto(route);
    await page.locator(shown).first().waitFor();
    expect(await barriersOn(page)).toEqual([]);
    const overflows = '[...document.querySelectorAll("html, .page")].some((e) => e.scrollWidth > e.clientWidth)';
    expect(await page.evaluate(overflows)).toBe(false);
  }
});
