import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Deskhand } from '../support/command.js';
import { whereIs } from '../support/outside.js';
import { prepareWithRule } from '../support/tool-world.js';
import { barriersOn, findChromium, signedIn } from './browser.js';

const WAREHOUSE_PASSWORD = 'forklift-77';
const example = (name: string) => path.resolve('examples/rpa', name);
const textOf = (name: string) => fs.readFileSync(example(name), 'utf8');

it("runs the example from a customer's message to the old page and the reply, and shows its screenshots", async () => {
  const warehouse = spawn(process.execPath, [example('warehouse.mjs'), '0'], { env: { WAREHOUSE_PASSWORD } });
  onTestFinished(() => void warehouse.kill());
  const WAREHOUSE_URL = String(await once(warehouse.stdout, 'data')).trim();
  const jobs = async () => (await fetch(WAREHOUSE_URL)).text();
  const tools = { 'tools/rush_order.yaml': textOf('tools/rush_order.yaml') };
  const { world, late, directory } = await prepareWithRule(textOf('rule.yaml'), tools);
  fs.symlinkSync(example('rush-order.mjs'), path.join(directory, 'rush-order.mjs'));
  Object.assign(world.environment, { CHROMIUM: findChromium(), WAREHOUSE_URL, WAREHOUSE_PASSWORD });
  await world.open();

  const { order, thread } = late();
  const review = await world.review(thread, whereIs(order));
  expect(await jobs()).not.toContain(order.number);
  const ticket = await world.approve(review);
  expect(ticket, ticket.summary).toMatchObject({ status: 'replied' });
  expect(await jobs()).toContain(`<td>R-1001</td><td>${order.number}</td><td>${review.id}-0</td>`);
  expect(world.received('reply', thread)).toMatchObject([{ text: expect.stringContaining('with priority') }]);

  const viewer = await signedIn(world, 'vik', 'viewer');
  await viewer.goto(`/trace/${ticket.id}`);
  await viewer.getByText('so they take the reviewer role').waitFor();
  await viewer.getByText('Saved as job R-1001', { exact: true }).waitFor();
  expect([await viewer.locator('main img').count(), await barriersOn(viewer)]).toEqual([0, []]);

  const page = await signedIn(world, 'noor', 'reviewer');
  await page.goto(`/trace/${ticket.id}`);
  const last = page.getByAltText('Screenshot: Saved as job R-1001');
  await last.scrollIntoViewIfNeeded();
  await expect.poll(() => last.evaluate((image: { naturalWidth: number }) => image.naturalWidth)).toBe(640);
  expect(await page.getByAltText('Screenshot: ').count()).toBe(3);
  expect(await barriersOn(page)).toEqual([]);

  const image = (await last.getAttribute('src'))!;
  await page.route(image, (route) => route.fulfill({ status: 403 }));
  await page.reload();
  await page.getByText('Saved as job R-1001', { exact: true }).scrollIntoViewIfNeeded();
  await page.getByText('The screenshot cannot be shown.').waitFor();
  await world.http.get(image).expect(401);
  await world.get(image).expect('content-type', 'image/png').expect('x-content-type-options', 'nosniff');
  await world.get(image.replace(ticket.traceId, '0'.repeat(32))).expect(404);

  const { output } = await Deskhand.run(['trace', ticket.id], world.environment);
  expect(output).toContain('says: Saved as job R-1001');
  expect(output).toContain(`screenshot: ${image}`);
  expect((await world.get('/v1/audit.csv')).text).toContain(
    `"steps: 3, screenshots: 3, logs: 1; /v1/traces/${ticket.traceId}/evidence"`,
  );
  expect((await world.dump()) + world.logLines.join('')).not.toContain(WAREHOUSE_PASSWORD);
});
