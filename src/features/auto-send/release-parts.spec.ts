import { expect, it } from 'vitest';
import { digest } from '../../platform/json.js';
import { builtInFiles, overBuiltIn } from '../../workflow/config-dir/release-files.js';
import { partsOf } from './release-parts.js';

const KINDS = ['where', 'too-late', 'article:warranty.md#1', 'where zh'];
const [WHERE, TOO_LATE, ARTICLE, CHINESE] = KINDS;
const FAQ = builtInFiles()['workflows/faq.yaml']!;

function partsBy(own: Record<string, string>, withModels = true, kinds = KINDS): string[] {
  const files = overBuiltIn(own);
  const release = { id: digest(files), files };
  return kinds.map((kind) => {
    const [name, language = 'en'] = kind.split(' ');
    return digest(partsOf(release, [name!], language, withModels));
  });
}
const before = partsBy({});
const policy = (text: string) => ({ 'policy.yaml': text });
const edited = (from: string, to: string) => {
  const text = builtInFiles()['policy.yaml']!;
  if (!text.includes(from)) throw new Error(`the policy has no ${from}`);
  return policy(text.replace(from, to));
};
const english = (text: string) => ({ 'templates/en.yaml': text });

it.each([
  ['a limit that only actions read', policy('limits: { leadFromMultiple: 3, creditBonusPercent: 5 }'), []],
  ['the return window', policy('limits: { returnDays: 14 }'), [TOO_LATE]],
  ['the window of one tag', policy('limits: { byTag: { sale: { returnDays: 7 } } }'), [TOO_LATE]],
  ['when a parcel is late', policy('limits: { lateAfterBusinessDays: 9 }'), [WHERE, CHINESE]],
  ['a rule itself', edited('when: wants.tracking\n', 'when: wants.tracking && order.paid\n'), [WHERE, CHINESE]],
  [
    'an earlier rule on the same wish',
    edited('wants.tracking && shipment.late\n', 'wants.tracking && false\n'),
    [WHERE, CHINESE],
  ],
  [
    'an earlier rule on any wish',
    edited('when: shipment.exception', 'when: shipment.degraded'),
    [WHERE, TOO_LATE, CHINESE],
  ],
  ['a rule on another wish', edited('when: wants.replacement\n', 'when: wants.replacement && order.paid\n'), []],
  ["only an earlier rule's outcome", edited('handoff: late_shipment', 'handoff: slow'), []],
  ['one template', english('statements: { tracking: "Order {{ order }} is on its way." }'), [WHERE]],
  ['a template that stands in for it', english('statements: { pickup: "Collect {{ order }}." }'), [WHERE]],
  ['the greeting', english('greeting: Ahoy,'), [WHERE, TOO_LATE, ARTICLE]],
  ["the search's prompt", { 'prompts/search.md': 'Search.' }, [ARTICLE]],
  ["the complaint's prompt", { 'prompts/complaint.md': 'Listen.' }, []],
  ["the reader's prompt", { 'prompts/understand.md': 'Read.' }, KINDS],
  ['the voice', { 'prompts/voice.md': 'Be brief.' }, KINDS],
  ['a comment in a workflow', { 'workflows/faq.yaml': `# Ours.\n${FAQ}` }, []],
  ['a workflow', { 'workflows/faq.yaml': FAQ.replace('next: search-again', 'next: quote') }, KINDS],
])('a change of %s resets only the kinds that it bears on', (_, files, reset) => {
  const after = partsBy(files);
  expect(KINDS.filter((_kind, place) => after[place] !== before[place])).toEqual(reset);
});

it('passes over prompts where there is no model, and over nothing for a finding that it does not know', () => {
  expect(partsBy({ 'prompts/voice.md': 'Be brief.' }, false)).toEqual(partsBy({}, false));
  expect(partsBy(policy('limits: { leadFromMultiple: 3 }'), true, ['own'])).not.toEqual(partsBy({}, true, ['own']));
});
