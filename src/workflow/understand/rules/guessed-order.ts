import type { Order } from '../../../connectors/shops/shop.js';
import { SUBJECT_LINE } from '../reading.js';
import { changesOrder, hasCue, wantsAction } from './clauses.js';
import type { Part } from './lists.js';
import type { Lookups } from './lookups.js';
import { hasPronoun, saysBoth, saysTheRest, speaksOfNewOrder } from './phrases.js';
import { holding } from './targets.js';

/** With no number in the text: the order that has the item, or that the wish can be about. Two only for news of "both". */
export function guessedOrders(parts: readonly Part[], part: Part, { candidates, own }: Lookups): (Order | null)[] {
  if (candidates.length === 0) return [null];
  // An old subject line may name one order, and the new text an item of another.
  const holdersOf = (...some: Part[]) =>
    [candidates, own].map((orders) => holding(orders, ...some)).find((found) => found.length > 0);
  const holders = part.message === SUBJECT_LINE && candidates.length === 1 ? undefined : holdersOf(part);
  if (holders?.length === 1) return holders;
  if (wantsAction(part) && speaksOfNewOrder(part) && candidates[0] !== own[0]) return [null];

  // An item that is only praised does not say which order the request is about, unless the request points at it.
  const pointsAt = (other: Part) => saysTheRest(part) || (hasPronoun(part) && other.sentence === part.sentence);
  const telling = parts.filter(
    (other) => (!other.keeps || pointsAt(other)) && !other.mentions.some(({ doubtful }) => doubtful),
  );
  const likely = holders ?? holdersOf(...telling) ?? candidates;
  const asking = parts.filter(hasCue);
  const fitting = likely.filter((order) => likely.length === 1 || asking.some((other) => fits(order, other)));
  const isBoth = fitting.length === 2 && !asking.some(changesOrder) && asking.every(saysBoth);
  return fitting.length === 1 || isBoth ? fitting : [null];
}

/** Only what has been sent can be faulty or go back, and only what has not arrived can be awaited, cancelled or redirected. */
function fits({ status }: Order, part: Part): boolean {
  if (part.problem !== 'none' || part.wishes.includes('return')) return status === 'delivered' || status === 'shipped';
  return (wantsAction(part) && !part.wishes.includes('cancel')) || status === 'pending' || status === 'shipped';
}
