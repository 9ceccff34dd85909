import { z } from 'zod';
import type { JournalEntry } from '../../../platform/journal/journal-event.js';
import { isRecord } from '../../../platform/json.js';
import type { PolicyFacts } from './policy-facts.js';
import type { Rule } from './policy.js';

export const RULE_MATCHED = 'rule.matched';

const facts = z.record(z.string(), z.unknown());

/** What a rule saw, by the names that a condition uses. */
export const ruleMatch = z.object({
  when: z.string().optional(),
  /** The facts that its condition names. */
  tested: facts,
  /** The rest, on which the rules above it were passed over. Those that are false or empty are left out. */
  others: facts,
});

/** They only say who or what it is about, or are the same for every ticket. */
const KEPT_ONLY_IF_TESTED = /^(?:requester\.(?:email|customerId)|order\.id|items\.lineIds|shop\.actions)$/;
const STRINGS = /'[^']*'|"[^"]*"/g;
const PATHS = /(?<![\w.])[a-z]\w*(?:\.\w+)*/gi;

/** The facts are in the payload, and so go with an erasure. */
export function matchEntry({ id, when }: Rule, { extra, ...seen }: PolicyFacts): JournalEntry {
  const paths = when?.replace(STRINGS, '').match(PATHS) ?? [];
  const isTested = ([name]: Fact) => paths.some((path) => `${path}.`.startsWith(`${name}.`));
  const all = Object.entries(seen).flatMap(([name, value]) => flattened(name, value));
  const own = paths.filter((path) => path.startsWith('extra.')).map((path) => reached(extra, path));
  const others = all.filter((fact) => !isTested(fact) && !isBlank(fact[1]) && !KEPT_ONLY_IF_TESTED.test(fact[0]));
  const body = {
    when,
    tested: Object.fromEntries([...all.filter(isTested), ...own]),
    others: Object.fromEntries(others),
  } satisfies z.output<typeof ruleMatch>;
  return { layer: 'harness', name: RULE_MATCHED, data: { rule: id }, payload: { key: RULE_MATCHED, body } };
}

type Fact = [name: string, value: unknown];

function flattened(name: string, value: unknown): Fact[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, part]) => flattened(`${name}.${key}`, part));
  return [[name, typeof value === 'bigint' ? Number(value) : value]];
}

/** The value at a path into `extra`. A path may end in a method, such as `size`, which is no part of the name. */
function reached(extra: unknown, path: string): Fact {
  let fact: Fact = ['extra', extra];
  for (const key of path.split('.').slice(1)) {
    const [name, value] = fact;
    if (!isRecord(value)) break;
    fact = [`${name}.${key}`, value[key] ?? null];
  }
  return fact;
}

const isBlank = (value: unknown) => value === false || value === '' || (Array.isArray(value) && value.length === 0);
