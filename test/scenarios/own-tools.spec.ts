import { describe, expect, it } from 'vitest';
import type { Answer, Call } from '../../src/demo/json-server.js';
import { Rehearsals } from '../../src/graph/rehearsals.js';
import { newKey } from '../../src/graph/release-signature.js';
import { Releases } from '../../src/graph/releases.js';
import { RunHistory } from '../../src/graph/run-history.js';
import { Pauses } from '../../src/harness/ledger/pauses.js';
import { Journal } from '../../src/platform/journal/journal.js';
import { sampleOf } from '../../src/slo/objectives.js';
import { SLO_SETTINGS } from '../../src/slo/slo-settings.js';
import { releaseFiles } from '../../src/workflow/config-dir/release-files.js';
import { withRule } from '../support/deciding.js';
import { listen, until } from '../support/fixtures.js';
import { asUsual, broken, whereIs } from '../support/outside.js';
import { World } from '../support/world.js';
import type { WorldOptions } from '../support/world.js';

const SHIPPED = releaseFiles({});
const SECRET = 'erp-secret-0123456789';

const voucherFile = (path = 'vouchers', more = '') => `kind: http
url: \${ERP_URL}/orders/{order}/${path}
headers: { Authorization: 'Bearer \${ERP_TOKEN}' }
arguments: { order: string, cents: integer }
${more}`;

const VOUCHER_RULE = `
  - id: voucher
    when: problem == 'damaged'
    tool: issue_voucher
    arguments: { order: order.number, cents: items.value / 2 }
    say: voucher
    role: lead
`;

const VOUCHERS = { ...withRule(VOUCHER_RULE), 'tools/issue_voucher.yaml': voucherFile() };

const scoreFile = (path: string, more = '') =>
  `kind: http\neffect: read\nurl: \${ERP_URL}/${path}?email={email}\narguments: { email: string }\n${more}`;

const withStep = (options: string) => ({
  'workflows/refund.yaml': `${SHIPPED['workflows/refund.yaml']!.replace('start: read-orders', 'start: risk')}
  risk:
    kind: call-tool
    with: ${options}
    writes: { result: risk }
    next: read-orders
`,
});

/** A Deskhand beside another system of the shop's, which answers as `erp.answer` says. */
async function start(config: Record<string, string>, settings?: WorldOptions['settings']) {
  const erp = {
    calls: [] as Call[],
    answer: (_call: Call): Answer | Promise<Answer> => [201, { echo: `Bearer ${SECRET}` }],
  };
  const world = await World.prepare({ config, settings });
  const url = await listen((call) => (erp.calls.push(call), erp.answer(call)));
  Object.assign(world.environment, { ERP_URL: url, ERP_TOKEN: SECRET });
  await world.open();
  const proposal = async () => {
    const order = world.order();
    const thread = world.thread(order);
    return { order, thread, review: await world.review(thread, broken(order)) };
  };
  return { world, erp, proposal };
}

async function expectReplayed(world: World, ticketId: string) {
  const { app } = world.service;
  const [run] = await app.get(RunHistory).runsOf(ticketId);
  expect(await app.get(Rehearsals).compare(run!.id)).toMatchObject({ same: true, unrecorded: [] });
}

describe("a rule that calls a shop's own tool", () => {
  it('is reviewed, runs as its own release declared it, and runs once for an order', async () => {
    const { world, erp, proposal } = await start(VOUCHERS);
    const { order, thread, review } = await proposal();
    const call = { tool: 'issue_voucher', arguments: { order: order.number, cents: 1600 } };
    expect(review).toMatchObject({ role: 'lead', draft: expect.stringContaining('sent you a voucher') });
    expect(review.actions).toEqual([{ type: 'call_tool', orderNumber: order.number, rule: 'voucher', ...call }]);
    const twin = await world.review(world.thread(order), broken(order));
    const unverified = await world.review(world.thread(order, { verified: false }), broken(order));
    expect(unverified).toMatchObject({ actions: [], handoff: 'unverified' });
    expect(erp.calls).toEqual([]);

    await world.service.close();
    world.configure({ config: { ...VOUCHERS, 'tools/issue_voucher.yaml': voucherFile('credits') } });
    await world.open();
    expect(await world.approve(review)).toMatchObject({ status: 'replied' });
    expect(world.received('reply', thread)).toHaveLength(1);
    expect((await world.approve(twin)).review).toMatchObject({ actions: [], handoff: 'already_done' });
    expect(erp.calls.map(({ url, headers, body }) => [url.pathname, headers, String(body)])).toMatchObject([
      [
        `/orders/${order.number}/vouchers`,
        { authorization: `Bearer ${SECRET}`, 'idempotency-key': `${review.id}-0` },
        '{"cents":1600}',
      ],
    ]);
    expect((await world.dump()) + world.logLines.join()).not.toContain(SECRET);
    await expectReplayed(world, review.ticketId);

    const dropped = await proposal();
    await world.decide(dropped.review, 'drop', { action: 0 }).expect(200);
    const { review: without } = await world.settled(dropped.review.ticketId);
    expect(without).toMatchObject({ actions: [], role: 'reviewer', draft: expect.not.stringContaining('voucher') });
  });

  it('holds the reply unless the call was accepted, and never repeats one whose outcome is unknown', async () => {
    const { world, erp, proposal } = await start(VOUCHERS);
    const outcomes: [Answer, string, string][] = [
      [[422, { message: 'No vouchers abroad.' }], 'action_declined', 'No vouchers abroad.'],
      [[403], 'action_failed', 'answered 403'],
      [[307, {}, { location: '/elsewhere' }], 'action_in_doubt', 'answered 307'],
      [[200, 'x'.repeat(300_000)], 'action_in_doubt', 'over 256 KiB'],
      ['drop', 'action_in_doubt', 'may or may not have happened'],
    ];
    for (const [answer, reason, words] of outcomes) {
      erp.answer = () => answer;
      const { thread, review } = await proposal();
      expect(await world.approve(review)).toMatchObject({ reason, summary: expect.stringContaining(words) });
      expect(world.received('reply', thread)).toEqual([]);
    }
    expect(erp.calls).toHaveLength(outcomes.length);

    const { order, thread, review } = await proposal();
    erp.answer = () => world.write(thread, `Hello again. ${broken(order)}`).then(() => [200]);
    await world.decide(review).expect(200);
    const next = await until(async () => (await world.ticket(review.ticketId)).review);
    expect(next).toMatchObject({ actions: [], handoff: null, draft: expect.stringContaining('sent you a voucher') });
  });

  it('waits while actions are paused, and is sent again under its key if it is idempotent', async () => {
    const { world, erp, proposal } = await start({
      ...VOUCHERS,
      'tools/issue_voucher.yaml': voucherFile('vouchers', 'idempotent: true'),
    });
    erp.answer = () => (erp.calls.length === 1 ? 'drop' : [200]);
    const { review } = await proposal();
    const pauses = world.service.app.get(Pauses);
    await pauses.pause('actions', 'test');
    await world.decide(review).expect(200);
    await until(async () => (await world.ticket(review.ticketId)).ledger[0]?.code === 'paused');
    expect(erp.calls).toEqual([]);
    await pauses.unpause('actions', 'test');
    expect(await world.settled(review.ticketId)).toMatchObject({ status: 'replied' });
    expect(erp.calls.map(({ headers }) => headers['idempotency-key'])).toEqual([`${review.id}-0`, `${review.id}-0`]);
  });

  it('counts what it pays toward the daily cap, together with refunds', async () => {
    const rule = `${VOUCHER_RULE.replace("problem == 'damaged'", 'wants.tracking')}    pays: 2000\n`;
    const { world, erp } = await start(
      { ...VOUCHERS, ...withRule(rule) },
      { tickets: { dailyRefundCap: { USD: 71 } } },
    );
    const outcomes = [];
    for (const text of [broken, whereIs, whereIs, broken]) {
      const order = world.order();
      const { status, reason } = await world.approve(await world.review(world.thread(order), text(order)));
      outcomes.push(reason ?? status);
    }
    expect(outcomes).toEqual(['replied', 'replied', 'daily_cap', 'daily_cap']);
    expect([world.booked.length, erp.calls.length]).toEqual([1, 1]);
  });

  it('counts what it pays against the order, for a review that waits and for a later ticket', async () => {
    const rule = `${VOUCHER_RULE.replace("problem == 'damaged'", 'wants.tracking')}    pays: 2000\n`;
    const { world, proposal } = await start({ ...VOUCHERS, ...withRule(rule) });
    const { order, review: refund } = await proposal();
    await world.approve(await world.review(world.thread(order), whereIs(order)));
    expect(await world.approve(refund)).toMatchObject({ status: 'handed_off', reason: 'exceeds_order' });

    await world.service.close();
    world.configure({});
    await world.open();
    const later = await world.ask(world.thread(order), broken(order));
    expect(later).toMatchObject({ reason: 'exceeds_order', summary: expect.stringContaining('already paid $20.00') });
    expect(world.booked).toEqual([]);
  });

  it('is not called from an unsigned file that has since been edited, and holds up no other review', async () => {
    const settings = { releases: { publicKeys: [newKey().publicKey] } };
    const { world, erp, proposal } = await start(VOUCHERS, settings);
    const order = world.order();
    const [voucher, tracking] = [(await proposal()).review, await world.review(world.thread(order), whereIs(order))];
    await world.service.close();
    world.configure({ settings, config: { ...VOUCHERS, 'tools/issue_voucher.yaml': voucherFile('credits') } });
    await world.open();
    expect(await world.approve(tracking)).toMatchObject({ status: 'replied' });
    expect(await world.approve(voucher)).toMatchObject({
      reason: 'action_failed',
      summary: expect.stringContaining('tools/issue_voucher.yaml is neither signed'),
    });
    expect(erp.calls).toEqual([]);
  });

  it('proposes nothing with a wrong argument or a missing variable, and says which', async () => {
    const { world } = await start({
      ...withRule(
        VOUCHER_RULE.replace('items.value / 2', 'problem') +
          VOUCHER_RULE.replace('id: voucher', 'id: other')
            .replace("problem == 'damaged'", 'wants.tracking')
            .replace('issue_', 'other_'),
      ),
      'tools/issue_voucher.yaml': voucherFile(),
      'tools/other_voucher.yaml': voucherFile().replace('ERP_TOKEN', 'OTHER_TOKEN'),
    });
    const order = world.order();
    for (const [text, words] of [
      [broken(order), 'cents: Invalid input'],
      [whereIs(order), 'tools/other_voucher.yaml: the variable OTHER_TOKEN is not set'],
    ] as const) {
      const review = await world.review(world.thread(order), text);
      expect(review.actions).toEqual([]);
      const summary = expect.stringContaining(words);
      expect(await world.approve(review)).toMatchObject({ reason: 'tool_not_usable', summary });
    }
  });
});

describe('a read tool', () => {
  it('shows the reviewer a degraded fact of a step that comes after the plan', async () => {
    const step = '  late: { kind: call-tool, with: { tool: score, arguments: { email: "\'x\'" } }, next: draft }\n';
    const { world, erp } = await start({
      'workflows/reply.yaml': SHIPPED['workflows/reply.yaml']!.replace('start: draft', 'start: late') + step,
      'tools/score.yaml': scoreFile('score', 'fallback: { tool: old_score }'),
      'tools/old_score.yaml': scoreFile('old'),
    });
    erp.answer = ({ url }) => (url.pathname === '/old' ? [200, { score: 10 }] : [503]);
    const order = world.order();
    expect((await world.review(world.thread(order), whereIs(order))).degraded).toMatchObject([
      { standIn: 'old_score' },
    ]);
  });

  it('feeds a rule through a call-tool step, and falls back on another tool and then on a stale answer', async () => {
    const { world, erp } = await start({
      ...withStep('{ tool: score, arguments: { email: conversation.requester.email } }'),
      ...withRule(`
  - id: risky
    when: has(extra.risk) && extra.risk.found && extra.risk.data.score > 80
    say: order_status
    handoff: risky
`),
      'tools/score.yaml': scoreFile('score', 'fallback: { tool: old_score, stale: 1h }'),
      'tools/old_score.yaml': scoreFile('old'),
      'tools/get_shipments.yaml': 'kind: built-in\nfallback: { stale: 1h }',
    });
    const order = world.order();
    const ask = () => world.review(world.thread(order), broken(order));
    erp.answer = () => [200, { score: 90 }];
    expect(await ask()).toMatchObject({ handoff: 'risky', degraded: [], warnings: [] });
    expect(erp.calls[0]!.url.searchParams.get('email')).toBe(order.customer.email);

    erp.answer = ({ url }) => (url.pathname === '/old' ? [200, { score: 10 }] : [200, 'x'.repeat(300_000)]);
    const second = await ask();
    expect(second).toMatchObject({
      actions: [{ type: 'refund' }],
      degraded: [{ fact: 'risk', by: 'tool', standIn: 'old_score' }],
      warnings: ['Degraded: risk. score failed (score answered with over 256 KiB), so old_score answered instead.'],
    });
    const { events, traceId } = (await world.get(`/v1/tickets/${second.ticketId}/trace`)).body;
    expect(events).toContainEqual(expect.objectContaining({ target: 'score', degraded: 'tool', error: 'too_long' }));
    const { app } = world.service;
    const samples = (await app.get(Journal).trace(traceId)).flatMap(
      (event) => sampleOf(event, app.get(SLO_SETTINGS)) ?? [],
    );
    expect(samples.filter(({ target }) => target.endsWith('score'))).toMatchObject([
      { target: 'score', error: 'too_long' },
    ]);

    erp.answer = () => [503];
    world.onShop = (call, answer) => (call.url.pathname.endsWith('/shipments') ? [503] : answer());
    const third = await ask();
    world.onShop = asUsual;
    expect(third).toMatchObject({
      handoff: 'risky',
      degraded: [
        { fact: `the parcels of order ${order.number}`, by: 'stale' },
        { fact: 'risk', by: 'stale', ageSeconds: expect.any(Number) },
      ],
    });
    expect(third.warnings[1]).toMatch(/score answered 503\), so an answer that was \d+ seconds? old was used/);
    const made = erp.calls.length;
    await expectReplayed(world, second.ticketId);
    await expectReplayed(world, third.ticketId);
    expect(erp.calls).toHaveLength(made);
  });
});

it('refuses mistakes in the use of tools with their file and line, and calls nothing', async () => {
  const { world, erp } = await start({});
  const tools = { 'tools/score.yaml': scoreFile('score'), 'tools/issue_voucher.yaml': voucherFile() };
  const mistakes: [Record<string, string>, string | RegExp][] = [
    [{ 'tools/refund.yaml': voucherFile() }, 'tools/refund.yaml:1: refund is the name of a built-in tool'],
    [{ 'tools/a.yaml': voucherFile('{what}') }, 'tools/a.yaml:2: url: there is no argument what'],
    [{ 'tools/a.yaml': voucherFile('x', 'cacheFor: 1m') }, 'tools/a.yaml:5: cacheFor is only for'],
    [{ 'tools/a.yaml': scoreFile('x', 'fallback: { tool: b }') }, 'tools/a.yaml:5: there is no tool b'],
    [{ 'tools/a.yaml': scoreFile('x', 'fallback: { tool: issue_voucher }') }, 'must be another read tool'],
    [{ 'tools/get_order.yaml': 'kind: built-in\nfallback: { stale: 1h }' }, 'only get_shipments can have'],
    [withStep('{ tool: nothing }'), /refund.yaml:\d+: there is no tool nothing/],
    [withStep('{ tool: issue_voucher }'), /refund.yaml:\d+: issue_voucher is a write tool/],
    [withStep('{ tool: score }'), /refund.yaml:\d+: score needs the argument email/],
    [withStep('{ tool: score, arguments: { email: nobody } }'), /refund.yaml:\d+: in the argument email/],
    [withRule(VOUCHER_RULE.replace('issue_voucher', 'nothing')), /policy.yaml:\d+: there is no tool nothing/],
    [withRule(VOUCHER_RULE.replace('issue_voucher', 'score')), /policy.yaml:\d+: score is a read tool/],
    [withRule(VOUCHER_RULE.replace('issue_voucher', 'refund')), /policy.yaml:\d+: refund is built in/],
    [withRule(`${VOUCHER_RULE}    pays: items.worth`), /policy.yaml:\d+: .*pays/],
    [withRule(VOUCHER_RULE.replace('order.number', 'order.nr')), /policy.yaml:\d+: in the argument order/],
  ];
  const releases = world.service.app.get(Releases);
  for (const [files, message] of mistakes) {
    expect(() => releases.checked({ ...SHIPPED, ...tools, ...files })).toThrow(message);
  }
  expect(erp.calls).toEqual([]);
});
