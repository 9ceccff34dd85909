import { expect, it } from 'vitest';
import { Accounts } from '../../src/accounts/accounts.js';
import { ApiTokens } from '../../src/accounts/api-tokens.js';
import { Links } from '../../src/accounts/links.js';
import { World } from '../support/world.js';
import { barriersOn, openPage, signedIn } from './browser.js';

const [FIRST, SECOND] = ['three quiet herons', 'four louder egrets'];

it('follows a new link in the same tab, changes the password, and says when signing out fails', async () => {
  const world = await World.start();
  await world.service.app.get(Accounts).add('noor', 'viewer', 'test');
  const page = await openPage(world);
  await page.goto('/welcome#spent');
  await page.getByText('This link no longer works').waitFor();
  await page.goto(await world.service.app.get(Links).create('password', 'noor'));
  await page.getByLabel('Password').fill(FIRST);
  await page.keyboard.press('Enter');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Change password' }).click();
  await page.getByLabel('Current password').fill('a guess');
  await page.getByLabel('New password').fill(SECOND);
  await page.keyboard.press('Enter');
  await page.getByText('The current password is wrong.').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await page.getByLabel('Current password').fill(FIRST);
  await page.keyboard.press('Enter');
  await page.getByText('Your password is changed.').waitFor();
  await world.http.post('/v1/session').send({ name: 'noor', password: SECOND }).expect(204);

  const signOut = () => page.getByRole('navigation').getByRole('button', { name: 'Sign out' }).click();
  await page.route('**/v1/session', (route) =>
    route.request().method() === 'DELETE' ? route.abort() : route.fallback(),
  );
  await signOut();
  await page.getByText('you are still signed in').waitFor();
  await page.unroute('**/v1/session');
  await signOut();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
});

it('asks before a change of role or a disabling, tells the person why, and links to the public address', async () => {
  const world = await World.start({ settings: { publicUrl: 'https://desk.example' } });
  const [ida, teo] = [await signedIn(world, 'ida', 'admin'), await signedIn(world, 'teo', 'admin')];
  await world.service.app.get(ApiTokens).create('grafana', 'viewer', 'teo');
  const stored = async () => (await world.service.app.get(Accounts).list()).find(({ name }) => name === 'teo');
  await ida.goto('/settings/');
  await ida.getByText('Made by teo').waitFor();

  const dialog = ida.getByRole('dialog');
  await ida.getByLabel('Role: teo').selectOption('lead');
  await dialog.getByText('teo goes from Admin to Lead').waitFor();
  expect(await barriersOn(ida)).toEqual([]);
  expect(await stored()).toMatchObject({ role: 'admin' });
  await dialog.getByRole('button', { name: 'Change role' }).click();
  await dialog.waitFor({ state: 'detached' });
  await ida.getByRole('button', { name: 'Disable' }).click();
  expect(await stored()).toMatchObject({ role: 'lead', disabled: false });
  await dialog.getByRole('button', { name: 'Disable' }).click();
  await ida.getByText('Stopped: its maker is disabled').waitFor();
  await teo.getByText('an admin disabled your account').waitFor();
  expect(await barriersOn(teo)).toEqual([]);

  await ida.getByLabel('Name').first().fill('प्रिया');
  await ida.keyboard.press('Enter');
  expect(await dialog.getByRole('textbox').inputValue()).toMatch(/^https:\/\/desk\.example\/welcome#/);
});

it.each(['en-US', 'zh-CN'])('fits the navigation into 320 px, in %s, and leads /login to the queue', async (locale) => {
  const world = await World.start();
  await world.waitingRefund();
  const page = await signedIn(world, 'ida', 'admin', { locale, viewport: { width: 320, height: 640 } });
  await page.goto('/login');
  await page.waitForURL('**/queue');
  const links = await page.getByRole('navigation').getByRole('link').all();
  expect(links.length).toBeGreaterThanOrEqual(7);
  for (const link of links) {
    await link.click();
    const { x, width } = (await link.boundingBox())!;
    expect([x >= 0, width >= 24, x + width <= 320]).toEqual([true, true, true]);
    expect(await page.getByRole('navigation').evaluate((nav) => nav.scrollWidth <= 320)).toBe(true);
  }
});
