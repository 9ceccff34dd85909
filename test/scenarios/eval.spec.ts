import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { openStaged } from '../../src/cli/eval/staged-app.js';
import { SAMPLE_ARTICLES } from '../../src/demo/sample-articles.js';
import { evaluateDay } from '../../src/features/eval/day/day.js';
import { PACKAGE_ROOT } from '../../src/platform/package-root.js';
import { Deskhand } from '../support/command.js';
import { EmbeddingModel } from '../support/embedding-model.js';
import { listen, tempDir } from '../support/fixtures.js';
import { obligingModel } from '../support/obliging-model.js';
import { World } from '../support/world.js';

const lines = (...rows: object[]) => rows.map((row) => JSON.stringify(row)).join('\n');

/** Runs in a folder that has only these files. */
async function evaluate(files: Record<string, string>, args: string, environment: Record<string, string> = {}) {
  const dir = tempDir(files);
  const before = fs.readdirSync(dir);
  const result = await Deskhand.run(['eval', ...args.split(' ')], { DESKHAND_DATA_DIR: dir, ...environment }, dir);
  expect(fs.readdirSync(dir)).toEqual(before);
  return result;
}

const figures = async (files: Record<string, string>, args: string, environment?: Record<string, string>) =>
  JSON.parse((await evaluate(files, `${args} --json`, environment)).output);

describe('eval intents', () => {
  const files = {
    'a.jsonl': lines({ text: 'I want a refund.', label: 'refund' }, { text: 'Where is my order?', label: 'refund' }),
    'b.jsonl': `\uFEFF${lines({ text: '我的快递到哪了', label: ' Logistics', lang: 'zh' })}\r\n\r\n`,
  };

  it('scores several files, with no settings, shop or database', async () => {
    expect(await figures(files, 'intents a.jsonl b.jsonl')).toMatchObject({
      rows: 3,
      accuracy: 2 / 3,
      intents: {
        refund: { rows: 2, precision: 1, recall: 0.5 },
        logistics: { precision: 0.5, recall: 1 },
        faq: { precision: null, recall: null },
      },
      confusion: { refund: { refund: 1, logistics: 1 }, logistics: { refund: 0, logistics: 1 } },
      usage: { calls: 0 },
    });
    expect((await evaluate(files, 'intents a.jsonl')).output).toMatch(
      /accuracy +0\.500[^]*refund +2 +1\.000 +0\.500[^]*refund +1 +1 +0 +0 +0/,
    );
  });

  it('scores the intent that a real ticket gets, with the model that the settings name', async () => {
    const triage = { model: 'any', apiKey: 'k', baseUrl: await listen(obligingModel) };
    const world = await World.start({ settings: { models: { triage } } });
    const texts = ['Purple monkey dishwasher indeed', 'Where is K-1? And refund K-2.', 'I will sue you.', 'Thanks!'];
    const tickets = await Promise.all(texts.map((text) => world.ask(world.thread(), text)));
    const rows = lines(...texts.map((text, index) => ({ text, label: tickets[index]!.intents[0] })));
    const stored = await world.dump(['tickets', 'runs']);

    const withModel = await figures({ 'a.jsonl': rows }, 'intents a.jsonl', world.environment);
    expect([withModel.accuracy, withModel.usage.calls > 0]).toEqual([1, true]);
    expect((await figures({ 'a.jsonl': rows }, 'intents a.jsonl')).accuracy).toBe(0.75);
    expect(await world.dump(['tickets', 'runs'])).toBe(stored);
  });

  it('says so when the model fails', async () => {
    const triage = { model: 'any', apiKey: 'k', baseUrl: await listen(() => [401]) };
    const settings = JSON.stringify({ models: { triage }, shop: { token: '${NOT_SET}' } });
    const rows = lines({ text: 'Purple monkey dishwasher indeed', label: 'other' });
    const { output, errors } = await evaluate({ 'deskhand.yaml': settings, 'a.jsonl': rows }, 'intents a.jsonl --json');
    expect([JSON.parse(output).accuracy, errors]).toEqual([1, expect.stringContaining('1 of 1 model calls failed')]);
  });

  it.each([
    ['{"text": "Hi", "label": "chat"}', 'a.jsonl:3: label'],
    ['Hi,other', 'a.jsonl:3: expected one JSON object'],
  ])('names the line of %s', async (row, problem) => {
    expect(await evaluate({ 'a.jsonl': `${files['a.jsonl']}\n${row}` }, 'intents a.jsonl --json')).toEqual({
      code: 1,
      output: '',
      errors: expect.stringContaining(problem),
    });
  });
});

describe('eval search', () => {
  const articles = lines(
    { id: 1, title: 'Returns', body: 'Return anything within 30 days.' },
    { id: 'b', title: 'Exchanges', body: 'Return it, and choose another size.' },
  );

  it('gives hit@1 and hit@3 on the questions that have an article', async () => {
    const queries = lines(
      { text: 'What is your return policy?', gold: [1] },
      { text: 'How do returns work?', gold: 'b' },
      { text: 'Do you wrap gifts?', gold: ['b'] },
      { text: 'Are you hiring?', gold: [] },
    );
    expect(await figures({ 'articles.jsonl': articles, 'queries.jsonl': queries }, 'search .')).toMatchObject({
      articles: 2,
      queries: 4,
      hitAt1: 1 / 3,
      hitAt3: 2 / 3,
      quoted: 0.5,
      quotedRight: 0.5,
    });
  });

  it('takes a folder of articles, and shows what an embedding model adds', async () => {
    const files = { ...SAMPLE_ARTICLES, 'queries.jsonl': lines({ text: 'It stops working', gold: 'warranty.md' }) };
    const settings = JSON.stringify({ models: { embedding: (await EmbeddingModel.start()).settings } });
    expect((await evaluate(files, 'search .')).output).toMatch(/hit@3 +0\.000/);
    expect(await figures({ ...files, 'deskhand.yaml': settings }, 'search .')).toMatchObject({
      hitAt1: 1,
      usage: { calls: 2, inputTokens: 70 },
    });
  });

  it('names the line of a question whose article does not exist', async () => {
    const files = { 'articles.jsonl': articles, 'queries.jsonl': `\n${lines({ text: 'Sizes?', gold: ['c'] })}` };
    expect(await evaluate(files, 'search .')).toMatchObject({
      code: 1,
      errors: expect.stringMatching(/queries\.jsonl:2: .*no article c/),
    });
  });
});

it('eval drafts takes messages as far as the review, with the configured models, and stores none', async () => {
  const draft = { model: 'any', apiKey: 'k', baseUrl: await listen(obligingModel) };
  const world = await World.prepare({ settings: { models: { draft } } });
  const files = { 'a.jsonl': lines({ text: 'How long is the warranty?' }, { text: 'Where is my order?' }) };
  expect(await figures(files, 'drafts a.jsonl', world.environment)).toMatchObject({
    drafted: 2,
    draftedByModel: 1,
    meanScore: 0.9,
    usage: { calls: 4 },
  });
  expect(await world.dump()).toBe('[]');
});

it('eval drafts says why messages got no draft', async () => {
  const world = await World.prepare();
  world.onShop = () => [503];
  const files = { 'a.jsonl': lines({ text: 'Where is my order?', email: 'ana@example.com' }, { text: 'Thanks!' }) };
  expect((await evaluate(files, 'drafts a.jsonl', world.environment)).output).toMatch(
    /not drafted +2\n +lookup_failed +1\n +no_reply_needed +1/,
  );
});

describe('eval day', () => {
  const SAMPLE = path.join(PACKAGE_ROOT, 'examples', 'day');
  const play = (dir: string, settings: object = {}) => {
    const DESKHAND_CONFIG = path.join(tempDir({ 'deskhand.yaml': JSON.stringify(settings) }), 'deskhand.yaml');
    return evaluateDay(dir, { open: (stage) => openStaged(stage, { DESKHAND_CONFIG }), onRow() {} });
  };
  const variants = ['pump', 'bell'].map((id) => ({ id, price: 2000, available: true }));
  const products = lines(...variants.map((variant) => ({ id: variant.id, title: variant.id, variants: [variant] })));
  const order = {
    number: 'A-1001',
    status: 'delivered',
    placedDaysAgo: 5,
    deliveredDaysAgo: 2,
    lines: [{ variantId: 'pump' }, { variantId: 'bell' }],
  };
  const ticket = {
    id: 'a',
    turns: ['I want to return something from order A-1001.', 'The bell', 'Please return the bell from order A-1001.'],
    orders: [order],
    expect: [{ outcome: 'resolved', actions: [{ type: 'start_return', order: 'A-1001', lines: { L2: 1 } }] }],
  };
  const dayOf = (...tickets: object[]) => ({ 'products.jsonl': products, 'tickets.jsonl': lines(...tickets) });

  it('proposes no wrong action on the sample day with no model, and gets its plain tickets right', async () => {
    const { results } = await play(SAMPLE);
    expect(results.filter(({ grade }) => grade === 'wrong action')).toEqual([]);
    const right = results.filter(({ grade }) => grade === 'right').map(({ id }) => id);
    expect(right).toEqual(
      expect.arrayContaining(['01', '03', '05', '14', '22', '25', '26', '27', '30'].map((n) => `sw-${n}`)),
    );
  });

  it('carries questions and actions from turn to turn, and writes each result', async () => {
    const out = path.join(tempDir({}), 'results.jsonl');
    const other = { ...ticket, id: 'b', expect: [{ outcome: 'person' }] };
    expect(await figures(dayOf(ticket, other), `day . --out ${out}`)).toMatchObject({
      tickets: 2,
      grades: { right: 1, missed: 0, misleading: 0, 'wrong action': 1 },
      callsPerTicket: 0,
    });
    expect(JSON.parse(fs.readFileSync(out, 'utf8').split('\n')[0]!)).toMatchObject({
      id: 'a',
      actions: ['start_return of $20.00 on order A-1001 (1 × bell)'],
    });
  });

  it("counts the configured model's calls, and lets the rules stand in when it fails", async () => {
    let calls = 0;
    const triage = { model: 'any', apiKey: 'k', baseUrl: await listen(() => (calls++, [400, {}])) };
    const { figures: got } = await play(tempDir(dayOf({ ...ticket, turns: ticket.turns.slice(2) })), {
      models: { triage },
    });
    expect(calls).toBeGreaterThan(0);
    expect(got).toMatchObject({ grades: { right: 1 }, callsPerTicket: 1, usage: { failedCalls: 1 } });
  });

  it.each([
    [{ id: 'a' }, 'there is already a ticket a'],
    [{ turns: [] }, 'turns'],
    [{ articles: ['gone.md'] }, 'there is no article help/gone.md'],
    [{ orders: [] }, 'the ticket has no order A-1001'],
    [{ orders: [{ ...order, lines: [{ variantId: 'pump' }] }] }, 'order A-1001 has no line L2'],
    [{ orders: [{ ...order, lines: [{ variantId: 'horn' }] }] }, 'products.jsonl has no variant horn'],
    [{ orders: [{ ...order, deliveredDaysAgo: undefined }] }, 'order A-1001 needs deliveredDaysAgo'],
  ])('names the file and line of %j', async (mistake, message) => {
    const played = play(tempDir(dayOf(ticket, { ...ticket, id: 'b', ...mistake })));
    await expect(played).rejects.toThrow(new RegExp(`tickets\\.jsonl:2: .*${message}`));
  });
});
