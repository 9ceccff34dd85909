import { describe, expect, it } from 'vitest';
import type { Answer } from '../../src/demo/json-server.js';
import { SAMPLE_ARTICLES } from '../../src/demo/sample-articles.js';
import { listen, tempDir } from '../support/fixtures.js';
import { broken, summaryOf, whereIs } from '../support/outside.js';
import { calling, saying, ScriptedModel } from '../support/scripted-model.js';
import { World } from '../support/world.js';

const draft = (body: string) => saying({ body });
const GOOD = draft('What a shame about your teapot. {{statement_1}}');
const score = (value: number, ...findings: string[]) => saying({ findings, score: value });
const triage = (more: object) =>
  saying({ english: null, intents: ['other'], wishes: [], problem: 'none', needsPerson: false, ...more });

async function withModel() {
  const model = await ScriptedModel.start();
  const { triage: small, draft: large } = model.settings;
  const world = await World.start({
    settings: { models: { triage: small, draft: { ...large, price: { input: 10, output: 30 } } } },
  });
  return { model, world };
}

describe('a draft by the model', () => {
  it('takes two calls when the rules are sure, has its facts rendered by code, and is accounted for', async () => {
    const { model, world } = await withModel();
    model.on('draft', GOOD).on('judge', score(0.9)).on('draft', GOOD).on('judge', score(0.9));
    const { review, id } = await world.waitingRefund();
    expect(review).toMatchObject({ draftedBy: 'model', quality: { score: 0.9 }, warnings: [] });
    expect(review.draft).toMatch(/^Hi Wren,\n\nWhat a shame about your teapot\. .*\$32\.00/);
    expect((await world.ticket(id)).usage).toMatchObject({
      calls: 2,
      inputTokens: 1800,
      outputTokens: 200,
      cost: 0.012,
    });

    await world.waitingRefund();
    const prefixes = model.requests.map(({ model: name, messages, response_format: format }) =>
      JSON.stringify([name, messages[0], format]),
    );
    expect([prefixes.slice(2), model.requests.map((each) => each.model)]).toEqual([
      prefixes.slice(0, 2),
      ['large', 'small', 'large', 'small'],
    ]);
  });

  it("loops back with the judge's findings", async () => {
    const { model, world } = await withModel();
    model
      .on('draft', draft('Whatever. {{statement_1}}'))
      .on('judge', score(0.69, 'It is curt.'))
      .on('draft', GOOD)
      .on('judge', score(0.7));
    const { review, id } = await world.waitingRefund();
    expect([review.draft, model.requests[2]!.messages[1]!.content]).toEqual([
      expect.stringContaining('What a shame'),
      expect.stringContaining('It is curt.'),
    ]);
    const { events } = (await world.get(`/v1/tickets/${id}/trace`)).body;
    expect(events).toContainEqual(expect.objectContaining({ node: 'reply/quality', next: 'reply/draft' }));
  });

  it("gets three tries in all, by code's vetoes and the judge's together, and then the template stands in", async () => {
    const { model, world } = await withModel();
    model
      .on('draft', draft('{{statement_1}} It arrives on 3 March.'), GOOD)
      .on('judge', score(0.1))
      .on('draft', saying('<tool_call>{'));
    const { review } = await world.waitingRefund();
    expect(review).toMatchObject({
      draftedBy: 'template',
      warnings: [expect.stringContaining('gave_up')],
      actions: [{ amount: 3200 }],
    });
    expect(review.draft).not.toMatch(/March|tool_call/);
  });

  it('gives way to the template after three low scores', async () => {
    const { model, world } = await withModel();
    for (let n = 0; n < 3; n++) model.on('draft', GOOD).on('judge', score(0.2));
    expect((await world.waitingRefund()).review).toMatchObject({ draftedBy: 'template', quality: { score: 1 } });
  });

  it('is not offered when it could not be judged', async () => {
    const { model, world } = await withModel();
    model.on('draft', GOOD).on('judge', [401]);
    expect((await world.waitingRefund()).review).toMatchObject({
      draftedBy: 'template',
      warnings: [expect.stringContaining('answered 401')],
    });
  });

  it("follows a reviewer's instruction on a redraft", async () => {
    const { model, world } = await withModel();
    model.on('draft', GOOD).on('judge', score(1)).on('draft', draft('{{statement_1}}')).on('judge', score(1));
    const { review, id } = await world.waitingRefund();
    await world.decide(review, 'redraft', { instruction: 'No sympathy.' }).expect(200);
    expect((await world.settled(id)).review!.draft).not.toContain('shame');
    expect(JSON.parse(model.requests[2]!.messages[1]!.content!)).toMatchObject({ instruction: 'No sympathy.' });
  });

  it("is made with no personal data, no note and nothing of another customer's order", async () => {
    const { model, world } = await withModel();
    model.on('draft', draft('{{statement_1}} {{statement_2}}')).on('judge', score(1));
    const theirs = world.order({ lines: [{ name: 'Walnut clock', paid: 1 }] });
    const order = world.order({
      customer: {
        email: 'w@example.com',
        name: 'Odalys Brightwater',
        address: { line1: 'Kestrelgatan 14', city: 'Lund' },
      },
    });
    const thread = world.thread(order);
    await world.write(thread, 'Ref FIG-3.', { author: 'agent', private: true });
    const details =
      'I am Wren Halloway (Odalys on the order), Kestrelgatan 14 or 8 Birch Lane,\nw@example.com,\n+46 70 555 01 14.';
    await world.review(thread, `${broken(order)} ${whereIs(theirs)} ${details}`);
    expect(JSON.stringify([model.requests, world.logLines])).not.toMatch(
      /Wren|Halloway|Odalys|Kestrel|Birch|w@|555 01|FIG-3|Walnut/,
    );
  });
});

describe('triage by the model', () => {
  const vague = (number: string) => `${number} was not my cup of tea, if you see what I mean, so undo the lot`;

  it('is asked when the rules are unsure, and the ticket takes three calls', async () => {
    const { model, world } = await withModel();
    model
      .on('triage', triage({ intents: ['refund'], wishes: ['return'] }))
      .on('draft', GOOD)
      .on('judge', score(1));
    const order = world.order();
    expect(summaryOf((await world.review(world.thread(order), vague(order.number))).actions)).toEqual([
      `start_return ${order.number} 4100`,
    ]);
  });

  it('is repaired at most three times, and then the rules decide and the cause is shown', async () => {
    const { model, world } = await withModel();
    const answers = [
      triage({ intents: ['refund_express'] }),
      triage({ orderNumber: 'K-1' }),
      triage({ intents: ['refund'] }),
      saying('Sure!'),
    ];
    model.on('triage', ...answers);
    const ticket = await world.ask(world.thread(), 'Purple monkey dishwasher indeed');
    expect(ticket).toMatchObject({ status: 'handed_off', summary: expect.stringContaining('malformed_output') });
  });
});

describe('another language', () => {
  const spanish = (number: string) =>
    `Hola, la tetera de mi pedido ${number} llegó rota y quiero que me devuelvan el dinero.`;
  const english = (text: string) =>
    triage({ english: text, intents: ['refund'], wishes: ['refund'], problem: 'damaged' });

  it('is handed off when there is no model', async () => {
    const world = await World.start();
    expect(await world.ask(world.thread(), spanish('K-1000'))).toMatchObject({
      language: 'es',
      reason: 'unsupported_language',
    });
  });

  it('is translated for the rules, which take no number that the customer did not write, and answered in kind', async () => {
    const { model, world } = await withModel();
    const order = world.order();
    const other = world.order({ customer: order.customer });
    const body =
      'Hola, lo sentimos mucho. Le hemos devuelto {{amount_1}} por {{items_1}} de su pedido {{order_1}}. Saludos.';
    model
      .on('triage', english(broken(other)), english(broken(order)))
      .on('draft', draft('{{statement_1}}'), draft(body))
      .on('judge', score(1));
    const review = await world.review(world.thread(order), spanish(order.number));
    expect(summaryOf(review.actions)).toEqual([`refund ${order.number} 3200`]);
    expect(review).toMatchObject({
      draft: expect.stringMatching(/^Hola.*32,00\sUS\$/),
      warnings: [expect.stringContaining('translated')],
    });
  });

  it('is handed off when the model cannot word the reply', async () => {
    const { model, world } = await withModel();
    const order = world.order();
    model.on('triage', english(broken(order))).on('draft', [402]);
    expect(await world.ask(world.thread(order), spanish(order.number))).toMatchObject({
      reason: 'no_draft',
      summary: expect.stringContaining('credit'),
    });
  });
});

it('a question that the rules cannot place is searched by the model, which can only choose what it has found', async () => {
  const { model, world } = await withModel();
  const search = (query: string) => calling(['search_articles', { query }]);
  const choose = (id: string) => calling(['finish', { passageIds: [id] }]);
  model
    .on('triage', triage({ intents: ['faq'] }))
    .on('tools', search('cast iron'), choose('returns.md#1'), search('warranty'), choose('warranty.md#1'));
  model.on('draft', draft('Yes, for 2 years from delivery.')).on('judge', score(1));
  const review = await world.review(world.thread(), 'Would you stand behind a thing that gives up the ghost early?');
  expect(review).toMatchObject({ rules: ['article:warranty.md#1'], draftedBy: 'model' });
});

describe('the search by the model', () => {
  const search = (query: string) => calling(['search_articles', { query }]);
  const choose = (id: string) => calling(['finish', { passageIds: [id] }]);
  const TWO = 'Do you sell gift cards? What is your return policy?';

  async function withSmallModel(articles: Record<string, string> = {}) {
    const model = await ScriptedModel.start();
    model.on('triage', triage({ intents: ['faq'] }));
    const dir = tempDir({ ...SAMPLE_ARTICLES, ...articles });
    const world = await World.start({ settings: { models: { triage: model.settings.triage }, knowledge: { dir } } });
    return { model, world };
  }

  it('is not made for a question that the rules answer', async () => {
    const { model, world } = await withSmallModel();
    const review = await world.review(world.thread(), 'What is your return policy?');
    expect([review.rules, model.requests.filter(({ tools }) => tools)]).toEqual([['article:returns.md#1'], []]);
  });

  it('gets only the questions that the rules leave, and its answers take their places', async () => {
    const { model, world } = await withSmallModel();
    model.on('tools', search('warranty'), choose('warranty.md#1'));
    const review = await world.review(world.thread(), TWO);
    expect(JSON.parse(model.requests[1]!.messages[1]!.content!).questions).toEqual([expect.stringContaining('gift')]);
    expect(review.rules).toEqual(['article:warranty.md#1', 'article:returns.md#1']);
  });

  it('sees the start of each hit, and keeps the ids of steps that are folded away', async () => {
    const topics = ['amber', 'birch', 'cedar', 'dune', 'elm'];
    const article = (topic: string) =>
      [1, 2, 3, 4].map((n) => `## Part ${n}\n\n${`All about ${topic}. `.repeat(40)}The end.`).join('\n\n');
    const { model, world } = await withSmallModel(
      Object.fromEntries(topics.map((each) => [`${each}.md`, article(each)])),
    );
    model.on('tools', ...topics.map(search), choose('amber.md#1'));
    const review = await world.review(world.thread(), 'Do you sell gift cards?');
    expect(model.requests.at(-1)!.messages[2]!.content).toMatch(/no longer shown[^]*- amber\.md#1: amber > Part 1/);
    expect(JSON.stringify(model.requests)).not.toContain('The end.');
    expect(review.draft).toContain('All about amber. The end.');
  });

  it("leaves the rules' answers standing when it fails, and gives its cause to the colleague", async () => {
    const { model, world } = await withSmallModel();
    model.on('tools', [402]);
    const thread = world.thread();
    const review = await world.review(thread, TWO);
    expect(review.rules).toEqual(['no-article', 'article:returns.md#1']);
    await world.approve(review);
    expect((await world.handOffs(thread))[0]!.summary).toMatch(/No article answers: .*gift cards.*out of credit/);
  });
});

it('a complaint is looked into by plan and execution, and the model can only name orders that it was shown', async () => {
  const { model, world } = await withModel();
  const order = world.order();
  const steps = ['get_ticket_history', 'find_orders'].map((tool) => ({ tool, arguments: '{}' }));
  const result = (number: string) => saying({ steps: [], result: { severity: 'high', orderNumbers: [number] } });
  model
    .on('complaint', saying({ steps, result: null }), result('K-9'), result(order.number))
    .on('draft', draft('{{statement_1}} {{statement_2}}'))
    .on('judge', score(1));
  const thread = world.thread(order);
  await world.approve(await world.review(thread, 'I want to complain about the driver who brought my teapot.'));
  expect((await world.handOffs(thread))[0]!.summary).toContain(`high severity. It concerns ${order.number}.`);
});

it('a model that answers 402, then 429, then nothing gives rule-based drafts, no storm of retries, and its cause', async () => {
  const faults: (Answer | Promise<Answer>)[] = [[402], [429, {}, { 'retry-after': '0' }], new Promise(() => {})];
  let requests = 0;
  const model = { model: 'large', apiKey: 'k', baseUrl: await listen(() => faults[Math.min(requests++, 2)]!) };
  const harness = { modelTimeout: '200ms', breaker: { firstProbe: '1h', longestProbe: '1h' } };
  const world = await World.start({ settings: { models: { draft: model }, harness } });
  const reviews = [];
  for (let n = 0; n < 12; n++) reviews.push((await world.waitingRefund()).review);
  expect(reviews.map(({ actions }) => actions.length)).toEqual(Array(12).fill(1));
  expect([reviews[0]!.warnings, reviews.at(-1)!.warnings]).toEqual([
    [expect.stringContaining('out of credit')],
    [expect.stringMatching(/suspended: no answer/)],
  ]);
  expect(requests).toBeLessThanOrEqual(4);
});
