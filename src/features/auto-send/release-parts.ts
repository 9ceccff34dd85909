import { parse } from 'yaml';
import type { Release } from '../../graph/node.js';
import { wordingsOf } from '../../languages/wordings.js';
import { promptOf } from '../../workflow/prompt-text.js';
import type { PROMPTS } from '../../workflow/prompt-text.js';
import type { Limits } from '../../workflow/resolve/policy/limits.js';
import { policyOf } from '../../workflow/resolve/policy/policy.js';
import type { Rule } from '../../workflow/resolve/policy/policy.js';
import { OF_SHIPPING } from '../../workflow/resolve/policy/rule-finding.js';
import { areRivals } from './rivals.js';

type Prompt = (typeof PROMPTS)[number];
type Limit = Exclude<keyof Limits, 'byTier' | 'byTag'>;

/** The policy facts and template variables through which each limit shows. */
const READ_THROUGH: Record<Limit, readonly string[]> = {
  returnDays: ['returnDays', 'dated'],
  lateAfterBusinessDays: ['late'],
  holidays: ['late'],
  keepUpTo: ['cheapToKeep'],
  finalSaleTags: ['finalSale'],
  photoAbove: ['needsPhoto'],
  returnFee: ['fee'],
  restockingPercent: ['fee'],
  creditBonusPercent: ['bonus'],
  leadFromMultiple: [],
};

/** What a finding says, and the prompt that has a part in it. */
interface Origin {
  readonly statements: readonly string[];
  readonly prompt?: Prompt;
}

/** The findings that code makes, and that can go out with no person. */
const BY_CODE = new Map<string, Origin>([
  ['article', { statements: ['article'], prompt: 'search' }],
  ['product', { statements: ['product', 'article'], prompt: 'search' }],
  ['order-details', { statements: ['order_details', 'more_items'], prompt: 'search' }],
  ['complaint', { statements: ['complaint'], prompt: 'complaint' }],
  ...['greeting', 'attachment', 'withdrawal'].map((name): [string, Origin] => [name, { statements: [name] }]),
]);

/** A model reads every ticket, and may word a reply of any kind. */
const OF_EVERY_KIND: readonly Prompt[] = ['understand', 'draft', 'voice', 'judge'];
const SHARED_FILE = /^(workflows|tools)\//;

/**
 * All of a release that bears on replies by these rules. An earlier rule that could take the same requests decides which
 * reach them, so its condition counts too. Of a finding that is not known here, such as a plug-in's, the whole release does.
 */
export function partsOf(release: Release, names: readonly string[], language: string, withModels: boolean): unknown {
  const { rules, limits } = policyOf(release);
  const own = rules.filter(({ id }) => names.includes(id));
  const coded = names.map((name) => BY_CODE.get(name.split(':')[0]!));
  if (names.some((name, place) => !coded[place] && !own.some(({ id }) => id === name))) return release.id;

  const rivals = own.map((rule) =>
    rules
      .slice(0, rules.indexOf(rule))
      .flatMap(({ when = '' }) => (areRivals(when, rule.when) ? [when] : []))
      .toSorted(),
  );
  const statements = [...own.flatMap(statementsOf), ...coded.flatMap((origin) => origin?.statements ?? [])];
  const templates = wordingsOf(release)
    .in(language)
    .templatesOf(
      (name) => statements.includes(name) || (name.startsWith('earlier_') && statements.includes('earlier_actions')),
    );
  const read = [...own.map(({ when }) => when), ...rivals.flat(), ...Object.values(templates.statements).flat()];
  const prompts = withModels ? [...OF_EVERY_KIND, ...coded.flatMap((origin) => origin?.prompt ?? [])] : [];
  const shared = Object.entries(release.files).filter(([name]) => SHARED_FILE.test(name));
  return {
    rules: own.map(({ id, when, say, ask, action, tool, handoff }) => ({ id, when, say, ask, action, tool, handoff })),
    rivals,
    templates,
    limits: limitsIn(limits, new Set(read.join(' ').match(/\w+/g))),
    prompts: prompts.map((name) => promptOf(release, name)),
    shared: Object.fromEntries(shared.map(([name, text]): [string, unknown] => [name, parse(text)])),
  };
}

function statementsOf({ say, ask }: Rule): string[] {
  const said = say ?? ask ?? '';
  return [said, 'more_items', ...(OF_SHIPPING.includes(said) ? ['pickup'] : [])];
}

/** Those that the words read, each with its exceptions in their order. */
function limitsIn(limits: Limits, words: ReadonlySet<string>) {
  const exceptions = (all: Record<string, Partial<Limits>> = {}, limit: Limit) =>
    Object.entries(all).flatMap(([name, set]) => (set[limit] === undefined ? [] : [[name, set[limit]]]));
  return (Object.keys(READ_THROUGH) as Limit[])
    .filter((limit) => READ_THROUGH[limit].some((word) => words.has(word)))
    .map((limit) => [limit, limits[limit], exceptions(limits.byTier, limit), exceptions(limits.byTag, limit)]);
}
