import type { Page } from 'playwright-core';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Accounts } from '../../src/accounts/accounts.js';
import { Links } from '../../src/accounts/links.js';
import { AutoSender } from '../../src/features/auto-send/auto-sender.js';
import { Gate, until } from '../support/fixtures.js';
import { asUsual, whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { TOKEN, World } from '../support/world.js';
import { append, barriersOn, draftOn, keptOn, press, showing, signedIn, usable } from './browser.js';

const PASSWORD = 'three quiet herons';
const rows = (world: World, sql: string) => query(world.environment.DATABASE_URL!, sql);

async function confirm(page: Page, key: string): Promise<void> {
  await press(page, key);
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Enter');
}

it('stays with an edit when its ticket is taken, until it is discarded', async () => {
  const world = await World.start();
  const { review } = await world.waitingRefund();
  await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  await append(page, ' Take care.');
  await page.keyboard.press('Escape');
  await confirm(page, 's');
  await page.getByText('noor has taken the ticket.').waitFor();
  await page.reload();
  await usable(page, 'b');
  expect(await keptOn(page)).toEqual([`${review.draft} Take care.`]);
  expect(await barriersOn(page)).toEqual([]);
  await page.getByRole('button', { name: 'Discard' }).click();
  expect(await keptOn(page)).toEqual([]);
});

it.each<[string, (world: World) => void]>([
  ['the shop refuses', (world) => (world.onShop = ({ method }, answer) => (method === 'POST' ? [422, {}] : answer()))],
  [
    'delivery fails',
    (world) => (world.onHelpdesk = ({ body }, answer) => (body.includes('"reply"') ? [410] : answer())),
  ],
])('keeps an approved edit when %s, for anyone to take up, until a reply has gone', async (_, fail) => {
  const world = await World.start();
  const { id, thread, review } = await world.waitingRefund();
  const text = `${review.draft} Take care.`;
  fail(world);
  await world.approve(review, { text });
  Object.assign(world, { onShop: asUsual, onHelpdesk: asUsual });
  const page = await signedIn(world, 'noor', 'reviewer');
  await page.goto(`/tickets/${id}`);
  await page.getByText('Not confirmed as sent').waitFor();
  expect(await keptOn(page)).toEqual([text]);

  await confirm(page, 'b');
  await usable(page, 'a');
  const next = await world.review(thread, 'Thank you!');
  await page.getByText('The customer has written again.').waitFor();
  expect([await draftOn(page).inputValue(), await keptOn(page)]).toEqual([next.draft, [text]]);
  await page.getByRole('button', { name: 'Use this text' }).click();
  expect([await draftOn(page).inputValue(), await keptOn(page)]).toEqual([text, []]);
  await press(page, 'a');
  const asked = page.getByRole('button', { name: 'Approve anyway' });
  await asked.or(page.getByText('noor approved this.')).waitFor();
  if (await asked.isVisible()) await asked.click();
  await page.getByRole('article').getByText('Replied').waitFor();
  expect([world.received('reply', thread), await keptOn(page)]).toMatchObject([[{ text }], []]);
});

it('gives unsent words back to their account, and the next person none of them nor anything read before', async () => {
  const world = await World.start();
  const { id, review } = await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  await world.service.app.get(Accounts).add('teo', 'reviewer', 'test');
  const links = world.service.app.get(Links);
  for (const name of ['noor', 'teo'])
    await links.redeem((await links.create('password', name)).split('#')[1]!, { password: PASSWORD });
  const afterTheSession = async (name: string) => {
    await rows(world, 'delete from sessions');
    await page.getByLabel('Name').fill(name);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('navigation').getByText(name).waitFor();
  };
  await afterTheSession('noor');
  await append(page, ' From Noor.');
  await page.keyboard.press('Escape');
  await press(page, 'x');
  await page.getByRole('dialog').getByRole('textbox').fill('Noor doubts it');
  await afterTheSession('noor');
  await showing(page, 'From Noor.');

  const gate = new Gate();
  await page.route(/\/v1\/tickets/, async (route) => {
    if (await page.getByRole('navigation').getByText('teo').count()) await gate.passed();
    await route.continue();
  });
  await afterTheSession('teo');
  expect(await page.locator('.row, article').count()).toBe(0);
  gate.open();
  await press(page, 'x');
  expect(await page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('');
  expect([await draftOn(page).inputValue(), await keptOn(page)]).toEqual([review.draft, []]);
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain('Noor');

  // Another tab signs in, and so changes whose this one is.
  await page.keyboard.press('Escape');
  await append(page, ' From Teo.');
  const other = await page.context().newPage();
  await other.goto(await links.create('sign_in', 'noor'));
  await other.getByRole('navigation').waitFor();
  await page.keyboard.press('Control+Enter');
  await page.getByRole('navigation').getByText('noor').waitFor();
  expect([await draftOn(page).inputValue(), (await world.ticket(id)).status]).toEqual([
    review.draft,
    'awaiting_review',
  ]);
});

/** A reply that waits an hour to send itself. */
async function waitingReply() {
  const autoSend = { wait: '1h', trustedTokens: ['admin-token'] };
  const world = await World.start({ settings: { tickets: { autoSend } } });
  const draw = vi.spyOn(AutoSender.prototype, 'draw').mockReturnValue(0.5);
  onTestFinished(() => draw.mockRestore());
  const [first, order] = [world.order(), world.order()];
  await world.approve(await world.review(world.thread(first), whereIs(first)));
  await rows(world, 'update track_records set reviews = 100');
  await world.http.put('/v1/auto-send').auth(TOKEN, { type: 'bearer' }).send({ errorRate: 0.2 }).expect(200);
  const thread = world.thread(order);
  const id = await world.write(thread, whereIs(order));
  const review = await until(async () => (await world.ticket(id)).review);
  const page = await signedIn(world, 'noor', 'reviewer', { timezoneId: 'UTC' });
  await page.goto(`/tickets/${id}`);
  return { world, page, id, thread, review };
}

it('says when a reply will send itself, and holds it once someone edits, through a lost request', async () => {
  const { world, page, id, thread, review } = await waitingReply();
  const time = new Date(review.autoSendAt!).toLocaleTimeString('en-US', { timeZone: 'UTC' }).split(/\s/)[0]!;
  await page
    .locator('.row')
    .getByText(new RegExp(`Auto-sends at .*${time}`))
    .waitFor();
  await page.getByText(new RegExp(`This reply sends itself at .*${time}`)).waitFor();
  expect(await barriersOn(page)).toEqual([]);

  await page.route('**/hold', (route) => route.abort());
  await append(page, '');
  await page.getByText('It could not be held yet').waitFor();
  await page.unroute('**/hold');
  await page.getByText('This reply sends itself').waitFor({ state: 'detached' });
  expect(await world.ticket(id)).toMatchObject({ queued: true, review: { id: review.id, autoSendAt: null } });
  await page.keyboard.type(' Enjoy.');
  await page.keyboard.press('Control+Enter');
  await until(() => world.received('reply', thread).length);
  expect(world.received('reply', thread)).toMatchObject([{ text: `${review.draft} Enjoy.`, approvedBy: 'noor' }]);
});

it('tells an editor whose hold came too late, and keeps their words', async () => {
  const { world, page, id, thread, review } = await waitingReply();
  const gate = new Gate();
  await page.route('**/hold', (route) => gate.passed().then(() => route.continue()));
  await append(page, ' Enjoy');
  await rows(world, 'update auto_replies set due_at = now()');
  await world.settled(id);
  gate.open();
  await page.getByText('Auto-send released its draft before it could be held.').waitFor();
  await page.keyboard.type(' it.');
  expect(await keptOn(page)).toEqual([`${review.draft} Enjoy it.`]);
  expect(world.received('reply', thread)).toMatchObject([{ text: review.draft }]);
});
