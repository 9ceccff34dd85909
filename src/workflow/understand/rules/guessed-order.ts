import type { Order } from '../../../connectors/shops/shop.js';
import { SUBJECT_LINE } from '../reading.js';
import { hasCue, wantsAction } from './clauses.js';
import type { Part } from './lists.js';
import type { Lookups } from './lookups.js';
import { hasPronoun, saysTheRest, speaksOfNewOrder } from './phrases.js';
import { holding } from './targets.js';

const only = (orders: readonly Order[]) => (orders.length === 1 ? orders[0]! : null);

/** With no number in the text: the one order that has the item, or the one that the wish can be about. */
export function guessedOrder(parts: readonly Part[], part: Part, { candidates, own }: Lookups): Order | null {
  if (candidates.length === 0) return null;
  // An old subject line may name one order, and the new text an item of another.
  const holdersOf = (...some: Part[]) =>
    [candidates, own].map((orders) => holding(orders, ...some)).find((found) => found.length > 0);
  const holders = part.message === SUBJECT_LINE && candidates.length === 1 ? undefined : holdersOf(part);
  if (holders?.length === 1) return holders[0]!;
  if (wantsAction(part) && speaksOfNewOrder(part) && candidates[0] !== own[0]) return null;

  // An item that is only praised does not say which order the request is about, unless the request points at it.
  const pointsAt = (other: Part) => saysTheRest(part) || (hasPronoun(part) && other.sentence === part.sentence);
  const telling = parts.filter(
    (other) => (!other.keeps || pointsAt(other)) && !other.mentions.some(({ doubtful }) => doubtful),
  );
  const likely = holders ?? holdersOf(...telling) ?? candidates;
  const asking = parts.filter(hasCue);
  if (likely.length === 1 || asking.length === 0) return only(likely);
  return only(likely.filter((order) => asking.some((other) => fits(order, other))));
}

/** Only what has been sent can be faulty or go back, and only what has not arrived can be awaited or sent elsewhere. */
function fits({ status }: Order, part: Part): boolean {
  if (part.problem !== 'none') return status === 'delivered' || status === 'shipped';
  return wantsAction(part) || status === 'pending' || status === 'shipped';
}
