import type { Clause } from '../reading.js';
import { hasCue, wantsAction } from './clauses.js';
import { guessedOrders } from './guessed-order.js';
import { withListsRead } from './lists.js';
import type { Part } from './lists.js';
import type { Lookups } from './lookups.js';
import { nearestOrders } from './nearest-order.js';
import { isException, picksOne, speaksOfAnotherOrder } from './phrases.js';
import { corrections } from './second-thoughts.js';
import { distinct, holding, isOrder, quotes } from './targets.js';
import type { Quoting, Target } from './targets.js';

export interface BoundClause extends Part {
  readonly target: Target;
}

interface Corrected extends Quoting {
  /** Its number may have been taken back, but it is not known whether. */
  readonly adrift?: boolean;
}

/** Says which order each clause is about. Where that is not certain the target is null, and the draft will ask. */
export function bind(clauses: readonly Clause[], lookups: Lookups): BoundClause[] {
  const orders = distinct([...lookups.quoted.values(), ...lookups.candidates, ...lookups.own]).filter(isOrder);
  const lines = orders.flatMap((order) => order.lines);
  const refsOf = (part: Part) => distinct(part.numbers.flatMap(({ value }) => lookups.quoted.get(value) ?? []));
  const parts = corrected(withListsRead(clauses, lines).map((part) => ({ ...part, refs: refsOf(part) })));

  let targets: Target[] = [];
  return parts.flatMap((part, index) => {
    // What is left out is left out of the order just spoken of, whichever other order has the like.
    const qualifies = isException(part) && part.keeps && !quotes(part) && parts[index - 1]?.sentence === part.sentence;
    if (!qualifies) targets = targetsOf(parts, part, lookups);
    // An item that is to be kept, and may be on several orders, is kept on them all.
    const keptOn = part.keeps && targets.includes(null) ? holding(orders, part) : [];
    return [...targets, ...keptOn].map((target) => ({ ...part, target }));
  });
}

function targetsOf(parts: readonly Corrected[], part: Corrected, lookups: Lookups): Target[] {
  if (part.adrift || (wantsAction(part) && leavesOrderOpen(part, parts))) return [null];
  if (quotes(part)) return [...part.refs];
  return parts.some(quotes) ? nearestOrders(parts, part, lookups.own) : guessedOrders(parts, part, lookups);
}

function leavesOrderOpen(part: Quoting, parts: readonly Quoting[]): boolean {
  const head = parts[part.list]!;
  if (picksOne(head)) return true;
  if (!quotes(part)) return speaksOfAnotherOrder(part) || parts.some((other) => quotes(other) && picksOne(other));
  // "Return the lamp from A-1 and A-2" does not ask for all of A-2.
  const trailsItem = part.mentions.length === 0 && head.mentions.length > 0 && quotes(head);
  return trailsItem || (part.refs.length > 1 && !listsNumbers(part));
}

/** "Cancel A-1 A-2" means both. "Cancel A-1 or A-2" and "cancel A-1 keep A-2" do not. */
function listsNumbers({ text, numbers }: Part): boolean {
  const [first, last] = [numbers[0]!.value.toLowerCase(), numbers.at(-1)!.value.toLowerCase()];
  const between = text.slice(text.indexOf(first), text.lastIndexOf(last));
  return between.split(/[\s#/+、和]+/).every((word) => word === '' || (/\d/.test(word) && !/[^\w-]/.test(word)));
}

/** Gives a request the number that puts its own right: "sorry, I meant A-2", or a later one after an unknown one. */
function corrected(said: readonly Quoting[]): Corrected[] {
  const correcting = corrections(said);
  const parts: Corrected[] = [...said];
  for (const [index, part] of said.entries()) {
    if (!quotes(part) || part.keeps) continue;
    const asksItself = said.some(
      (other) => other.sentence === part.sentence && other.list >= part.list && hasCue(other),
    );
    const corrects = !asksItself && (correcting.has(part.sentence) || (part.bare && correcting.has(part.sentence - 1)));
    const isUnknown = (other: Quoting) => other.message < part.message && !other.refs.some(isOrder);
    const isReplaced = (other: Quoting) =>
      isUnknown(other)
        ? part.wishes.every((wish) => other.wishes.includes(wish))
        : corrects && other.list !== part.list;

    const replaced = parts.slice(0, index).filter((other) => quotes(other) && !other.keeps && isReplaced(other));
    // With two numbers to choose from, no one can say which was the slip.
    const adrift = distinct(replaced.flatMap((other) => other.refs)).length > 1;
    for (const other of replaced) parts[parts.indexOf(other)] = { ...other, refs: part.refs, adrift };
  }
  return parts;
}
