import { describe, expect, it, onTestFinished } from 'vitest';
import { outcomeOf, planFor, wordsOf } from '../../../test/support/deciding.js';
import { tempDir } from '../../../test/support/fixtures.js';
import type { Language } from '../../languages/language.js';
import { LANGUAGES } from '../../languages/languages.js';
import { hasTemplates, wordingsOf } from '../../languages/wordings.js';
import { blanksIn, checkRelease, remarksOn } from '../check-release.js';
import { policyOf } from '../resolve/policy/policy.js';
import { builtInFiles, overBuiltIn, releaseFilesIn } from './release-files.js';
import { unpublished } from './unpublished.js';
import { retiredFiles, unreadFiles } from './unread-files.js';

const OLD_DIR = 'test/stored/config-0.3.0';
const OLD = releaseFilesIn(OLD_DIR);
const EN = 'templates/en.yaml';
const RETURN = 'I want to return the teapot from order K-1001.';
const BROKEN = 'The teapot in order K-1001 is broken.';

function releaseOf(own: Record<string, string>) {
  const release = { id: '', files: overBuiltIn(own) };
  checkRelease(release);
  return release;
}
const limitsOf = (text: string) => policyOf(releaseOf({ 'policy.yaml': text })).limits;

describe('a policy that holds only what differs', () => {
  it('keeps the other limits and currencies, and drops what is null', () => {
    expect(limitsOf('limits: { returnDays: 14, keepUpTo: { USD: 20, CHF: 30, JPY: null } }')).toEqual({
      ...limitsOf('# Nothing yet.'),
      returnDays: 14,
      keepUpTo: { USD: 2000, EUR: 5000, GBP: 5000, CNY: 30_000, CHF: 3000 },
    });
  });

  it.each([
    ['add: [{ id: a, before: return, when: wants.moneyBack, handoff: mine }]', RETURN, 'mine'],
    ['add: [{ id: a, before: return, when: wants.moneyBack, handoff: mine }]', BROKEN, 'refund 3200'],
    [
      "add: [{ id: a, before: return, when: 'true', handoff: first }, { id: b, before: return, when: 'true', handoff: second }]",
      RETURN,
      'first',
    ],
    ["replace: [{ id: refund, when: problem == 'damaged', action: refund, role: lead }]", BROKEN, 'refund 3200 | lead'],
    ['remove: [refund]', BROKEN, 'start_return 3200'],
    ['remove: [return], replace: [{ id: anything-else, handoff: mine }]', RETURN, 'mine'],
    ["remove: [refund], add: [{ id: a, before: refund, when: 'true', handoff: mine }]", BROKEN, 'mine'],
  ])('decides by %s: %s', async (changes, said, outcome) => {
    const { files } = releaseOf({ 'policy.yaml': `rules: { ${changes} }` });
    expect(outcomeOf(await planFor(said, { files }))).toBe(outcome);
  });

  it.each([
    ['limits:\n  returnDay: 3', '2: unknown key limits.returnDay'],
    ['limits:\n  keepUpTo:\n    USD: lots', '3: limits.keepUpTo.USD'],
    ['limits:\n  returnDays:', '2: limits.returnDays: is required'],
    ['limits:\n  holidays: US-XX', '2: limits.holidays: expected a country'],
    ['returnDays: 3', '1: unknown key returnDays'],
    ['\nrules:\n  - { id: a, handoff: b }', '2: with a list of rules, this is a whole policy'],
    ['rules:\n  remove:\n    - refund\n    - refnd', '4: there is no built-in rule refnd'],
    ['rules:\n  remove: [anything-else]', '2: anything-else is the last rule'],
    ['rules:\n  replace:\n    - { id: refnd, handoff: a }', '3: there is no built-in rule refnd'],
    ['rules:\n  replace:\n    - { id: refund, handoff: a }', '3: the last rule must have no condition'],
    [
      "rules:\n  replace: [{ id: where, when: 'true', handoff: a }]\n  remove: [where]",
      '3: the rule where is changed twice',
    ],
    ['rules:\n  add:\n    - { id: a, handoff: a }', '3: rules.add.0.before: is required'],
    ['rules:\n  add:\n    - { id: a, before: where }', '3: rules.add.0: a rule needs an action'],
    ['rules:\n  add:\n    - id: a\n      handoff: a\n      before: were', '5: there is no rule were'],
    ['rules:\n  add:\n    - { id: refund, before: where, handoff: a }', '3: there is a rule refund already'],
    [
      'rules:\n  add:\n    - id: a\n      before: where\n      when: order.pad\n      handoff: a',
      '5: in the condition',
    ],
  ])('is refused at its own line: %j', (text, problem) => {
    expect(() => limitsOf(text)).toThrow(new RegExp(`^policy.yaml:${problem}`));
  });

  it('stays on the built-in files that its release carries', async () => {
    const { files } = releaseOf({ 'policy.yaml': 'limits: { returnDays: 14 }', [EN]: 'locale: en-GB' });
    const earlier = {
      ...files,
      'built-in/policy.yaml': files['built-in/policy.yaml']!.replace('USD: 50', 'USD: 20'),
      'built-in/templates/en.yaml': files['built-in/templates/en.yaml']!.replaceAll(
        'started a return',
        'begun a return',
      ),
    };
    expect(wordsOf(await planFor(BROKEN, { files: earlier }))).toContain('begun a return');
  });

  it('is unpublished by its own name, or by that of what an upgrade changed beneath it', () => {
    const own = { 'policy.yaml': 'limits: { returnDays: 14 }' };
    const against = (files: Record<string, string>) => unpublished(tempDir(own), { id: 'r', files })?.finding;
    expect(against(overBuiltIn(own))).toBeUndefined();
    expect(against(builtInFiles())).toMatch(/differ in policy.yaml.$/);
    expect(against({ ...overBuiltIn(own), 'built-in/policy.yaml': '' })).toMatch(/differ in built-in\/policy.yaml.$/);
  });
});

describe('the files of 0.3.0', () => {
  it('take no new limit', () => {
    expect(limitsOf(OLD['policy.yaml']!).finalSaleTags).toBeUndefined();
  });

  it('get the statements that they lack, as a stored release too', () => {
    const stored = { id: '', files: OLD };
    checkRelease(stored);
    expect(wordingsOf(stored).in('en').say('passed_on', { topic: 'invoice' }).text).toContain('invoice');
    expect([blanksIn(stored), remarksOn(stored)]).toEqual([[], []]);
  });

  it('are told that their triage prompt is not read', () => {
    expect([unreadFiles(OLD_DIR), retiredFiles(OLD_DIR)]).toEqual([[], [expect.stringContaining('no longer read')]]);
  });
});

describe("a shop's templates", () => {
  const offline = { order: { paidOffline: true } };
  const ownRefund = "statements: { refund: '{{ amount }} is back on your card.' }";

  it.each([
    ['replace one sentence', ownRefund, {}, /^\$32.00 is back on your card.$/],
    ['keep the built-in sentence for cash', ownRefund, offline, /We've refunded \$32.00/],
    [
      'use their plain one, if they are whole',
      OLD[EN]!.replace('refund_offline:', 'unused:'),
      offline,
      /issued a refund/,
    ],
  ])('%s', async (_, text, situation, words) => {
    const { files } = releaseOf({ [EN]: text });
    expect(wordsOf(await planFor(BROKEN, { ...situation, files }))).toMatch(words);
  });

  it.each([
    [{}, /^You get \$5 back.$/],
    [{ fee: '$1' }, /return fee of \$1/],
    [{ refundTo: 'store_credit' }, /add \$5 to your store credit/],
    [{ refundTo: 'store_credit', bonus: '$2' }, /bonus of \$2/],
  ])('never misstate a return with %j', (values, words) => {
    const release = releaseOf({ [EN]: "statements: { start_return: 'You get {{ amount }} back.' }" });
    expect(
      wordingsOf(release)
        .in('en')
        .say('start_return', { amount: '$5', ...values }).text,
    ).toMatch(words);
  });

  it('leave out a language that lacks what a rule says, unless it is English or Chinese', () => {
    const voucher = 'statements: { voucher: A voucher. }';
    const own = {
      'policy.yaml': "rules: { add: [{ id: a, before: where, when: 'true', say: voucher }] }",
      [EN]: voucher,
    };
    expect(() => releaseOf(own)).toThrow('policy.yaml:1: not every language has a template for voucher');
    const languages = LANGUAGES as Map<string, Language>;
    for (const code of ['is', 'mt']) languages.set(code, languages.get('en')!);
    onTestFinished(() => ['is', 'mt'].forEach((code) => languages.delete(code)));
    const whole = builtInFiles()[EN]!;
    const others = { 'templates/is.yaml': `${whole}  voucher: A voucher.\n`, 'templates/mt.yaml': whole };
    const release = releaseOf({ ...own, ...others, 'templates/zh.yaml': voucher });
    expect(['zh', 'is', 'mt'].map((code) => hasTemplates(release, code))).toEqual([true, true, false]);
    expect(remarksOn(release)).toContainEqual(expect.stringContaining('templates/mt.yaml lacks voucher'));
  });

  it('are told of a file that is named for no language', () => {
    expect(remarksOn(releaseOf({ 'templates/en-GB.yaml': 'locale: en-GB' }))).toEqual([
      expect.stringMatching(/^templates\/en-GB.yaml is not read/),
    ]);
  });

  it('are told of a statement that nothing says', () => {
    expect(remarksOn(releaseOf({ [EN]: 'statements:\n  coleague: Soon.' }))).toEqual([
      'templates/en.yaml:2: coleague is no built-in statement, and no rule says it',
    ]);
  });

  it.each([
    [
      'tracking',
      '{% for parcel in parcels %}{{ parcel.trakingNumber }}{% endfor %}',
      'there is no variable parcel.trakingNumber',
    ],
    [
      'tracking',
      '{% for box in parcels %}{% if box.amount %}.{% endif %}{% endfor %}',
      'there is no variable box.amount',
    ],
    ['tracking', '{{ parcels[0].url }}', 'there is no variable parcels.url'],
    ['tracking', '{% assign one = parcels | first %}{{ one.url }}', 'there is no variable one.url'],
    ['tracking', "{{ parcels | map: 'url' }}", 'no list has a field url'],
    ['tracking', '{{ order.number }}', 'there is no variable order.number'],
    ['tracking', '{{ name }}', 'this template is never given name'],
    ['colleague', '{{ order }}', 'this template is never given order'],
    [
      'tracking',
      '{% for box in parcels %}{{ forloop.index }}{{ box.event.size }}{% endfor %}{{ parcels.first.carrier }}',
      '',
    ],
  ])('are checked for blanks in %s: %s', (name, text, problem) => {
    const release = releaseOf({ [EN]: `statements:\n  ${name}: "${text}"` });
    expect(blanksIn(release)).toEqual(problem ? [`${EN}:2: ${problem}`] : []);
  });
});
