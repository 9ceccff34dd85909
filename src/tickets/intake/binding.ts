import type { Order } from '../../connectors/shops/shop.js';
import { hasCue } from './clauses.js';
import { says } from './cues/cues.js';
import { mentionsIn } from './mentions.js';
import { isBare, speaksOfAnotherOrder, speaksOfSeveral } from './phrases.js';
import { isRefundWish, type Clause } from './reading.js';

/** What a clause is about: an order, a number that is none of the requester's, or (null) no order for certain. */
export type Target = Order | string | null;

export interface Lookups {
  /** For each quoted number that stands for an order: that order, or the number itself if it is not theirs. */
  readonly quoted: ReadonlyMap<string, Order | string>;
  /** The orders that may be meant when the text quotes none. */
  readonly candidates: readonly Order[];
  /** All of the requester's orders. They are the candidates when nothing points at any one. */
  readonly own: readonly Order[];
}

export interface BoundClause extends Clause {
  readonly target: Target;
  readonly bare: boolean;
}

interface Part extends Clause {
  readonly refs: readonly (Order | string)[];
  readonly bare: boolean;
  readonly endsInName: boolean;
  readonly namesItem: boolean;
}

const isOrder = (target: Target): target is Order => typeof target === 'object' && target !== null;
const distinct = <T>(values: readonly T[]) => [...new Set(values)];

/** Says which order each clause is about. Where that is not certain the target is null, and the draft will ask. */
export function bind(clauses: readonly Clause[], lookups: Lookups): BoundClause[] {
  const refsOf = (clause: Clause) => distinct(clause.numbers.flatMap(({ value }) => lookups.quoted.get(value) ?? []));
  const quoted = corrected(clauses, refsOf);
  const all = distinct(quoted.flat());
  const lines = (all.length > 0 ? all.filter(isOrder) : lookups.candidates).flatMap((order) => order.lines);

  const parts = clauses.map((clause, index): Part => {
    const mentions = mentionsIn(clause.text, lines);
    const tail = clause.text.replace(/[^\p{L}\d:]+$/u, '');
    const endsInName =
      tail.endsWith(':') ||
      (mentions.at(-1)?.end ?? -2) >= tail.length - 1 ||
      clause.numbers.some(({ value }) => tail.endsWith(value.toLowerCase()));
    const bare = isBare(clause, mentions);
    return { ...clause, refs: quoted[index]!, bare, endsInName, namesItem: mentions.length > 0 };
  });
  const listed = parts.map((part, index) => ({ ...part, ...cuesFromList(parts, index) }));
  return listed.flatMap((part, index) => targetsOf(listed, index, all, lookups).map((target) => ({ ...part, target })));
}

/** Each clause's orders, less those that a later message puts right. */
function corrected(clauses: readonly Clause[], refsOf: (clause: Clause) => (Order | string)[]) {
  return clauses.map((clause) =>
    refsOf(clause).filter((ref) => {
      const later = clauses.filter((each) => each.message > clause.message);
      const replacing = later.filter((each) => refsOf(each).length > 0);
      if (replacing.length === 0) return true;
      const corrects = later.some(
        (each) => says('corrects', each.text) && replacing.some((r) => r.message === each.message),
      );
      return isOrder(ref) && !corrects;
    }),
  );
}

/** A bare name in a list takes on what the list says: "return the lamp and the mug", "the lamp and the mug are broken". */
function cuesFromList(parts: readonly Part[], index: number): Partial<Clause> {
  const part = parts[index]!;
  if (!part.bare || hasCue(part)) return {};
  const inSentence = (each: Part) => each.sentence === part.sentence;
  const head = parts.slice(0, index).findLast((each) => !each.bare);
  const tail = parts.slice(index + 1).find((each) => !each.bare);

  const opensNext = tail && inSentence(tail) && /^(?:and|&|和|以及|、)$/.test(tail.joiner);
  const sharesVerb = opensNext && (/\b(?:are|were|both|have)\b|都/.test(tail.text) || !head || !inSentence(head));
  // An order number after a semicolon, or after a clause that has none, opens a new topic.
  const continuesList =
    head && inSentence(head) && head.endsInName && (part.namesItem || (head.refs.length > 0 && part.joiner !== ';'));
  const source = sharesVerb ? tail : continuesList ? head : undefined;
  if (!source) return {};
  const { wishes, problem, declines, keeps } = source;
  return { wishes, problem, declines, keeps };
}

function targetsOf(
  parts: readonly Part[],
  index: number,
  all: readonly (Order | string)[],
  lookups: Lookups,
): Target[] {
  const part = parts[index]!;
  const acts = part.problem !== 'none' || part.wishes.some(isRefundWish);
  // "Cancel A-1 which duplicates A-2" has two orders in one clause, and only one of them is meant.
  if (part.refs.length > 0) return part.refs.length > 1 && acts && !speaksOfSeveral(part) ? [null] : [...part.refs];
  if (speaksOfAnotherOrder(part) && acts) return [null];

  const withItem = (orders: readonly Order[]) =>
    orders.filter((order) => mentionsIn(part.text, order.lines).length > 0);
  if (all.length === 0) return [guess(parts, part, lookups, withItem)];
  if (all.length === 1) return [...all];

  const quoting = (each: Part) => each.refs.length > 0;
  const [before, after] = [parts.slice(0, index).findLast(quoting), parts.slice(index + 1).find(quoting)];
  const near = [before, after].find((each) => each?.sentence === part.sentence);
  const holders = withItem(all.filter(isOrder));
  if (near?.refs.length === 1 && (holders.length === 0 || holders.includes(near.refs[0] as Order)))
    return [...near.refs];
  if (holders.length === 1) return holders;
  const nearest = before ?? after!;
  const named = distinct(parts.filter((each) => each.sentence === nearest.sentence).flatMap((each) => each.refs));
  return named.length === 1 || speaksOfSeveral(part) ? named : [null];
}

/** With no number in the text: the one order that has the item, or the one that the wish can be about. */
function guess(
  parts: readonly Part[],
  part: Part,
  lookups: Lookups,
  withItem: (orders: readonly Order[]) => Order[],
): Target {
  const { candidates, own } = lookups;
  // An old subject line names one order, and the new text an item of another.
  const elsewhere = candidates.length > 0 && withItem(candidates).length === 0 ? withItem(own) : [];
  if (elsewhere.length > 0) return elsewhere.length === 1 ? elsewhere[0]! : null;
  if (candidates.length === 1) return candidates[0]!;
  const text = parts.map((each) => each.text).join('\n');
  const holders = part.namesItem
    ? withItem(candidates)
    : candidates.filter((order) => mentionsIn(text, order.lines).length > 0);
  if (holders.length === 1) return holders[0]!;

  const wishes = parts.flatMap((each) => each.wishes);
  const onlyAsksWhere =
    wishes.length > 0 && !wishes.some(isRefundWish) && parts.every((each) => each.problem === 'none');
  const underWay = (holders.length > 0 ? holders : candidates).filter(({ status }) =>
    ['pending', 'shipped'].includes(status),
  );
  return onlyAsksWhere && underWay.length === 1 ? underWay[0]! : null;
}
