import { stringify } from 'yaml';
import { digest, isRecord } from '../../platform/json.js';
import { layersOf } from '../../platform/settings/overlay.js';
import { inEnglish } from '../../sentences/sentences.js';
import { laidOver, tableOf, type WrittenRule } from '../../workflow/resolve/policy/policy-file.js';
import type { Edit, Mistake } from './edit.js';
import { AS_TYPED, contentOf, recordIn, textsOf, withOwn, type Files } from './layers.js';

export const POLICY = 'policy.yaml';

type Rule = Pick<WrittenRule, 'id' | 'tool'> & { readonly [key: string]: unknown };

export interface PolicyForm {
  /** As they are typed, with amounts in major units. */
  readonly limits: Record<string, unknown>;
  readonly rules: readonly Rule[];
}

/** The policy of a release that compiles, and the built-in one. */
export function policyFormOf(files: Files): PolicyForm & { builtIn: PolicyForm; isWhole: boolean } {
  const texts = textsOf(files, POLICY);
  const [own, beneath] = [contentOf(texts.own), contentOf(texts.builtIn)];
  const isWhole = Array.isArray(own.rules);
  return {
    limits: recordIn(isWhole ? own.limits : laidOver(beneath.limits, own.limits ?? {})),
    rules: rulesIn(files),
    builtIn: { limits: recordIn(beneath.limits), rules: rulesIn(withOwn(files, POLICY, undefined)) },
    isWhole,
  };
}

/** An added rule is read with its `before`, which is the overlay's to say anew. */
const rulesIn = (files: Files): Rule[] =>
  tableOf(layersOf(files, POLICY)).rows.map((row) => {
    const { arguments: given, before: _before, ...rule }: WrittenRule & { before?: string } = row.rule;
    return rule.tool ? { ...rule, arguments: given } : rule;
  });

/** The files with the edit's limits and rules. The policy stays an overlay, wherever an overlay can say it. */
export function withPolicyEdit(files: Files, edit: Edit, complain: (mistake: Mistake) => void): Files {
  const { builtIn, isWhole, ...current } = policyFormOf(files);
  const limits = Object.entries({ ...current.limits, ...edit.limits }).filter(([, value]) => value !== null);
  const wanted = { limits: Object.fromEntries(limits), rules: edited(current.rules, edit.rules ?? [], complain) };
  if (isSame(wanted, current)) return files;
  const content = (!isWhole && overlayOf(wanted, builtIn)) || wanted;
  return withOwn(files, POLICY, Object.keys(content).length > 0 ? stringify(content, AS_TYPED) : undefined);
}

function edited(current: readonly Rule[], changes: NonNullable<Edit['rules']>, complain: (mistake: Mistake) => void) {
  const rules = [...current];
  const placeOf = (id: string | undefined) => rules.findIndex((rule) => rule.id === id);
  for (const { id, rule, before } of changes) {
    const [field, place] = [`rules.${id}`, placeOf(id)];
    if (!rule) continue;
    if (rules[place]?.tool) complain({ field, message: inEnglish('operators_rule') });
    else if (before === undefined && place >= 0) rules[place] = { id, ...rule };
    else if (before === id || placeOf(before) < 0)
      complain({ field: `${field}.before`, message: inEnglish('no_rule_after') });
    else {
      if (place >= 0) rules.splice(place, 1);
      rules.splice(placeOf(before), 0, { id, ...rule });
    }
  }
  // Last, so that a rule can go before one that is taken out.
  const removed = changes.filter(({ rule }) => !rule).map(({ id }) => id);
  const last = rules.at(-1)!.id;
  if (removed.includes(last)) complain({ field: `rules.${last}`, message: inEnglish('last_rule_stays') });
  return rules.filter(({ id }) => id === last || !removed.includes(id));
}

/** Nothing, where built-in rules have changed places. */
function overlayOf({ limits, rules }: PolicyForm, builtIn: PolicyForm): object | undefined {
  const originals = new Map(builtIn.rules.map((rule) => [rule.id, rule]));
  const kept = rules.filter(({ id }) => originals.has(id));
  const remove = [...originals.keys()].filter((id) => !kept.some((rule) => rule.id === id));
  const inOrder = [...originals.keys()].filter((id) => !remove.includes(id));
  if (kept.some(({ id }, index) => id !== inOrder[index])) return undefined;

  const add = rules.flatMap(({ id, ...rule }, index) =>
    originals.has(id) ? [] : [{ id, before: rules.slice(index).find((next) => originals.has(next.id))?.id, ...rule }],
  );
  const replace = kept.filter((rule) => !isSame(rule, originals.get(rule.id)));
  return filled({ limits: differenceOf(limits, builtIn.limits), rules: filled({ add, replace, remove }) });
}

/** What, laid over `beneath`, gives `wanted`. */
function differenceOf(wanted: Record<string, unknown>, beneath: Record<string, unknown>): object {
  const [own, under] = [new Map(Object.entries(wanted)), new Map(Object.entries(beneath))];
  const entries = [...new Set([...under.keys(), ...own.keys()])].flatMap((key): [string, unknown][] => {
    const [value, base] = [own.get(key) ?? null, under.get(key) ?? null];
    if (isSame(value, base)) return [];
    return [[key, isRecord(value) && isRecord(base) ? differenceOf(value, base) : value]];
  });
  return Object.fromEntries(entries);
}

const isSame = (one: unknown, other: unknown) => digest([one]) === digest([other]);
const filled = (parts: Record<string, object>) =>
  Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0));
