import type { Order } from '../../../connectors/shops/shop.js';
import type { Item, Request } from '../../../tickets/request.js';
import { asksForMoney, isRefundWish } from '../../../tickets/wishes.js';
import type { Clause } from '../reading.js';
import { bind } from './binding.js';
import type { BoundClause } from './binding.js';
import { hasCue, wantsAction } from './clauses.js';
import { ItemFinder } from './items.js';
import type { Lookups } from './lookups.js';
import { withoutCues } from './second-thoughts.js';
import { distinct } from './targets.js';
import type { Target } from './targets.js';

type Ask = Pick<Request, 'wishes' | 'problem' | 'items'>;

export interface Requests {
  readonly refund: Request[];
  readonly logistics: Request[];
  /** Every order of the requester's that the text is about. */
  readonly orders: Order[];
}

const wishesOf = (clauses: readonly Clause[]) => distinct(clauses.flatMap((clause) => clause.wishes));

/** Turns clauses into requests, each about one order. */
export function requestsOf(clauses: readonly Clause[], lookups: Lookups): Requests {
  const bound = bind(clauses, lookups);
  const result: Requests = { refund: [], logistics: [], orders: [] };
  for (const target of distinct(bound.map((clause) => clause.target))) {
    const own = withoutCalledOff(bound.filter((clause) => clause.target === target));
    const order = typeof target === 'string' ? null : target;
    const about = (ask: Ask): Request => ({ ...subjectOf(target, lookups), ...ask });
    const tracking = wishesOf(own).filter((wish) => !isRefundWish(wish));
    const quoted = own.some((clause) => clause.numbers.length > 0) && target !== null;

    const asks = own.some(wantsAction) ? refundAsks(order, own) : [];
    // The refund rules must know of "it never came" and "change the address", which bear on what they allow.
    result.refund.push(...asks.map((ask) => about({ ...ask, wishes: [...ask.wishes, ...tracking] })));
    if (tracking.length > 0 || (quoted && !bound.some(hasCue))) {
      result.logistics.push(about({ wishes: tracking, problem: 'none', items: 'whole_order' }));
    }
    if (order && (quoted || own.some(hasCue))) result.orders.push(order);
  }
  return result;
}

function subjectOf(target: Target, { notLookedUp }: Lookups): Pick<Request, 'order' | 'unknownNumber' | 'notLookedUp'> {
  if (typeof target === 'string')
    return { order: null, unknownNumber: target, ...(notLookedUp.has(target) && { notLookedUp: true }) };
  return { order: target && { id: target.id, number: target.number }, unknownNumber: null };
}

/** "Do not cancel A-1" and "keep A-1" undo what was asked about that order before. */
function withoutCalledOff(clauses: readonly BoundClause[]): BoundClause[] {
  const callsOff = (part: BoundClause) =>
    part.numbers.length > 0 &&
    part.mentions.length === 0 &&
    !hasCue(part) &&
    (part.declines.some(asksForMoney) ||
      (part.keeps && /\b(?:keep|not|still|except|forget|never)|留|还要|不是/.test(part.text)));
  const at = clauses.findLastIndex(callsOff);
  return clauses.map((clause, index) => (index < at && wantsAction(clause) ? withoutCues(clause) : clause));
}

/** One for each set of lines that have the same wishes and the same problem. */
function refundAsks(order: Order | null, clauses: readonly BoundClause[]): Ask[] {
  // Whoever reports damage and asks for nothing wants a refund, unless they give a reason to doubt it.
  const doubts = clauses.some(
    (part) => part.hedged || (part.declines.some(asksForMoney) && (hasCue(part) || part.mentions.length === 0)),
  );
  const askOf = (about: readonly Clause[]): Omit<Ask, 'items'> => {
    const wishes = wishesOf(about).filter(isRefundWish);
    const problem = about.find((clause) => clause.problem !== 'none')?.problem ?? 'none';
    return { wishes: wishes.length === 0 && problem !== 'none' && !doubts ? ['refund'] : wishes, problem };
  };
  const unclear: Ask[] = [{ ...askOf(clauses), items: 'unclear' }];
  const meant = order ? [...new ItemFinder(order.lines, clauses).find()] : [];
  if (!order || meant.some(([, items]) => items === 'unclear')) return unclear;

  const general = meant.filter(([, items]) => items === 'unsaid').map(([clause]) => clause);
  const asks = new Map<string, Omit<Ask, 'items'> & { items: Item[] }>();
  for (const line of order.lines) {
    const naming = meant.flatMap(([clause, items]) =>
      typeof items === 'string'
        ? []
        : items.filter((item) => item.lineId === line.id).map((item) => ({ clause, item })),
    );
    if (naming.length === 0) continue;
    const quantities = distinct(naming.map(({ item }) => item.quantity));
    // "One mug is broken and I want to return the mugs" may be one request or two.
    if (quantities.length > 1) return unclear;
    const ask = askOf([...naming.map(({ clause }) => clause), ...general]);
    const key = `${ask.wishes.toSorted().join()} ${ask.problem}`;
    asks.set(key, { ...ask, items: [...(asks.get(key)?.items ?? []), naming[0]!.item] });
  }
  return asks.size > 0 ? [...asks.values()] : unclear;
}
