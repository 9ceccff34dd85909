import type { Order } from '../../../connectors/shops/shop.js';
import { says } from '../../../languages/cues.js';
import { hasCue, wantsAction } from './clauses.js';
import * as phrase from './phrases.js';
import { distinct, holding, isOrder, quotes } from './targets.js';
import type { Quoting, Ref, Target } from './targets.js';

/** The orders that a clause with no number is about, in a text that has some. */
export function nearestOrders(parts: readonly Quoting[], part: Quoting, own: readonly Order[]): Target[] {
  const quoting = parts.filter(quotes);
  const all = distinct(quoting.flatMap((other) => other.refs));
  const holders = holding(all.filter(isOrder), part);
  if (holders.length === 0 && hasCue(part)) {
    if (wantsAction(part) && changesTopic(parts, part)) return [null];
    // "Where is A-2? And the lamp is broken": the number has a request of its own, and the lamp is on another order.
    const elsewhere = holding(own, part);
    const apart = quoting.every((other) => other.list !== part.list && standsAlone(other));
    if (elsewhere.length > 0 && apart) return elsewhere.length === 1 ? elsewhere : [null];
  }
  if (all.length === 1) return all;

  const nearest = nearestQuoting(parts, part);
  const group = spokenOfWith(nearest, parts);
  const inSentence = nearest.sentence === part.sentence;
  // In another sentence and with a request of its own, the nearest number may just be the last that was written.
  const isWeak = !inSentence && hasCue(nearest);

  if (holders.length > 0) {
    const near = holders.filter((order) => group.includes(order));
    if (inSentence && group.length === 1 && (near.length > 0 || nearest.list === part.list)) return group;
    if (holders.length === 1) return holders;
    return near.length === 1 && !isWeak ? near : [null];
  }
  if (group.length > 1) return phrase.speaksOfSeveral(part) && !phrase.saysOne(part) ? group : [null];
  if (!inSentence && phrase.speaksOfSeveralOrders(part)) return [null];
  return isWeak && wantsAction(part) && !wantsAction(nearest) ? [null] : group;
}

/** The number before it in its sentence, then the one after it there, then the last one before. */
function nearestQuoting(parts: readonly Quoting[], part: Quoting): Quoting {
  const index = parts.indexOf(part);
  const [before, after] = [parts.slice(0, index).findLast(quotes), parts.slice(index + 1).find(quotes)];
  // In "return the lamp and the mug from A-2", the number at the end of the list is for all of it.
  if (after?.list === part.list && !(before?.list === part.list && leadsWithNumber(before))) return after;
  return [before, after].find((other) => other?.sentence === part.sentence) ?? before ?? after!;
}

const leadsWithNumber = ({ text, numbers, mentions }: Quoting) =>
  text.indexOf(numbers[0]!.value.toLowerCase()) < (mentions[0]?.start ?? Infinity);

/** The orders that are named in one breath: "I placed A-1 and A-2". */
function spokenOfWith(part: Quoting, parts: readonly Quoting[]): Ref[] {
  const isLoose = (other: Quoting) => !hasCue(other) && !other.keeps && other.sentence === part.sentence;
  const together = (other: Quoting) =>
    other.list === part.list || (isLoose(other) && isLoose(part) && !phrase.opensTopic(part));
  const others = parts.filter((other) => other.mentions.length === 0 && together(other));
  return distinct([part, ...others].flatMap((other) => other.refs));
}

/** A request that needs no item from another clause. "Refund A-1" may be waiting for "the lamp is broken". */
const standsAlone = (part: Quoting) =>
  hasCue(part) && (part.mentions.length > 0 || !wantsAction(part) || part.wishes.includes('cancel'));

/** "A-1 came today. Please cancel my new order": the number was given for something else. */
function changesTopic(parts: readonly Quoting[], part: Quoting): boolean {
  const quoting = parts.filter(quotes);
  if (quoting.some((other) => other.bare || phrase.givesNumber(other) || phrase.speaksOfNewOrder(other))) return false;
  if (phrase.speaksOfNewOrder(part)) return true;
  const dealtWith = quoting.every((other) => hasCue(other) || other.keeps);
  const movesOn =
    quoting.some((other) => other.keeps) ||
    parts.some((other) => other.sentence === part.sentence && says('adds', other.text));
  return dealtWith && movesOn && phrase.saysMyOrder(part);
}
