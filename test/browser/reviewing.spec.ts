import { expect, it } from 'vitest';
import { until } from '../support/fixtures.js';
import { whereIs } from '../support/outside.js';
import { photoHost } from '../support/photo.js';
import { World } from '../support/world.js';
import { append, barriersOn, draftOn, keptOn, press, showing, signedIn } from './browser.js';

it('clears the queue by keyboard alone, a cancellation first, and each next ticket opens by itself', async () => {
  const world = await World.start();
  const first = await world.waitingRefund();
  const unshipped = world.order({ status: 'pending' });
  await world.review(world.thread(unshipped), `Please cancel order ${unshipped.number}.`);
  const page = await signedIn(world, 'noor', 'reviewer');

  await showing(page, `cancelled order ${unshipped.number}`);
  expect(await barriersOn(page)).toEqual([]);
  await press(page, 'a');
  await showing(page, first.order.number);
  await page.getByText(`From the shop's order ${first.order.number}`).waitFor();
  await press(page, 'a');
  await page.getByText('The queue is clear').waitFor();
  await world.settled(first.id);
  expect(world.booked).toEqual([`cancel_order ${unshipped.number} 4100`, first.refund]);
  expect(world.received('reply', first.thread)).toMatchObject([{ text: first.review.draft, approvedBy: 'noor' }]);

  await showing(page, (await world.waitingRefund()).order.number);
});

it('sends an edit, and flags one that contradicts the action before it goes', async () => {
  const world = await World.start();
  const { thread, review, id } = await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  await showing(page, '$32.00');
  await draftOn(page).fill(review.draft.replace('$32.00', '$23.00'));
  await page.getByText('does not state $32.00').waitFor();
  await page.keyboard.press('Escape');
  await press(page, 'a');
  await page.getByRole('dialog', { name: 'Check before sending' }).waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await page.keyboard.press('Escape');
  expect((await world.ticket(id)).status).toBe('awaiting_review');

  await press(page, 'u');
  // Each of these letters is a shortcut outside a field.
  await append(page, ' Relax, a cup');
  await page.keyboard.press('Control+Enter');
  await until(() => world.received('reply', thread).length);
  expect(world.received('reply', thread)).toMatchObject([{ text: `${review.draft} Relax, a cup` }]);
});

it('shows two reviewers each other, and the loser of their race why, with the text that was typed', async () => {
  const world = await World.start();
  const { thread, id, refund } = await world.waitingRefund();
  const [winner, loser] = [await signedIn(world, 'noor', 'reviewer'), await signedIn(world, 'teo', 'reviewer')];
  await loser.getByRole('article').getByText('noor has this open').waitFor({ state: 'attached' });
  await append(loser, ' From Teo.');
  await loser.route('**/approve', async (route) => {
    await press(winner, 'a');
    await until(() => world.booked.length);
    await route.continue();
  });
  await loser.keyboard.press('Control+Enter');

  await loser.getByText('noor approved this.').waitFor();
  expect(await keptOn(loser)).toEqual([expect.stringContaining('From Teo.')]);
  await world.settled(id);
  expect([world.booked, world.received('reply', thread)]).toMatchObject([[refund], [{ approvedBy: 'noor' }]]);
});

it('shows a new draft in place of an edit, and sends the old words only once they are taken up', async () => {
  const world = await World.start();
  const { id, thread, refund, review } = await world.waitingRefund();
  const text = `${review.draft} Take care.`;
  const page = await signedIn(world, 'noor', 'reviewer');
  await append(page, ' Take care.');
  await page.route('**/approve', (route) => world.review(thread, 'Thank you!').then(() => route.continue()), {
    times: 1,
  });
  await page.keyboard.press('Control+Enter');

  await page.getByText('The customer has written again. The actions are the same. Your text is kept.').waitFor();
  await page.reload();
  await press(page, 'a');
  await page.getByRole('dialog').getByText('This sends the new draft').waitFor();
  const { draft } = (await world.ticket(id)).review!;
  expect([await draftOn(page).inputValue(), await keptOn(page), world.booked]).toEqual([draft, [text], []]);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press(page, 'u');
  await showing(page, 'Take care.');
  await press(page, 'a');
  await until(() => world.received('reply', thread).length);
  expect([world.booked, world.received('reply', thread)]).toMatchObject([[refund], [{ text }]]);
});

it('does not carry a text over to other actions, and asks before approving those', async () => {
  const world = await World.start();
  const { thread } = await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  await append(page, ' Take care.');
  await page.keyboard.press('Escape');
  await world.review(thread, 'The saucer is broken too.');

  await showing(page, '$41.00');
  expect(await keptOn(page)).toEqual([expect.stringContaining('Take care.')]);
  await press(page, 'a');
  await page.getByRole('dialog').getByText('The actions are different now.').waitFor();
  expect(world.booked).toEqual([]);
});

it("keeps an amount above a reviewer's limit for a lead", async () => {
  const world = await World.start();
  const order = world.order({ status: 'pending', lines: [{ name: 'Sofa', paid: 90_000 }] });
  await world.review(world.thread(order), `Please cancel order ${order.number}.`);
  const reviewer = await signedIn(world, 'noor', 'reviewer');
  await reviewer.getByText('This amount needs a lead').waitFor();
  expect(await reviewer.getByRole('button', { name: 'Approve' }).isDisabled()).toBe(true);

  await press(await signedIn(world, 'ida', 'lead'), 'a');
  await reviewer.getByText('ida approved this.').waitFor();
  await until(() => world.booked.length);
  expect(world.booked).toEqual([`cancel_order ${order.number} 90000`]);
});

it('changes lines, drops an action and corrects the intent by keyboard, and code works out the rest', async () => {
  const world = await World.start();
  const { order, id } = await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  const fill = async (key: string, ...keys: string[]) => {
    await press(page, key);
    await page.getByRole('dialog').waitFor();
    for (const each of [...keys, 'Enter']) await page.keyboard.press(each);
  };
  await fill('l', 'Tab', '1');
  await showing(page, '$41.00');
  await fill('d');
  await showing(page, "haven't gone ahead");
  await fill('c', 'A', 'A', 'Tab');
  await showing(page, order.shipments[0]!.trackingNumber);
  await fill('x', 'N', 'o');
  await until(async () => (await world.ticket(id)).status === 'handed_off');
  expect((await world.ticket(id)).summary).toBe('noor rejected the draft: No');
});

it('brings a declined action back to the queue with its reason, from where it can be given back', async () => {
  const world = await World.start();
  const { review } = await world.waitingRefund();
  world.onShop = ({ method }, answer) => (method === 'POST' ? [422, { message: 'The card is closed.' }] : answer());
  await world.approve(review);
  const page = await signedIn(world, 'noor', 'reviewer');
  await page.getByText('The card is closed.').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  await press(page, 'b');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Enter');
  await showing(page, '$32.00');
});

it('shows markup in a ticket as text, runs none of it, and loads nothing that it names', async () => {
  const world = await World.start();
  const script = `<img src="http://127.0.0.1:1/x" onerror="alert(1)"><script>alert(2)</script>`;
  const order = world.order({ status: 'shipped', lines: [{ name: script, paid: 100 }] });
  order.shipments[0]!.events[0]!.description = script;
  const thread = { ...world.thread(order, { name: script }), subject: script };
  const host = await photoHost();
  const attachments = [
    { name: script, url: 'javascript:alert(3)' },
    { name: 'photo.jpg', url: `${host.url}/photo.jpg` },
  ];
  await world.review(thread, `${whereIs(order)}\n${script}`, { attachments });
  const page = await signedIn(world, 'noor', 'reviewer');

  await showing(page, script);
  const conversation = page.getByRole('region', { name: 'Conversation' });
  expect(await conversation.textContent()).toContain(script);
  await conversation.getByText('photo.jpg').waitFor();
  expect(await conversation.getByRole('link').allTextContents()).toEqual(['photo.jpg']);
  expect(await page.locator('main img, main script').count()).toBe(0);
});

it('does not offer what was typed for one question as the reply to the next', async () => {
  const world = await World.start();
  const order = world.order({ status: 'shipped' });
  const thread = world.thread(order);
  const first = await world.review(thread, 'How long is the warranty?');
  const page = await signedIn(world, 'noor', 'reviewer');
  await append(page, ' It covers that.');
  await world.approve(first);
  const second = await world.review(thread, whereIs(order));

  await showing(page, order.number);
  expect(await draftOn(page).inputValue()).toBe(second.draft);
  await draftOn(page).pressSequentially('!');
  expect(await keptOn(page)).toEqual([expect.stringContaining('It covers that.')]);
});

it('opens what a search finds, and reports a decision that fails after the reviewer has moved on', async () => {
  const world = await World.start();
  const [first, second] = [await world.waitingRefund(), await world.waitingRefund()];
  const page = await signedIn(world, 'noor', 'reviewer');
  await showing(page, first.order.number);
  await page.route('**/approve', (route) => showing(page, second.order.number).then(() => route.abort()));
  await Promise.all([page.waitForRequest('**/approve'), press(page, 'a')]);
  await page.keyboard.type(`/${second.order.number}\n`);
  await page.getByText(`Your last decision on ${first.thread.id} did not go through.`).waitFor();
  expect([page.url().endsWith(second.id), world.booked]).toEqual([true, []]);
});

it('keeps a reviewer on a ticket whose action is theirs to do, and replies when they confirm it', async () => {
  const world = await World.start({ settings: { shop: { actions: [] } } });
  const { thread, review } = await world.waitingRefund();
  const page = await signedIn(world, 'noor', 'reviewer');
  await page.getByText('By hand', { exact: true }).waitFor();
  await press(page, 'a');
  await page.getByText('Do this in the shop, then confirm it').waitFor();
  expect(await barriersOn(page)).toEqual([]);
  expect(world.received('reply', thread)).toEqual([]);

  await page.getByRole('button', { name: 'It is done' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'It is done' }).click();
  await until(() => world.received('reply', thread).length);
  expect(world.received('reply', thread)).toMatchObject([{ text: review.draft }]);
});
