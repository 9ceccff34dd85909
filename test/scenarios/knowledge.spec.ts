import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { SAMPLE_ARTICLES } from '../../src/demo/sample-articles.js';
import { EmbeddingModel } from '../support/embedding-model.js';
import { listen, tempDir, until } from '../support/fixtures.js';
import { query } from '../support/postgres.js';
import { reading } from '../support/scripted-model.js';
import { World } from '../support/world.js';

const RETURNS = 'What is your return policy?';
const GIFTS = 'Do you sell gift cards?';
/** It shares no telling word with the article on the warranty. */
const PARAPHRASE = 'What is your policy if a thing stops working?';

const logged = (world: World, words: string) => world.logLines.filter((line) => line.includes(words)).length;
const draftFor = async (world: World, question: string) => (await world.review(world.thread(), question)).draft;

function folder() {
  const dir = tempDir(SAMPLE_ARTICLES);
  const save = (name: string, content: string | Buffer) => {
    fs.writeFileSync(path.join(dir, '.saving'), content);
    fs.renameSync(path.join(dir, '.saving'), path.join(dir, name));
  };
  return { dir, save, knowledge: { dir, reloadEvery: '20ms' } };
}

describe('the articles', () => {
  it('are reloaded when one is added, edited or removed', async () => {
    const { dir, save, knowledge } = folder();
    const world = await World.start({ settings: { knowledge } });
    const loads = (count: number) => until(() => logged(world, 'articles are loaded') >= count);
    const unanswered = await world.ask(world.thread(), GIFTS);
    expect(unanswered).toMatchObject({ reason: 'no_answer' });

    save('gifts.html', '<nav>Home</nav><h1>Gift cards</h1><p>We sell gift cards.</p><script>track()</script>');
    await loads(2);
    await world.post(`/v1/tickets/${unanswered.id}/resume`).expect(200);
    expect((await world.settled(unanswered.id)).review?.draft).toMatch(/\n\nWe sell gift cards\.\n\n/);

    save('returns.md', '# Returns\n\nYou can return anything within 60 days.');
    await loads(3);
    expect(await draftFor(world, RETURNS)).toContain('60 days');

    fs.rmSync(path.join(dir, 'gifts.html'));
    await loads(4);
    expect(await world.ask(world.thread(), GIFTS)).toMatchObject({ reason: 'no_answer' });
  });

  it('are reloaded by each worker', async () => {
    const { save, knowledge } = folder();
    const world = await World.start({ settings: { knowledge } });
    const first = world.service;
    await world.open();
    save('returns.md', '# Returns\n\nYou can return anything within 60 days.');
    await until(() => logged(world, 'articles are loaded') === 4);
    await first.close();
    expect(await draftFor(world, RETURNS)).toContain('60 days');
  });

  it('stay as they were while a file or the folder cannot be read, and the log says why', async () => {
    const { dir, save, knowledge } = folder();
    const world = await World.start({ settings: { knowledge } });
    save('returns.md', Buffer.from([0xff, 0xfe, 0x23]));
    await until(() => logged(world, 'returns.md as UTF-8'));
    expect(await draftFor(world, RETURNS)).toContain('30 days');

    fs.renameSync(dir, path.join(tempDir(), 'moved'));
    await until(() => logged(world, 'knowledge.dir cannot be read'));
    expect(await draftFor(world, RETURNS)).toContain('30 days');
    expect(logged(world, 'knowledge.dir cannot be read')).toBe(1);
  });
});

describe('an embedding model', () => {
  async function prepare(settings: Record<string, object> = {}) {
    const model = await EmbeddingModel.start();
    const { save, knowledge } = folder();
    const world = await World.prepare({ settings: { knowledge, models: { embedding: model.settings }, ...settings } });
    const embedded = (times = 1) => until(() => logged(world, 'articles are embedded') >= times);
    return { model, world, save, embedded };
  }

  it('finds an article that the words alone do not, and is accounted for', async () => {
    const plain = await World.start();
    expect(await plain.ask(plain.thread(), PARAPHRASE)).toMatchObject({ reason: 'no_answer' });

    const { world, embedded } = await prepare();
    await world.open();
    await embedded();
    expect(await world.ask(world.thread(), PARAPHRASE)).toMatchObject({
      review: { rules: ['article:warranty.md#1'] },
      usage: { calls: 1, inputTokens: 10, cost: 0.01 },
    });
    const journalled = "select data from journal where data->>'purpose' = 'articles'";
    expect(await query(world.environment.DATABASE_URL!, journalled)).toMatchObject([
      { data: { target: 'embedding', inputTokens: 60, cost: 0.06 } },
    ]);
  });

  it('does not have a far passage quoted, and sees no personal data', async () => {
    const { model, world, embedded } = await prepare();
    await world.open();
    await embedded();
    const ticket = await world.ask(world.thread(), 'Do you sell gift cards for Wren at wren@example.com?');
    expect(ticket).toMatchObject({ reason: 'no_answer' });
    expect(model.texts.at(-1)).toMatch(/gift cards for \[NAME_1\] at \[EMAIL_2\]/i);
  });

  it('is paid once for a passage, whatever the workers, restarts and reloads', async () => {
    const { model, world, save, embedded } = await prepare();
    await world.open();
    await embedded();
    await world.service.close();
    await world.open();
    await world.open();
    save('gifts.md', '# Gift cards\n\nWe sell gift cards.');
    await until(() => logged(world, 'articles are loaded') === 5 && model.texts.length >= 7);
    await embedded(2);
    await world.service.close();
    expect([model.texts.length, new Set(model.texts).size]).toEqual([7, 7]);
  });

  it('has no vector kept for a passage that is gone', async () => {
    const { model, world, save, embedded } = await prepare();
    const rows = (sql: string) => query(world.environment.DATABASE_URL!, sql);
    await world.open();
    await embedded();
    await rows(`update embeddings set claimed_until = now() - interval '2 days'`);
    const before = await rows('select from embeddings');
    save('warranty.md', '# Warranty\n\nThree years.');
    await embedded(2);
    expect(await rows('select from embeddings')).toEqual(before);
    expect(model.texts).toHaveLength(before.length + 1);
  });

  it('that is down stops neither the start nor a search, and is used once it is back', async () => {
    const { model, world, embedded } = await prepare();
    model.fault = [503];
    await world.open();
    expect(await draftFor(world, RETURNS)).toContain('30 days');

    model.fault = undefined;
    await embedded();
    expect(await draftFor(world, PARAPHRASE)).toContain('2 years');
  });

  it('that falls silent leaves the search to the words, and is soon no longer waited for', async () => {
    const breaker = { failures: 1, firstProbe: '1h', longestProbe: '1h' };
    const { model, world, embedded } = await prepare({ harness: { toolTimeout: '2s', breaker } });
    await world.open();
    await embedded();
    model.fault = new Promise(() => {});
    expect(await draftFor(world, RETURNS)).toContain('30 days');
    expect(await draftFor(world, RETURNS)).toContain('30 days');
    expect([logged(world, '"error":"timeout"'), logged(world, '"error":"circuit_open"')]).toEqual([1, 1]);
  });
});

describe('a question about a product, with no model', () => {
  const PRICE = 'How much is the ceramic teapot?';

  it('is answered for the variant that was asked about', async () => {
    const world = await World.start({ fullShop: true });
    const draft = await draftFor(world, 'Is the navy linen shirt in stock in L, and how much is it?');
    expect(draft).toMatch(/Navy \/ L is out of stock, and is expected back on .*\$48\.00/);
    expect(draft).not.toMatch(/Moss|Navy \/ M|colleague/);
  });

  it('is handed off with the cause when the price is missing, or the product has gone since the search', async () => {
    const world = await World.start({ fullShop: true });
    const { products } = world.shop;
    delete products.variant('teapot')!.price;
    expect((await world.ask(world.thread(), PRICE)).summary).toContain('no price for Ceramic teapot');
    products.variant('teapot')!.price = 3200;
    products.get = () => undefined;
    expect((await world.ask(world.thread(), PRICE)).summary).toContain('no longer in the catalogue');
  });

  it('is not put to a shop that has no catalogue', async () => {
    const world = await World.start();
    const asked = vi.spyOn(world.shop.products, 'handle');
    expect(await world.ask(world.thread(), PRICE)).toMatchObject({ status: 'handed_off', reason: 'no_answer' });
    expect(asked).not.toHaveBeenCalled();
  });
});

it('a question that only an order answers is handed off, where no large model can word the answer', async () => {
  const text = 'Was the teapot in K-77 the glazed kind?';
  const questions = [{ text, quote: text, orders: ['K-77'] }];
  const triage = { model: 'any', apiKey: 'k', baseUrl: await listen(() => reading({ language: 'en', questions })) };
  const world = await World.start({ settings: { models: { triage } } });
  const thread = world.thread();
  world.shop.add({
    number: 'K-77',
    customer: { email: thread.requester.email },
    lines: [{ name: 'Teapot', paid: 900 }],
  });
  const ticket = await world.ask(thread, text);
  expect(ticket).toMatchObject({ status: 'handed_off', reason: 'no_answer' });
  expect(ticket.summary).toContain('The answer is in the order');
});
