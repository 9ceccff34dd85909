import { isSame, type Edit, type Studio } from './draft';

export type Rule = Studio['rules'][number];
type Changes = NonNullable<Edit['rules']>;

/** The rules as the service would make them of these changes. */
export function rulesAfter(current: readonly Rule[], changes: Changes = []): Rule[] {
  const rules = [...current];
  const placeOf = (id?: string) => rules.findIndex((rule) => rule.id === id);
  for (const { id, rule, before } of changes) {
    if (!rule) continue;
    const [place, goesBefore] = [placeOf(id), placeOf(before) >= 0];
    if (place >= 0) rules.splice(place, 1);
    // One whose place a colleague has taken out is shown before the last, so that it can be given another.
    rules.splice(goesBefore ? placeOf(before) : place >= 0 ? place : -1, 0, { id, ...rule });
  }
  return rules.filter(({ id }) => !changes.some((change) => change.id === id && !change.rule));
}

/** The changes that make `wanted` of `current`. The last comes first, so that each finds the rule that it goes before. */
export function changesFor(current: readonly Rule[], wanted: readonly Rule[], moved: readonly string[]): Changes {
  const written = wanted.flatMap(({ id, ...rule }, index): Changes => {
    const was = current.find((other) => other.id === id);
    if (!was || moved.includes(id)) return [{ id, rule, before: wanted[index + 1]?.id }];
    return isSame(was, { id, ...rule }) ? [] : [{ id, rule }];
  });
  const removed = current.filter(({ id }) => !wanted.some((rule) => rule.id === id));
  return [...written.toReversed(), ...removed.map(({ id }) => ({ id, rule: null }))];
}
