import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { START_UP } from '../../src/cli/doctor.js';
import { releaseSection } from '../../src/features/doctor/release.js';
import { SettingsParts } from '../../src/features/doctor/settings.js';
import type { Edit } from '../../src/features/studio/edit.js';
import type { Checked, StudioView } from '../../src/features/studio/views.js';
import { newKey } from '../../src/graph/release-signature.js';
import { Publisher } from '../../src/graph/release/publisher.js';
import { Rollout } from '../../src/graph/release/rollout.js';
import { builtInFiles } from '../../src/workflow/config-dir/release-files.js';
import { until } from '../support/fixtures.js';
import { broken, WARRANTY, whereIs } from '../support/outside.js';
import { World, type WorldOptions } from '../support/world.js';

const HELLO = { templates: { en: { greeting: 'Hello,' } } };
const KEEP_LESS = { limits: { keepUpTo: { USD: 10, EUR: 50, GBP: 50, CNY: 300 } } };
const VOUCHER = {
  'tools/voucher.yaml': `{ kind: http, effect: write, description: A voucher, url: "http://127.0.0.1:9/", arguments: { cents: integer } }`,
  'policy.yaml': `rules: { add: [{ id: voucher, before: where, when: shipment.late, tool: voucher, arguments: { cents: 500 }, say: colleague }] }`,
};

async function start(options?: WorldOptions) {
  const world = await World.start(options);
  const view = async (): Promise<StudioView> => (await world.get('/v1/studio').expect(200)).body;
  const check = async (edit: Edit): Promise<Checked> =>
    (await world.post('/v1/studio/check', { edit }).expect(200)).body;
  const publish = async (edit: Edit, status = 200) =>
    world.post('/v1/studio/publish', { edit, basedOn: (await view()).version }).expect(status);
  const rollBack = async (status = 200) =>
    world.post('/v1/studio/rollback', { basedOn: (await view()).version }).expect(status);
  const greets = async (order = world.order()) =>
    (await world.review(world.thread(order), whereIs(order))).draft.split(/[ ,]/)[0];
  return { world, view, check, publish, rollBack, greets };
}

describe("a lead's edit", () => {
  it('is published to every worker, audited, and rolled back', async () => {
    const { world, view, publish, rollBack, greets } = await start();
    const first = world.service.app.get(Rollout);
    await world.open('all');
    const { release } = (await publish({ ...HELLO, voice: 'Be brief: "very".' })).body as StudioView;
    await until(() => first.current.id === release);
    expect(first.current.files['prompts/voice.md']).toBe('Be brief: "very".\n');
    expect(await greets()).toBe('Hello');

    expect((await rollBack()).body).toMatchObject({ release: null, canRollBack: false });
    await until(() => first.current.id !== release);
    expect(await greets()).toBe('Hi');
    expect((await view()).voice).toBe(builtInFiles()['prompts/voice.md']!.trim());
    const { text } = await world.get('/v1/audit.csv');
    for (const status of ['published', 'rolled_back'])
      expect(text).toMatch(new RegExp(`"release","${status}","[^"]*admin-token","${release}"`));
  });

  it('becomes overlay files that hold only what differs, with text kept as text', async () => {
    const { check, publish, view } = await start();
    const closing = 'Bye: #1\nstatements:\n  - *alias &b "x" \'y\'';
    const rules = [
      { id: 'many: claims', before: 'credit', rule: { when: 'requester.earlierClaims >= 3', handoff: 'many_claims' } },
      { id: 'where', rule: { when: 'wants.tracking', say: 'order_status' } },
      { id: 'expedite', rule: null },
    ];
    const edit = {
      limits: { ...KEEP_LESS.limits, returnDays: 30, finalSaleTags: null },
      rules,
      templates: { en: { closing } },
    };
    const { files, mistakes } = await check(edit);
    expect(mistakes).toEqual([]);
    expect(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, parse(text)]))).toEqual({
      'policy.yaml': {
        limits: { keepUpTo: { USD: 10, JPY: null }, finalSaleTags: null },
        rules: {
          add: [{ id: 'many: claims', before: 'credit', ...rules[0]!.rule }],
          replace: [{ id: 'where', ...rules[1]!.rule }],
          remove: ['expedite'],
        },
      },
      'templates/en.yaml': { closing },
    });

    const { builtIn } = await view();
    await publish(edit);
    const original = (id: string) =>
      builtIn.rules.filter((rule) => rule.id === id).map(({ id: _id, ...rule }) => rule)[0]!;
    const back = await check({
      limits: builtIn.limits,
      rules: [
        { id: 'many: claims', rule: null },
        { id: 'where', rule: original('where') },
        { id: 'expedite', before: 'still-late', rule: original('expedite') },
      ],
      templates: { en: { closing: null } },
    });
    const shipped = builtInFiles();
    expect(back.files).toEqual({
      'policy.yaml': shipped['policy.yaml'],
      'templates/en.yaml': shipped['templates/en.yaml'],
    });

    await publish({ rules: [{ id: 'where', before: 'asked-twice', rule: original('where') }] });
    const moved = await view();
    expect(moved.rules.slice(0, 2).map(({ id }) => id)).toEqual(['where', 'asked-twice']);
    expect(moved.limits).toEqual({
      returnDays: 30,
      lateAfterBusinessDays: 3,
      leadFromMultiple: 10,
      ...KEEP_LESS.limits,
    });
  });

  it('has each mistake named by its field, and is then not published', async () => {
    const { world, check, publish, view } = await start();
    const rule = (fields: object) => ({
      rules: [{ id: 'mine', before: 'where', rule: { when: 'true', say: 'colleague', ...fields } }],
    });
    const english = (key: string, text: string) => ({ templates: { en: { closing: 'a\nb', [key]: text } } });
    const wrong: [Edit, field: string, code?: string, value?: string][] = [
      [{ limits: { returnDays: -1 } }, 'limits.returnDays', 'too_small', '0'],
      [{ limits: { returnDays: 1.5 } }, 'limits.returnDays', 'not_whole'],
      [{ limits: { returnDays: null } }, 'limits.returnDays', 'required'],
      [{ limits: { lateAfterBusinessDays: 0 } }, 'limits.lateAfterBusinessDays', 'not_positive'],
      [{ limits: { byTag: { sofa: { restockingPercent: 120 } } } }, 'limits.byTag', 'too_big', '100'],
      [{ limits: { holidays: 'Narnia' } }, 'limits.holidays', 'unknown_place'],
      [rule({ when: 'wants.pony' }), 'rules.mine.when', 'condition', expect.stringContaining('pony')],
      [rule({ when: 'items.value' }), 'rules.mine.when', 'not_yes_or_no'],
      [rule({ say: 'nothing' }), 'rules.mine.say', 'no_template', 'nothing'],
      [rule({ say: undefined }), 'rules.mine.id', 'does_nothing'],
      [rule({ ask: 'photo' }), 'rules.mine.id', 'asks_and_more'],
      [rule({ role: 'lead' }), 'rules.mine.id', 'role_without_action'],
      [rule({ handoff: 'a b' }), 'rules.mine.handoff'],
      [{ rules: [{ id: 'mine', rule: { say: 'colleague' } }] }, 'rules.mine.before'],
      [{ rules: [{ id: 'anything-else', rule: null }] }, 'rules.anything-else'],
      [english('statements.refund', 'Done.'), 'templates.en.statements.refund', 'must_state', 'amount'],
      [english('statements.greeting', '{% if'), 'templates.en.statements.greeting', 'not_closed'],
      [english('locale', 'British'), 'templates.en.locale', 'unknown_locale'],
      [{ templates: { zh: { greeting: '{{ order }}' } } }, 'templates.zh.greeting', 'unknown_variable', 'order'],
      [{ templates: { xx: { greeting: 'Hi' } } }, 'templates.xx'],
      [{ voice: ' ' }, 'voice', 'required'],
    ];
    for (const [edit, field, code, value] of wrong) {
      expect.soft((await check(edit)).mistakes[0]).toEqual({ field, code, value, message: expect.any(String) });
    }
    // Of each kind: one that stops the compiler, one that only the command's check finds, and one of the form's own.
    for (const edit of [wrong[0]![0], { templates: { zh: { greeting: '{{ order }}' } } }, { ...HELLO, voice: ' ' }]) {
      await publish(edit, 400);
    }
    const own = { 'statements.thanks': 'Thanks.' };
    const [unsaid, said] = [
      { templates: { en: own } },
      { templates: { en: own, zh: own }, ...rule({ say: 'thanks' }) },
    ];
    expect((await check(unsaid)).remarks).toMatchObject([{ code: 'unsaid', value: 'thanks' }]);
    expect((await check(said)).remarks).toContainEqual(expect.objectContaining({ code: 'left_out', value: 'de' }));
    await publish({}, 400);
    await world.post('/v1/studio/check', {}).expect(400);
    expect((await view()).release).toBeNull();
  });

  it('is tried on a message and on recent tickets, and changes nothing', async () => {
    const { world, publish } = await start();
    const { order, id } = await world.waitingRefund();
    const edit = { ...KEEP_LESS, ...HELLO };
    const stored = await world.dump(['tickets', 'runs', 'approvals', 'ledger', 'releases']);
    const tried = await world
      .post('/v1/studio/try', { edit, text: broken(order), email: order.customer.email })
      .expect(200);
    expect(tried.body).toMatchObject({ rules: ['return'], actions: [{ type: 'start_return', amount: 3200 }] });
    expect(tried.body.draft).toMatch(/^Hello,/);

    const effectOf = async (change: Edit) => (await world.post('/v1/studio/effect', { edit: change }).expect(200)).body;
    const handOff = { rules: [{ id: 'stop', before: 'refund', rule: { when: 'wants.moneyBack', handoff: 'stop' } }] };
    expect(await effectOf(handOff)).toMatchObject({
      decisions: 1,
      flips: [{ ticketId: id, before: { actions: [{ type: 'refund' }] }, after: { actions: [], handOff: 'stop' } }],
      money: [{ currency: 'USD', before: 3200, after: 0 }],
    });
    expect(await world.dump(['tickets', 'runs', 'approvals', 'ledger', 'releases'])).toBe(stored);

    await publish(handOff);
    expect(await effectOf(HELLO)).toMatchObject({ decisions: 1, flips: [] });
  });

  it("does not overwrite a colleague's, even at the same moment", async () => {
    const { world, view } = await start();
    const basedOn = (await view()).version;
    const answers = await Promise.all(
      [7, 14, 21].map((returnDays) => world.post('/v1/studio/publish', { edit: { limits: { returnDays } }, basedOn })),
    );
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409, 409]);
    await world.post('/v1/studio/rollback', { basedOn }).expect(409);
    expect((await view()).limits).toEqual(answers.find(({ status }) => status === 200)!.body.limits);
  });

  it("takes a lead, and cannot carry files or change the rule of a shop's own tool", async () => {
    const { world, check, publish } = await start({ config: VOUCHER });
    const { token } = (await world.post('/v1/tokens', { name: 'script', role: 'reviewer' })).body;
    for (const route of ['/v1/studio', '/v1/articles'])
      await world.http.get(route).auth(token, { type: 'bearer' }).expect(403);
    const call = { when: 'true', tool: 'voucher', arguments: { cents: 9 }, say: 'colleague' };
    for (const edit of [
      { files: VOUCHER },
      { rules: [{ id: 'more', before: 'where', rule: call }] },
      { templates: { '../tools/x': {} } },
    ]) {
      await publish(edit, 400);
    }
    const { mistakes } = await check({ rules: [{ id: 'voucher', rule: { when: 'true', say: 'colleague' } }] });
    expect(mistakes).toMatchObject([{ field: 'rules.voucher' }]);
    const { files } = await check(KEEP_LESS);
    expect(parse(files['policy.yaml']!).rules).toEqual(parse(VOUCHER['policy.yaml']).rules);
  });

  it("gives a worker no tool or workflow, and follows the operator's own after a restart", async () => {
    const { world, view, greets } = await start();
    const files = { ...builtInFiles(), ...VOUCHER, 'policy.yaml': builtInFiles()['policy.yaml']! };
    const edited = {
      'templates/en.yaml': 'greeting: Hello,',
      'built-in/templates/en.yaml': builtInFiles()['templates/en.yaml']!,
    };
    await world.service.app.get(Publisher).publishUnsigned({ ...files, ...edited }, 'test', { newest: null });
    await view();
    expect(world.service.app.get(Rollout).current.files).toEqual({ ...builtInFiles(), ...edited });

    await world.service.close();
    const config = { 'prompts/judge.md': 'Judge well.', 'templates/en.yaml': 'greeting: Hey,' };
    world.configure({ config });
    await world.open();
    expect(await greets()).toBe('Hello');
    expect(world.service.app.get(Rollout).current.files['prompts/judge.md']).toBe('Judge well.');
    const section = await releaseSection(new SettingsParts(world.environment, START_UP));
    expect(JSON.stringify(section)).toMatch(/differ in templates\/en\.yaml\..*published in the dashboard/);
  });

  it('is refused where releases are signed, by the API and by a worker', async () => {
    const { world, view, check, publish, rollBack, greets } = await start();
    await publish(HELLO);
    await world.service.close();
    world.configure({ settings: { releases: { publicKeys: [newKey().publicKey] } } });
    await world.open();
    expect(await greets()).toBe('Hi');
    expect(await view()).toMatchObject({ signedOnly: true, canRollBack: false, release: null });
    await publish(KEEP_LESS, 403);
    await rollBack(403);
    expect((await check(HELLO)).files).toEqual({ 'templates/en.yaml': 'greeting: Hello,\n' });
  });
});

describe("a lead's article", () => {
  const QUESTION = 'Do you offer engraving on teapots?';
  const gapsOf = async (world: World) =>
    ((await world.get('/v1/insights').expect(200)).body.gaps as { question: string }[]).map(({ question }) => question);

  it("starts from a colleague's reply, closes its gaps, and answers on every worker", async () => {
    const { world } = await start({ settings: { knowledge: { reloadEvery: '100ms' } } });
    const thread = world.thread(world.order());
    await world.ask(thread, QUESTION);
    for (const other of ['Is engraving on teapots offered?', 'Do you rent out samovars?'])
      await world.ask(world.thread(world.order()), other);
    const text = 'Engraving on teapots costs <b>5</b> * {{ order }} euros.';
    await world.write(thread, `Dear Ada,\n\n${text}`, { author: 'agent' });
    expect((await world.post('/v1/articles/start', { question: QUESTION })).body).toEqual({ reply: text });
    expect(await gapsOf(world)).toHaveLength(3);

    const writer = world.service;
    const writerUrl = world.url;
    await world.open('all');
    const readerUrl = world.url;
    world.url = writerUrl;
    const { body } = await world.post('/v1/articles', { title: QUESTION, text, question: QUESTION }).expect(200);
    expect(body.name).toMatch(/^\w{8}\/\d{4}-\d\d-\d\d\.txt$/);
    expect(body.found).toBe(true);
    expect(await gapsOf(world)).toEqual(['Do you rent out samovars?']);
    await writer.close();
    world.url = readerUrl;
    await until(async () =>
      (await world.post('/v1/studio/try', { edit: {}, text: QUESTION })).body.draft?.includes(text),
    );
    expect((await world.review(world.thread(world.order()), QUESTION)).draft).toContain(text);
    expect((await world.get('/v1/audit.csv')).text).toContain(`"article","written","admin-token","${body.name}"`);
  });

  it("stands in place of the folder's, is not overwritten unseen, and can be removed", async () => {
    const { world } = await start();
    const warranty = async () =>
      (await world.get('/v1/articles')).body.items.find(({ name }: { name: string }) => name === 'warranty.md');
    const answer = async () => (await world.review(world.thread(world.order()), WARRANTY)).draft;
    const [{ name, title, text }, before] = [await warranty(), await answer()];
    const longer = { name, title, text: 'The warranty on kettles is 9 years long.' };
    await world.post('/v1/articles', longer).expect(200);
    await world.post('/v1/articles', { name, title, text }).expect(409);
    expect(await answer()).toContain('9 years');

    const { version } = await warranty();
    await world.post('/v1/articles', { ...longer, version, text: '# Only a heading' }).expect(400);
    await world.post('/v1/articles', { ...longer, name: '../other.md' }).expect(404);
    await world.post('/v1/articles', { ...longer, version }).expect(200);
    await world.post('/v1/articles', { ...longer, version }).expect(409);
    await world.post('/v1/articles/remove', { name, version }).expect(409);
    await world.post('/v1/articles/remove', { name, version: (await warranty()).version }).expect(204);
    expect((await answer()).split('\n').slice(1)).toEqual(before.split('\n').slice(1));
  });
});
