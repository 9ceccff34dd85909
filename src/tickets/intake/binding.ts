import type { Order } from '../../connectors/shops/shop.js';
import { hasCue } from './clauses.js';
import { says } from './cues/cues.js';
import { withListsRead, type Part } from './lists.js';
import type { Lookups } from './lookups.js';
import {
  hasOrderAsObject,
  hasPronoun,
  isException,
  picksOne,
  saysTheRest,
  speaksOfAnotherOrder,
  speaksOfNewOrder,
  speaksOfSeveral,
} from './phrases.js';
import { isRefundWish, SUBJECT_LINE, type Clause } from './reading.js';
import { corrections } from './second-thoughts.js';

/** An order, or a number that is none of the requester's. */
type Ref = Order | string;
/** What a clause is about. Null is no order for certain. */
export type Target = Ref | null;

export interface BoundClause extends Part {
  readonly target: Target;
}

interface Quoting extends Part {
  readonly refs: readonly Ref[];
  /** Its number was taken back, and it is not known which one replaces it. */
  readonly adrift?: boolean;
}

export const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];
export const wantsAction = (clause: Clause): boolean => clause.problem !== 'none' || clause.wishes.some(isRefundWish);

const isOrder = (target: Target): target is Order => typeof target === 'object' && target !== null;
const quotes = (part: Quoting) => part.refs.length > 0;

/** Those of the orders that have an item that the parts name. */
function holding(orders: readonly Order[], ...parts: Part[]): Order[] {
  const named = new Set(parts.flatMap((part) => part.mentions.flatMap((mention) => mention.lines)));
  return orders.filter((order) => order.lines.some((line) => named.has(line)));
}

/** Says which order each clause is about. Where that is not certain the target is null, and the draft will ask. */
export function bind(clauses: readonly Clause[], lookups: Lookups): BoundClause[] {
  const quoted = [...lookups.quoted.values()].filter(isOrder);
  const lines = distinct([...quoted, ...lookups.candidates, ...lookups.own]).flatMap((order) => order.lines);
  const parts = corrected(
    withListsRead(clauses, lines).map((part) => ({
      ...part,
      refs: distinct(part.numbers.flatMap(({ value }) => lookups.quoted.get(value) ?? [])),
    })),
  );
  const targetsOf = (part: Quoting, index: number): Target[] => {
    // "Return the lamp from A-1 and A-2" does not ask for all of A-2.
    const trailsItem =
      part.bare &&
      quotes(part) &&
      part.mentions.length === 0 &&
      parts[part.list]!.mentions.length > 0 &&
      quotes(parts[part.list]!);
    if (part.adrift || (wantsAction(part) && (trailsItem || picksOne(parts[part.list]!)))) return [null];
    if (quotes(part)) return part.refs.length > 1 && wantsAction(part) && !listsNumbers(part) ? [null] : [...part.refs];
    if (wantsAction(part) && speaksOfAnotherOrder(part)) return [null];
    return parts.some(quotes) ? fromContext(parts, index, lookups.own) : [guess(parts, part, lookups)];
  };
  let targets: Target[] = [];
  return parts.flatMap((part, index) => {
    // What is left out is left out of the order just spoken of, whichever other order has the like.
    const qualifies = isException(part) && part.keeps && !quotes(part) && parts[index - 1]?.sentence === part.sentence;
    if (!qualifies) targets = targetsOf(part, index);
    return targets.map((target) => ({ ...part, target }));
  });
}

/** "Cancel A-1 A-2" means both. "Cancel A-1 or A-2" and "cancel A-1 keep A-2" do not. */
function listsNumbers({ text, numbers }: Part): boolean {
  const [first, last] = [numbers[0]!.value.toLowerCase(), numbers.at(-1)!.value.toLowerCase()];
  const between = text.slice(text.indexOf(first), text.lastIndexOf(last));
  return between.split(/[\s#/+]+/).every((word) => word === '' || /^[\w-]*\d[\w-]*$/.test(word));
}

/** Gives a request the number that puts its own right: "sorry, I meant A-2", or any number after an unknown one. */
function corrected(said: readonly Quoting[]): Quoting[] {
  const correcting = corrections(said);
  const parts = [...said];
  for (const [index, part] of said.entries()) {
    if (!quotes(part) || part.keeps) continue;
    const earlier = parts.slice(0, index).filter((each) => quotes(each) && !each.keeps);
    const sentence = said.filter((each) => each.sentence === part.sentence && each.list >= part.list);
    const corrects = correcting.has(part.sentence) || (part.bare && correcting.has(part.sentence - 1));
    const answers = (each: Quoting) => each.message < part.message && !each.refs.some(isOrder);
    const repeats = (each: Quoting) => part.wishes.every((wish) => each.wishes.includes(wish));
    const wrong = earlier.filter((each) =>
      answers(each) ? repeats(each) : corrects && !sentence.some(hasCue) && each.list !== part.list,
    );
    // With two numbers to choose from, no one can say which was the slip.
    const certain = distinct(wrong.flatMap((each) => each.refs)).length === 1;
    for (const each of wrong) {
      parts[parts.indexOf(each)] = { ...each, refs: part.refs, adrift: !certain };
    }
  }
  return parts;
}

/** For a clause with no number, in a text that has some. */
function fromContext(parts: readonly Quoting[], index: number, own: readonly Order[]): Target[] {
  const part = parts[index]!;
  const quoting = parts.filter(quotes);
  const all = distinct(quoting.flatMap((each) => each.refs));
  const holders = holding(all.filter(isOrder), part);
  if (wantsAction(part) && holders.length === 0 && changesTopic(parts, part)) return [null];
  // "Where is A-2? And the lamp is broken": the number has a request of its own, and the lamp is on another order.
  const elsewhere = holders.length === 0 && hasCue(part) ? holding(own, part) : [];
  const apart = quoting.every((each) => each.list !== part.list && standsAlone(each));
  if (elsewhere.length > 0 && apart) return elsewhere.length === 1 ? elsewhere : [null];
  if (all.length === 1) return all;

  const [before, after] = [parts.slice(0, index).findLast(quotes), parts.slice(index + 1).find(quotes)];
  const inSentence = (each?: Quoting) => each?.sentence === part.sentence;
  // In "return the lamp and the mug from A-2", the number at the end of the list is for all of it.
  const closesList = after?.list === part.list && !(before?.list === part.list && leadsWithNumber(before));
  const nearest = closesList ? after : inSentence(before) ? before! : inSentence(after) ? after! : (before ?? after!);
  const group = groupOf(parts, nearest);
  const isGuess = !inSentence(nearest) && hasCue(nearest) && quoting.indexOf(nearest) + +(after !== undefined) > 0;

  if (holders.length > 0) {
    const near = holders.filter((order) => group.includes(order));
    if (inSentence(nearest) && group.length === 1)
      return nearest.list === part.list || near.length > 0 || holders.length > 1 ? group : holders;
    return holders.length === 1 ? holders : near.length === 1 && !isGuess ? near : [null];
  }
  if (group.length > 1) return speaksOfSeveral(part) && !/\bone\b|一个/.test(part.text) ? group : [null];
  if (speaksOfSeveral(part) && /\b(?:both|orders)\b|两个订单/.test(part.text) && !inSentence(nearest)) return [null];
  return isGuess && wantsAction(part) && !wantsAction(nearest) ? [null] : group;
}

/** A request that needs no item from another clause. "Refund A-1" may be waiting for "the lamp is broken". */
const standsAlone = (part: Part) =>
  hasCue(part) && (part.mentions.length > 0 || !wantsAction(part) || part.wishes.includes('cancel'));

const leadsWithNumber = ({ text, numbers, mentions }: Quoting) =>
  text.indexOf(numbers[0]!.value.toLowerCase()) < (mentions[0]?.start ?? Infinity);

/** The orders that are spoken of in one breath with this one: "I placed A-1 and A-2". */
function groupOf(parts: readonly Quoting[], part: Quoting): Ref[] {
  const isLoose = (each: Quoting) => !hasCue(each) && !each.keeps && each.sentence === part.sentence;
  const together = (each: Quoting) =>
    each.mentions.length === 0 && (each.list === part.list || (isLoose(each) && isLoose(part) && !opensTopic(part)));
  return distinct([part, ...parts.filter(together)].flatMap((each) => each.refs));
}

const opensTopic = ({ text }: Part) => /^(?:as )?(?:for|in|from|on|about|regarding)\b|^关于/.test(text);

/** "A-1 came today. Please cancel my new order": the number was given for something else. */
function changesTopic(parts: readonly Quoting[], part: Quoting): boolean {
  const elsewhere = parts.filter(quotes).every((each) => {
    const isLabel = each.bare || /\bnumber\b|单号/.test(each.text) || speaksOfNewOrder(each);
    return !isLabel && (hasCue(each) || each.keeps || speaksOfNewOrder(part));
  });
  if (!elsewhere) return false;
  const praised = parts.some((each) => quotes(each) && each.keeps);
  const adds = says('adds', part.text) || parts.some((each) => each.sentence === part.sentence && each.text === 'also');
  return (
    speaksOfNewOrder(part) ||
    ((praised || adds) && hasOrderAsObject(part) && !hasPronoun(part) && /\bmy\b|我的/.test(part.text))
  );
}

/** With no number in the text: the one order that has the item, or the one that the wish can be about. */
function guess(parts: readonly Part[], part: Part, { candidates, own }: Lookups): Target {
  const holders = holding(candidates, part);
  // An old subject line names one order, and the new text an item of another.
  const elsewhere = candidates.length > 0 && holders.length === 0 ? holding(own, part) : [];
  if (elsewhere.length > 0) return elsewhere.length === 1 && part.message !== SUBJECT_LINE ? elsewhere[0]! : null;
  if (wantsAction(part) && speaksOfNewOrder(part) && own.length > 1 && candidates[0] !== own[0]) return null;

  const pointsBack = (each: Part) => saysTheRest(part) || (hasPronoun(part) && each.sentence === part.sentence);
  const named = parts.filter(
    (each) => (!each.keeps || pointsBack(each)) && !each.mentions.some(({ doubtful }) => doubtful),
  );
  const about = part.mentions.length > 0 ? holders : holding(own, ...named);
  if (about.length === 1 && candidates.length > 0) return about[0]!;
  if (candidates.length === 1) return candidates[0]!;

  const onlyAsksWhere = parts.some(hasCue) && !parts.some(wantsAction);
  const underWay = (about.length > 0 ? about : candidates).filter(
    ({ status }) => status === 'pending' || status === 'shipped',
  );
  return onlyAsksWhere && underWay.length === 1 && candidates.length > 0 ? underWay[0]! : null;
}
