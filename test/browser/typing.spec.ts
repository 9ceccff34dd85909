import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { until } from '../support/fixtures.js';
import { World } from '../support/world.js';
import { append, draftOn, keptOn, press, showing, signedIn, usable } from './browser.js';

/** Strikes keys with the page's clock held, lets its timers run out, and gives the decisions that the page began. */
async function decisionsAfter(page: Page, keys: readonly string[]): Promise<string[]> {
  await usable(page, 'a');
  await page.clock.pauseAt((await page.evaluate<number>('Date.now()')) + 60_000);
  for (const key of keys) {
    if (key === 'Pause') await page.clock.runFor(1000);
    else await (/^[A-Z][a-z]+(\+\w+)?$/.test(key) ? page.keyboard.press(key) : page.keyboard.type(key));
  }
  await page.clock.runFor(1000);
  await page.clock.resume();
  return page.evaluate<string[]>('decisions');
}

async function watched(world: World, width = 1440): Promise<Page> {
  const page = await signedIn(world, `noor-${width}`, 'reviewer', { viewport: { width, height: 900 } });
  await page.clock.install();
  await page.addInitScript(`window.decisions = [];
    const real = fetch;
    window.fetch = (request, ...rest) => {
      const name = request.url.split('/').at(-1);
      if (request.method === 'POST' && name !== 'check') decisions.push(name);
      return real(request, ...rest);
    }`);
  return page;
}

it('decides nothing by a key that is meant for a field', { timeout: 240_000 }, async () => {
  const world = await World.start();
  const { id, order, refund } = await world.waitingRefund();
  const page = await watched(world);
  const search = async (text: string) => {
    await page.getByLabel('Search').fill(text);
    await page.waitForResponse(/search=/);
  };
  const cases: [string, string[], (() => Promise<unknown>)?][] = [
    [
      'again after no match',
      ['Enter', 'a'],
      () => search('nobody').then(() => page.getByText('Nothing matches').waitFor()),
    ],
    ['again after a match', ['Enter', 'Pause', 'a'], () => search(order.number)],
    ['again after clearing', ['Escape', 'a'], () => search('nobody')],
    ['a chord in the search', ['/', 'Control+Enter']],
    ['a chord in a filter', ['Control+Enter'], () => page.getByLabel('Intent').focus()],
    [
      'a field that lost the focus',
      ['a'],
      () =>
        draftOn(page)
          .focus()
          .then(() => draftOn(page).blur()),
    ],
    ['a word with no field', ['anna']],
    ['a slow word with no field', ['m', 'Pause', 'a', 'Pause']],
    ['a capital', ['Shift+A']],
    ['a word that opens a question', ['s', 'Pause', 'orry', 'Enter']],
    ['a sentence on the button', ['my '], () => page.getByRole('button', { name: 'Approve' }).focus()],
  ];
  for (const [name, keys, prepare] of cases) {
    await page.goto(`/queue/${id}`);
    await usable(page, 'a');
    await prepare?.();
    expect.soft(await decisionsAfter(page, keys), name).toEqual([]);
  }

  await page.getByText('so the keys are off').waitFor();
  await page.keyboard.press('Escape');
  await search(order.number);
  await page.locator('.row').waitFor();
  expect(await decisionsAfter(page, ['Escape', 'Escape', 'a'])).toEqual(['approve']);
  await until(() => world.booked.length);
  expect(world.booked).toEqual([refund]);
});

it('keeps the keys off when a narrow window hides the search behind its match', async () => {
  const world = await World.start();
  const { order } = await world.waitingRefund();
  const page = await watched(world, 700);
  await page.goto('/queue');
  await Promise.all([page.waitForResponse(/search=/), page.getByLabel('Search').fill(order.number)]);
  await until(() => page.keyboard.press('Enter').then(() => draftOn(page).isVisible()));
  expect(await decisionsAfter(page, ['a'])).toEqual([]);
});

it('does not confirm a doubtful edit by the keys that follow it', async () => {
  const world = await World.start();
  const { id } = await world.waitingRefund();
  const page = await watched(world);
  await page.goto(`/queue/${id}`);
  for (const key of ['Enter', 'Space']) {
    await append(page, ' And $5.00.');
    await page.keyboard.press('Control+Enter');
    await page.getByRole('dialog', { name: 'Check before sending' }).waitFor();
    expect(await decisionsAfter(page, [key])).toEqual([]);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
  }
});

it('lets a sentence run on in the old text when the draft is replaced, and sends neither by its keys', async () => {
  const world = await World.start();
  const { id, thread, review } = await world.waitingRefund();
  const page = await watched(world);
  await page.goto(`/queue/${id}`);
  await append(page, ' Have');
  // An input method is in mid-word.
  const input = await page.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: 'xie', selectionStart: 3, selectionEnd: 3 });
  const second = await world.review(thread, 'Thank you!');
  await page.getByText('This review has changed.').waitFor();
  await input.send('Input.insertText', { text: '谢' });
  expect(await decisionsAfter(page, [' a day.', 'Control+Enter'])).toEqual([]);
  expect(await keptOn(page)).toEqual([`${review.draft} Have谢 a day.`]);
  expect(await draftOn(page).inputValue()).toBe(second.draft);

  // Before the first letter, too.
  await page.keyboard.press('Escape');
  await append(page, '');
  await world.review(thread, 'The saucer is broken too.');
  await showing(page, '$41.00');
  expect(await decisionsAfter(page, [' And a'])).toEqual([]);
  expect(await keptOn(page)).toEqual([`${second.draft} And a`, `${review.draft} Have谢 a day.`]);
});

it('keeps a form open, with its words, when its review is replaced, and decides nothing by it', async () => {
  const world = await World.start();
  const { id, thread } = await world.waitingRefund();
  const page = await watched(world);
  await page.goto(`/queue/${id}`);
  await press(page, 'x');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.type('Do not pay, ');
  await world.review(thread, 'Thank you!');
  await page.getByRole('dialog').getByText('This review has changed.').waitFor();
  expect(await decisionsAfter(page, ['ask a lead', 'Enter'])).toEqual([]);

  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press(page, 'x');
  expect(await page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('Do not pay, ask a lead');
});
