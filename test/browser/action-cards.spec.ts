import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { World } from '../support/world.js';
import { barriersOn, signedIn } from './browser.js';

const GIFT_WRAP = {
  type: 'gift_wrap',
  title: { en: 'Wrap as a gift', zh: '礼品包装' },
  icon: 'pin',
  urgency: 'routine',
};

/** Shows the page each refund as an action that the dashboard has never heard of. */
async function asGiftWrap(page: Page, further: () => { review?: string; paper: string }): Promise<void> {
  await page.route(/\/v1\/tickets(\?|\/[^/]+$)/, async (route) => {
    const response = await route.fetch();
    const json = JSON.parse(await response.text(), (key, value) => {
      const { review, paper } = further();
      if (key === 'review' && value && review) return { ...value, id: review };
      if (value?.type !== 'refund') return value;
      const lines = value.lines?.map((line: object) => ({ ...line, ribbon: 2 }));
      return { ...value, type: GIFT_WRAP.type, paper, lines };
    });
    await route.fulfill({ response, json });
  });
}

const cardOn = (page: Page) => page.locator('.acts');

it("titles an action as the service does, in the reader's language", async () => {
  const world = await World.start();
  await world.waitingRefund();
  for (const [locale, title] of [
    ['en-US', 'Refund'],
    ['zh-CN', '退款'],
  ] as const) {
    const page = await signedIn(world, locale.toLowerCase(), 'viewer', { locale });
    await cardOn(page).locator('.lucide-banknote').waitFor();
    expect(await cardOn(page).locator('b').innerText()).toMatch(new RegExp(`^${title} .*32\\.00$`));
    expect(await cardOn(page).innerText()).not.toMatch(/\w(?<!Rule): /);
    expect(await page.locator('.row .badges').innerText()).toContain(`${title} $32.00`);
  }
});

it('shows a new kind of action with all its arguments, defined or not, and notices when one changes', async () => {
  const world = await World.start();
  await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  let further: { review?: string; paper: string } = { paper: '<b>red</b>' };
  await asGiftWrap(page, () => further);

  await page.reload();
  await cardOn(page).getByText('gift wrap $32.00').waitFor();
  await cardOn(page).getByText('paper: "<b>red</b>"').waitFor();
  await cardOn(page).getByText('· ribbon: 2').waitFor();

  await page.route('**/v1/actions', (route) => route.fulfill({ json: { items: [GIFT_WRAP] } }));
  await page.reload();
  await cardOn(page).getByText('Wrap as a gift $32.00').waitFor();
  await cardOn(page).locator('.lucide-map-pin').waitFor();
  await page.locator('.row').getByText('Wrap as a gift').waitFor();
  expect(await barriersOn(page)).toEqual([]);

  further = { review: crypto.randomUUID(), paper: 'blue' };
  await page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))");
  await page.getByText('The actions are different now.').waitFor();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
