import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { CHANGES_CHANNEL } from '../../src/platform/journal/changes.js';
import { Journal } from '../../src/platform/journal/journal.js';
import { Gate, until } from '../support/fixtures.js';
import { asUsual, broken } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { TOKEN, World } from '../support/world.js';
import { signedIn } from './browser.js';

/** A page whose polls never fire, so that only the stream can change it. */
async function withoutPolls(world: World, route: string): Promise<Page> {
  const page = await signedIn(world, 'noor', 'reviewer');
  await page.addInitScript('window.setInterval = () => 0');
  await Promise.all([page.waitForResponse('**/v1/events'), page.goto(route)]);
  return page;
}

const setHidden = (page: Page, hidden: boolean) =>
  page.evaluate(`Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'))`);

it('shows new tickets, notes, pauses and a disabling with no poll', async () => {
  const world = await World.start();
  const page = await withoutPolls(world, '/handoffs');
  await page.getByText('No hand-offs').waitFor();
  const thread = world.thread();
  await world.ask(thread, 'Do you have a showroom in Oslo?');
  const conversation = page.getByRole('region', { name: 'Conversation' });
  await conversation.getByText('showroom in Oslo').waitFor();
  await world.handOffs(thread);
  await world.write(thread, 'Ask Ida about Oslo.', { author: 'agent', private: true });
  await conversation.getByText('Ask Ida about Oslo.').waitFor();

  await world.waitingRefund();
  await page.getByRole('link', { name: 'Queue 1' }).waitFor();
  await world.http.put('/v1/pauses/replies').auth(TOKEN, { type: 'bearer' });
  await page.getByText('Replies are paused.').waitFor();
  await world.http.patch('/v1/accounts/noor').auth(TOKEN, { type: 'bearer' }).send({ disabled: true });
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect(await page.getByText('Oslo').count()).toBe(0);
});

it("follows a run in its trace, and does not read it again for another ticket's", async () => {
  const world = await World.start();
  const heard = new Set<string>();
  world.service.app.get(Journal).listen(({ name }) => heard.add(name));
  const [order, gate] = [world.order(), new Gate()];
  world.onShop = (_, answer) => gate.passed().then(answer);
  const id = await world.write(world.thread(order), broken(order));
  await gate.reached();
  const page = await withoutPolls(world, `/trace/${id}`);
  const reached = page.locator('.node[data-state=reached]');
  await reached.first().waitFor();
  expect(await reached.allTextContents()).not.toContain('review');
  world.onShop = asUsual;
  gate.open();
  await reached.getByText('review').waitFor();
  // The audit is the run's last event, and comes up to a second after its pause.
  await until(() => heard.has('run.audited'));

  // The counts rest longer between reads than a trace, so this one's last read comes before the second new count.
  for (const name of ['Queue 2', 'Queue 3']) {
    await world.waitingRefund();
    await page.getByRole('link', { name }).waitFor();
  }
  const reads: string[] = [];
  page.on('request', (request) => reads.push(request.url()));
  await world.waitingRefund();
  await page.getByRole('link', { name: 'Queue 4' }).waitFor();
  expect(reads.filter((url) => url.includes(id))).toEqual([]);
});

it('lets go of the stream while hidden, and catches up when shown and after a lost database', async () => {
  const world = await World.start();
  const page = await withoutPolls(world, '/tickets');
  await page.getByText('No tickets yet').waitFor();
  const closed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/v1/events'));
  await setHidden(page, true);
  await closed;
  await world.waitingRefund();
  const rows = page.locator('.row');
  await setHidden(page, false);
  await until(async () => (await rows.count()) === 1);

  await page.route('**/v1/events', (route) => world.waitingRefund().then(() => route.fulfill({ status: 502 })), {
    times: 1,
  });
  await query(
    world.environment.DATABASE_URL!,
    `select pg_terminate_backend(pid) from pg_stat_activity
     where datname = current_database() and query = 'listen ${CHANGES_CHANNEL}'`,
  );
  await rows.nth(1).waitFor();
  expect(await rows.count()).toBe(2);
});

it('polls where a proxy lets no stream through', async () => {
  const world = await World.start();
  const page = await signedIn(world, 'noor', 'reviewer');
  await page.route('**/v1/events', () => {});
  await page.goto('/tickets');
  await page.getByText('No tickets yet').waitFor();
  const { order } = await world.waitingRefund();
  await page.getByRole('heading', { name: order.number }).waitFor();
  expect(await page.locator('.row').count()).toBe(1);
});
