import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempDir } from '../test/support/fixtures.js';
import { loadSettings } from './settings.js';
import { checkRelease } from './workflow/check-release.js';
import { releaseFiles } from './workflow/config-dir/release-files.js';
import { policyOf } from './workflow/resolve/policy/policy.js';

const SECRET = `whsec_${Buffer.alloc(24, 7).toString('base64')}`;
const MINIMAL = `helpdesks:
  main:
    kind: generic
    secret: \${SECRET}
    replyUrl: https://helpdesk.example/deskhand
    replySecret: \${SECRET}
shop: { kind: http, url: "https://shop.example", token: "\${TOKEN}" }
`;

function load(text: string | Buffer, variables: object = {}) {
  const dir = tempDir({ 'deskhand.yaml': text });
  const environment = { DESKHAND_CONFIG: path.join(dir, 'deskhand.yaml'), SECRET, TOKEN: 't', ...variables };
  return { dir, settings: loadSettings(environment) };
}

describe('the settings', () => {
  it('take what is left out from the defaults, key by key', () => {
    const { settings, dir } = load(
      `${MINIMAL}models:\nknowledge: { dir: ./help }\nharness: { breaker: { failures: 9 } }`,
    );
    expect(settings.harness).toMatchObject({ toolTimeout: 10_000, breaker: { failures: 9, firstProbe: 1000 } });
    expect(settings).toMatchObject({ models: {}, shop: { idempotencyWindow: 0 } });
    expect(settings.knowledge.dir).toBe(path.join(dir, 'help'));
  });

  it('are the same with a byte-order mark and Windows line ends', () => {
    expect(load(`\uFEFF${MINIMAL.replaceAll('\n', '\r\n')}`).settings).toEqual(load(MINIMAL).settings);
  });

  it("keep a variable's value as text", () => {
    expect(load(MINIMAL, { TOKEN: '", url: x #${SECRET} $&' }).settings.shop).toMatchObject({
      token: '", url: x #${SECRET} $&',
    });
  });

  it.each([
    [`${MINIMAL}modles: {}`, ':8: unknown key modles'],
    [MINIMAL.replace('replyUrl', 'replyURL'), ':5: unknown key helpdesks.main.replyURL'],
    [MINIMAL.replace('TOKEN', 'SHOP_TOKEN'), ':7: shop.token: the variable SHOP_TOKEN is not set'],
    [MINIMAL.replace('${SECRET}', 'hunter2'), ':4: helpdesks.main.secret: expected whsec_'],
    [MINIMAL.replace('generic', 'zendsk'), ':3: helpdesks.main.kind'],
    [MINIMAL.replace('https://shop.example', 'shop.example'), ':7: shop.url: expected an http or https URL'],
    [MINIMAL.replace(/shop:.*/, ''), 'shop: is required'],
    [`${MINIMAL}loop: { timeout: 60 }`, ':8: loop.timeout: expected a time with its unit'],
    [`${MINIMAL}tickets: { timeZone: Mars }`, 'expected an IANA time zone'],
    [`${MINIMAL}tickets:\n\tsignature: x`, ':9: Tabs are not allowed'],
    ['', 'helpdesks: is required'],
    [MINIMAL.replace('token: "${TOKEN}"', 'token:hunter2'), /unknown key shop\.token: …$/m],
    [
      MINIMAL.replace(
        /kind: generic.*replySecret/s,
        'kind: zammad\n    url: https://z.example\n    draftNotes: true\n    token: t\n    secret',
      ),
      ':5: helpdesks.main.draftNotes: needs publicUrl',
    ],
    [Buffer.from(`\uFEFF${MINIMAL}`, 'utf16le'), 'as UTF-8 text'],
  ])('name the cause of mistake %#', (text, message) => {
    expect(() => load(text)).toThrow(message);
  });

  it('say how to make a file that is missing', () => {
    expect(() => loadSettings({ DESKHAND_CONFIG: path.join(tempDir(), 'x.yaml') })).toThrow('deskhand init');
  });
});

describe("a shop's own policy and templates", () => {
  const edited = (name: string, from: string, to: string) => () => {
    const text = fs.readFileSync(path.join('config', name), 'utf8');
    expect(text).toContain(from);
    const release = { id: '', files: releaseFiles({ configDir: tempDir({ [name]: text.replace(from, to) }) }) };
    checkRelease(release);
    return { policy: policyOf(release) };
  };

  it('replace the built-in ones', () => {
    expect(edited('policy.yaml', 'returnDays: 30', 'returnDays: 14')().policy.limits.returnDays).toBe(14);
  });

  it.each([
    ['policy.yaml', 'order.inDoubt', 'order.inDubt', /policy.yaml:\d+: in the condition: No such key: inDubt/],
    ['policy.yaml', 'when: order.inDoubt', 'when: order.status', /gives a string, not true or false/],
    [
      'policy.yaml',
      'say: outside_window',
      'say: too_old',
      /policy.yaml:\d+: not every language has a template for too_old/,
    ],
    ['policy.yaml', 'action: refund', 'action: repay', /policy.yaml:\d+: rules.\d+.action/],
    [
      'policy.yaml',
      'handoff: no_rule',
      'handoff: no_rule\n    when: order.paid',
      /the last rule must have no condition/,
    ],
    ['templates/en.yaml', '{{ returnDays }}', '{{ days }}', /en.yaml:\d+: there is no variable days/],
    ['templates/en.yaml', 'a refund of {{ amount }}', 'a refund', /refund must state its amount/],
    ['templates/zh.yaml', 'statements:', 'statments:', /zh.yaml:\d+: unknown key statments/],
  ])('are refused for a mistake in %s: %s as %s', (name, from, to, message) => {
    expect(edited(name, from, to)).toThrow(message);
  });
});
