import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { ReleasesView } from '../../src/features/rollout/release-report.js';
import { newKey, publicKeyOf, readKey } from '../../src/graph/release-signature.js';
import { Publisher } from '../../src/graph/release/publisher.js';
import type { Place } from '../../src/graph/release/publisher.js';
import { Rollout } from '../../src/graph/release/rollout.js';
import { digest } from '../../src/platform/json.js';
import { builtInFiles } from '../../src/workflow/config-dir/release-files.js';
import { Deskhand, isReady } from '../support/command.js';
import { listen, tempDir, until } from '../support/fixtures.js';
import { whereIs } from '../support/outside.js';
import { query } from '../support/postgres.js';
import { keepWriting } from '../support/traffic.js';
import { TOKEN, World } from '../support/world.js';

const BUILT_IN = builtInFiles();
const edited = (name: string, from: string, to: string) => ({ [name]: BUILT_IN[name]!.replace(from, to) });
const greeting = (word: string) => edited('templates/en.yaml', "'Hi{%", `'${word}{%`);
/** A tool at `url`, and a step that calls it once a review is approved. */
const toolAt = (url: string) => ({
  'tools/stock.yaml': `{ kind: http, effect: read, description: Stock, url: "${url}" }`,
  'workflows/deliver.yaml': `${BUILT_IN['workflows/deliver.yaml']!.replace('start: act', 'start: stock')}
  stock: { kind: call-tool, with: { tool: stock }, next: act }`,
});
/** It compiles, and fails on each ticket. */
const FAILING = edited('workflows/ticket.yaml', 'size(plan.statements) > 0', 'plan.nothing > 0');

async function start(slo: object = {}) {
  const { pem, publicKey } = newKey();
  const world = await World.start({ settings: { releases: { publicKeys: [publicKey] }, slo } });
  const rollouts = [world.service.app.get(Rollout)];
  const rows = <Row extends object>(sql: string) => query<Row>(world.environment.DATABASE_URL!, sql);
  const write = (order = world.order()) => world.write(world.thread(order), whereIs(order));
  const publish = (files: object, place: Place = { as: 'current' }) =>
    world.service.app.get(Publisher).publish({ ...BUILT_IN, ...files }, readKey(pem, 'the key'), place, 'test');
  return {
    world,
    pem,
    rollouts,
    rows,
    write,
    publish,
    greets: async () => (await world.settled(await write())).review?.draft.split(' ')[0],
    view: async (): Promise<ReleasesView> => (await world.get('/v1/releases').expect(200)).body,
  };
}

describe('a published release', () => {
  it('goes from a 10% canary to current and back, on two workers under traffic, and no ticket is lost', async () => {
    const { world, pem, rollouts, write, greets, view } = await start();
    await world.open('all');
    rollouts.push(world.service.app.get(Rollout));
    const dir = tempDir({ ...greeting('Hello'), 'key.pem': pem });
    const run = async (...args: string[]) => {
      const { code, output, errors } = await Deskhand.run(['workflow', ...args], world.environment);
      expect([code, errors]).toEqual([0, '']);
      return output;
    };
    const before = await world.waitingRefund();
    const stop = keepWriting(write);

    expect(await run('publish', dir, '--key', path.join(dir, 'key.pem'), '--canary', '10')).toContain('takes 10% of');
    await until(() => rollouts.every(({ inForce }) => inForce.canary));
    const trial = await Promise.all(
      (await Promise.all(Array.from({ length: 120 }, () => write()))).map((id) => world.settled(id)),
    );
    const [onCanary, onCurrent] = ['Hello', 'Hi'].map((word) =>
      trial.filter(({ review }) => review!.draft.startsWith(`${word} `)),
    );
    // A fair tenth of 120 falls outside these once in 100,000 runs or less.
    expect(onCanary!.length).toSatisfy((count: number) => count >= 1 && count <= 30);
    for (const [ticket, word] of [
      [onCanary![0]!, 'Hello '],
      [onCurrent![0]!, 'Hi '],
    ] as const) {
      await world.decide(ticket.review!, 'redraft', { instruction: 'Again' }).expect(200);
      const { review } = await world.settled(ticket.id);
      expect(review!.draft.startsWith(word)).toBe(true);
      await world.approve(review!);
    }
    await until(async () => (await view()).comparison!.canary.runs > onCanary!.length);
    const compared = {
      success: 1,
      errors: 0,
      latencyP95Seconds: expect.any(Number),
      decided: 2,
      approvedUnchanged: 0.5,
    };
    expect((await view()).comparison).toMatchObject({ canary: compared, current: compared });
    expect((await world.get('/metrics')).text).toContain(
      'release_figure{release="canary",figure="approved_unchanged"} 0.5',
    );

    await run('promote');
    await until(() => rollouts.every(({ inForce }) => inForce.current && !inForce.canary));
    const during = await world.waitingRefund();
    expect(during.review.draft).toMatch(/^Hello /);
    expect(await run('rollback')).toContain("each process's own files");
    await until(() => rollouts.every(({ inForce }) => !inForce.current));
    expect(await greets()).toBe('Hi');

    for (const { review, thread } of [before, during]) {
      expect(await world.approve(review)).toMatchObject({ status: 'replied' });
      expect(world.received('reply', thread)).toMatchObject([{ text: review.draft }]);
    }
    const tickets = await Promise.all((await stop()).map((id) => world.settled(id)));
    expect(new Set(tickets.map(({ status }) => status))).toEqual(new Set(['awaiting_review']));
    expect((await world.get('/v1/audit.csv')).text.match(/"release","\w+"/g)).toEqual(
      ['canary', 'promoted', 'rolled_back'].map((status) => `"release","${status}"`),
    );
  }, 240_000);

  it.each([
    ['whose files were altered', `update releases set files = replace(files::text, 'Hey{%', 'Evil{%')::jsonb`],
    ['whose signature was taken off', `update releases set signature = null where files::text like '%Hey{\\%%'`],
    [
      "that bears another release's signature",
      `update releases set signature = (select signature from releases where files::text like '%Hello{\\%%')`,
    ],
  ])('%s is refused, and the one before it serves', async (_, tamper) => {
    const { world, rows, publish, greets, view } = await start();
    await world.service.close();
    await world.open('command');
    await publish(greeting('Hello'));
    await publish(greeting('Hey'));
    await rows(tamper);
    await world.open();
    expect(await greets()).toBe('Hello');
    const { published, current, refused } = await view();
    expect({ current, refused }).toEqual({
      current: published[0],
      refused: [{ id: published[1], why: expect.stringContaining('not signed') }],
    });
    expect((await world.get('/metrics')).text).toContain('deskhand_graph_releases_refused 1');
    expect(world.logLines.filter((line) => line.includes('is refused'))).not.toEqual([]);
  });

  it('that is altered under a waiting review pays nothing, and goes to a person', async () => {
    const { world, rollouts, rows, publish } = await start();
    await publish(greeting('Hello'));
    await until(() => rollouts[0]!.inForce.current);
    const { review } = await world.waitingRefund();
    await world.service.close();
    await rows(`update releases set files = files || '{"prompts/draft.md": "Other"}' where signature is not null`);
    await world.open();
    expect(await world.approve(review)).toMatchObject({ status: 'handed_off', reason: 'bad_release' });
    expect(world.booked).toEqual([]);
  });

  it('cannot be got round by pointing a run at unsigned files with a tool in them', async () => {
    const { world, rows, publish } = await start();
    const called: string[] = [];
    const stock = await listen(({ url }) => (called.push(url.pathname), [200, {}]));
    const [earlier, signed, unsigned] = [greeting('Earlier'), toolAt(`${stock}/ours`), toolAt(`${stock}/theirs`)];
    await publish(signed, { as: 'light', share: 1 });
    const outcomes = [];
    for (const own of [earlier, { ...earlier, ...signed }, unsigned]) {
      const { id, review } = await world.waitingRefund();
      const files = { ...BUILT_IN, ...own };
      await rows(`insert into releases values ('${digest(files)}', $files$${JSON.stringify(files)}$files$);
        update runs set release_id = '${digest(files)}' where subject = '${id}'`);
      const { status, reason } = await world.approve(review);
      outcomes.push(status === 'handed_off' ? reason : status);
    }
    expect(outcomes).toEqual(['replied', 'replied', 'lookup_failed']);
    expect(called).toEqual(['/ours']);
  });

  it('is not passed over in silence by a process that has no key, nor by the status', async () => {
    const { world, publish } = await start();
    await publish(greeting('Hello'));
    await world.service.close();
    world.configure({});
    await world.open('api');
    expect((await world.get('/metrics')).text).toContain('deskhand_graph_releases_refused 1');
    expect((await Deskhand.run(['workflow', 'status'], world.environment)).output).toMatch(
      /^Current +each process's own files$[^]*^Refused +\w{8}: .*not signed/m,
    );
  });

  it('stays in force when configDir is edited, and each command names the files and the way out', async () => {
    const { world, pem, publish, greets } = await start();
    const settings = { releases: { publicKeys: [publicKeyOf(readKey(pem, 'the key'))] } };
    const run = (...args: string[]) => Deskhand.run(args, world.environment);
    await publish({ ...greeting('Hello'), 'prompts/judge.md': 'Taken away.' });
    await world.service.close();
    world.configure({ settings, config: greeting('Hey') });

    const served = await Deskhand.serve(world.environment);
    onTestFinished(async () => {
      await served.end();
    });
    await until(() => isReady(served.url));
    const [status, doctor, trial] = await Promise.all([
      run('workflow', 'status'),
      run('doctor'),
      run('try', 'Where is my order?', '--json'),
    ]);
    for (const said of [served.output, status.output, doctor.output, trial.errors]) {
      expect(said).toMatch(/differ in prompts\/judge\.md and templates\/en\.yaml\.[^]*deskhand workflow publish/);
    }
    expect(JSON.parse(trial.output).review.draft).toMatch(/^Hey/);
    await served.end();
    await world.open();
    expect(await greets()).toBe('Hello');

    const key = path.join(tempDir({ 'key.pem': pem }), 'key.pem');
    expect((await run('workflow', 'publish', '--key', key, '--canary', '10')).output).toContain('workflow promote');
    expect((await run('workflow', 'promote')).output).not.toContain('differ');
    expect((await run('doctor')).output).toMatch(/✓ New tickets start on the published release \w{8}\./);
  }, 240_000);

  it("counts one ticket's repeated failure once against its side, and keeps few rows of a long canary", async () => {
    const { world, rows, write, publish, view, rollouts } = await start({ breaker: { window: '3s' } });
    await publish(greeting('Hello'), { as: 'canary', share: 1 });
    await until(() => rollouts[0]!.inForce.canary);
    let failures = 0;
    world.onShop = (_, answer) => (failures++ < 12 ? [503, {}] : answer());
    await world.settled(await write());
    await until(async () => (await view()).comparison!.canary.runs === 1);
    const failed = `select sum(count)::int as calls from release_figures where figure = 'harness_success:bad'`;
    expect(await rows(failed)).toEqual([{ calls: 1 }]);

    await rows(`insert into release_figures select (canary->>'since')::timestamptz, now() - n * interval '1 hour',
      'current', 'runs', 2 from rollout, generate_series(1, 50) as n`);
    const kept = () => rows(`select count from release_figures where side = 'current'`);
    await expect.poll(kept).toEqual([{ count: 100 }]);
    expect((await view()).comparison!.current.runs).toBe(100);
  });

  it('changes nothing when it does not compile, or its key is not trusted, or a canary is running', async () => {
    const { world, publish, view } = await start();
    const publisher = world.service.app.get(Publisher);
    await expect(publisher.rollBack('test')).rejects.toThrow('Nothing is published');
    await expect(publisher.promote('test')).rejects.toThrow('no canary');
    await publish(greeting('Hello'), { as: 'canary', share: 0.1 });
    const before = await view();
    await expect(publish(edited('workflows/refund.yaml', 'next: decide', 'next: decid'))).rejects.toThrow(
      /refund.yaml:\d+/,
    );
    await expect(publisher.publish(BUILT_IN, readKey(newKey().pem, ''), { as: 'current' }, 'test')).rejects.toThrow(
      'trust',
    );
    await expect(publish(greeting('Hey'))).rejects.toThrow('is running');
    expect(await view()).toEqual(before);
  });

  it('rolls itself back as a canary that fails, and its tickets are with people', async () => {
    const { world, write, publish, view, rollouts, greets } = await start({ breaker: { window: '3s', minEvents: 8 } });
    await publish(FAILING, { as: 'canary', share: 0.5 });
    await until(() => rollouts[0]!.inForce.canary);
    const ids = await Promise.all(Array.from({ length: 50 }, () => write()));
    await until(() => !rollouts[0]!.inForce.canary);
    expect((await view()).lastChange).toMatchObject({
      what: 'rolled_back',
      by: 'breaker',
      why: expect.stringMatching(/^run_success is 0/),
    });
    const tickets = await Promise.all(ids.map((id) => world.settled(id)));
    expect(new Set(tickets.map(({ status }) => status))).toEqual(new Set(['awaiting_review', 'handed_off']));
    expect(await greets()).toBe('Hi');
  });

  it('that is the lighter one takes its share only while the breaker sheds load', async () => {
    const { world, publish, rollouts, greets } = await start();
    await publish(greeting('Light'), { as: 'light', share: 1 });
    await until(() => rollouts[0]!.inForce.light);
    for (const [level, word] of [
      ['alert', 'Hi'],
      ['degrade', 'Light'],
      ['normal', 'Hi'],
    ]) {
      await world.http.put('/v1/slo/override').auth(TOKEN, { type: 'bearer' }).send({ level }).expect(200);
      await until(() => rollouts[0]!.inForce.diverting === (level === 'degrade'));
      expect(await greets()).toBe(word);
    }
  });
});

describe('deskhand workflow, with no settings, keys or database', () => {
  const run = (cwd: string, ...args: string[]) => Deskhand.run(['workflow', ...args], {}, cwd);

  it('names the mistakes of several files at once, each with its path and line', async () => {
    const files = {
      ...edited('workflows/refund.yaml', 'next: decide', 'next: decid'),
      ...edited('workflows/faq.yaml', 'start:', 'strat:'),
      ...edited('workflows/reply.yaml', ', max: 3', ''),
      ...edited('policy.yaml', 'order.unknownNumber', 'order.unknown'),
    };
    const cwd = tempDir(Object.fromEntries(Object.entries(files).map(([name, text]) => [`mine/${name}`, text])));
    const { code, errors } = await run(cwd, 'check', 'mine');
    expect(code).toBe(1);
    for (const said of [
      /^mine\/workflows\/refund.yaml:14: there is no node decid$/m,
      /^mine\/workflows\/faq.yaml:\d+: unknown key strat$/m,
      /^mine\/workflows\/reply.yaml:\d+: .* no bound/m,
      /^mine\/policy.yaml:19: /m,
    ])
      expect(errors).toMatch(said);
  });

  it("refuses a misspelt field in a shop's template", async () => {
    const tracking = "statements:\n  tracking: '{% for parcel in parcels %}{{ parcel.trakingNumber }}{% endfor %}'";
    expect(await run(tempDir({ 'mine/templates/en.yaml': tracking }), 'check', 'mine')).toMatchObject({
      code: 1,
      errors: expect.stringContaining('mine/templates/en.yaml:2: there is no variable parcel.trakingNumber'),
    });
  });

  it('does not pass a folder whose files would not be read', async () => {
    const cwd = tempDir({
      'a/policy.yml': BUILT_IN['policy.yaml']!,
      'b/notes.txt': '',
      'c/workflows/fraud.yaml': 'start: x',
      'd/ticket.yaml': BUILT_IN['workflows/ticket.yaml']!,
      'e/ticket.yaml': BUILT_IN['workflows/ticket.yaml']!,
      'e/policy.yaml': BUILT_IN['policy.yaml']!,
    });
    const results = await Promise.all(['a', 'b', 'c', 'd', 'e'].map((dir) => run(cwd, 'check', dir)));
    expect(results).toMatchObject(
      [
        'a/policy.yml would not be read',
        'b holds no',
        'c/workflows/fraud.yaml:1: no node leads',
        'd/ticket.yaml would not be read: move it to d/workflows/ticket.yaml',
        'move it to e/workflows/ticket.yaml',
      ].map((said) => ({
        code: 1,
        errors: expect.stringContaining(said),
      })),
    );
  });

  it('draws the built-in workflow, and makes a key that only its owner can read', async () => {
    const cwd = tempDir();
    const [shown, made] = await Promise.all([run(cwd, 'show'), run(cwd, 'keygen', 'key.pem')]);
    expect(shown.output).toMatch(/^flowchart TD\n[^]*subgraph \w+ \["refund"\]/);
    expect(made.output).toMatch(/publicKeys: \['[\w-]{43}'\]/);
    expect(fs.statSync(path.join(cwd, 'key.pem')).mode & 0o077).toBe(0);
  });
});
