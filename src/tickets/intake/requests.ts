import type { Order } from '../../connectors/shops/shop.js';
import { bind, type BoundClause, type Lookups, type Target } from './binding.js';
import { hasCue } from './clauses.js';
import { ItemFinder, type Meant } from './items.js';
import { isRefundWish, type Clause, type Problem, type Wish } from './reading.js';
import type { Item, Request } from './request.js';

type Ask = Pick<Request, 'wishes' | 'problem' | 'items'>;

export interface Requests {
  readonly refund: Request[];
  readonly logistics: Request[];
  /** Every order of the requester's that the text is about. */
  readonly orders: Order[];
}

const distinct = <T>(values: readonly T[]) => [...new Set(values)];
const wishesOf = (clauses: readonly Clause[]) => distinct(clauses.flatMap((clause) => clause.wishes));
const wantsAction = (clause: Clause) => clause.problem !== 'none' || clause.wishes.some(isRefundWish);

/** Turns clauses into requests, each about one order. */
export function requestsOf(clauses: readonly Clause[], lookups: Lookups): Requests {
  const bound = bind(clauses, lookups);
  const result: Requests = { refund: [], logistics: [], orders: [] };
  for (const target of distinct(bound.map((clause) => clause.target))) {
    const own = bound.filter((clause) => clause.target === target);
    const order = typeof target === 'string' ? null : target;
    const about = (ask: Ask): Request => ({ ...subjectOf(target), ...ask });
    const tracking = wishesOf(own).filter((wish) => !isRefundWish(wish));
    const quoted = own.some((clause) => clause.numbers.length > 0) && target !== null;

    const asks = own.some(wantsAction) ? refundAsks(order, own) : [];
    // The refund rules must know of "it never came" and "change the address", which bear on what they allow.
    result.refund.push(...asks.map((ask) => about({ ...ask, wishes: [...ask.wishes, ...tracking] })));
    if (tracking.length > 0) result.logistics.push(about({ wishes: tracking, problem: 'none', items: 'whole_order' }));
    if (quoted && !bound.some(hasCue))
      result.logistics.push(about({ wishes: [], problem: 'none', items: 'whole_order' }));
    if (order && (quoted || own.some(hasCue))) result.orders.push(order);
  }
  return result;
}

function subjectOf(target: Target): Pick<Request, 'order' | 'unknownNumber'> {
  if (typeof target === 'string') return { order: null, unknownNumber: target };
  return { order: target && { id: target.id, number: target.number }, unknownNumber: null };
}

function refundAsks(order: Order | null, clauses: readonly BoundClause[]): Ask[] {
  const acting = clauses.filter(wantsAction);
  const refundWishes = (some: readonly Clause[]) => wishesOf(some).filter(isRefundWish);
  const declined = clauses.flatMap((clause) => (clause.numbers.length > 0 && !hasCue(clause) ? [] : clause.declines));
  const askOf = (stated: Wish[], about: readonly Clause[]) => {
    const problem = about.find((clause) => clause.problem !== 'none')?.problem ?? 'none';
    return { wishes: stated.length > 0 ? stated : implied(problem, declined), problem };
  };
  const unclear: Ask = { ...askOf(refundWishes(acting), acting), items: 'unclear' };
  if (!order) return [unclear];

  const finder = new ItemFinder(order, clauses);
  const meant = new Map<BoundClause, Meant>(acting.map((clause) => [clause, finder.namedIn(clause)]));
  const damaged = acting.filter((clause) => clause.problem !== 'none');
  const anchored = acting.some((clause) => meant.get(clause) !== 'unsaid');
  for (const clause of acting.filter((each) => meant.get(each) === 'unsaid')) {
    // "Return the lamp. It is broken": the damage is to what was named just before.
    const named = acting.filter((each) => Array.isArray(meant.get(each))).map((each) => meant.get(each) as Item[]);
    const sole = named.flat().length > 0 && distinct(named.flat().map((item) => item.lineId)).length === 1;
    if (clause.problem !== 'none')
      meant.set(clause, sole ? named[0]! : anchored ? 'unclear' : finder.impliedBy(clause));
    else if (!anchored && damaged.length === 0) meant.set(clause, finder.impliedBy(clause));
  }
  if ([...meant.values()].includes('unclear')) return [unclear];

  const general = refundWishes(acting.filter((clause) => meant.get(clause) === 'unsaid'));
  const kept = finder.kept();
  const perLine = order.lines.flatMap((line) => {
    const naming = acting.flatMap((clause) => {
      const items = meant.get(clause)!;
      const quantity =
        items === 'whole_order' ? 'all' : Array.isArray(items) && items.find((i) => i.lineId === line.id)?.quantity;
      return quantity ? [{ clause, quantity }] : [];
    });
    if (naming.length === 0 || kept.has(line.id)) return [];
    const about = naming.map(({ clause }) => clause);
    const stated = distinct([...refundWishes(about), ...general]);
    const counts = naming.map(({ quantity }) => quantity).filter((quantity) => quantity !== 'all');
    const item: Item = { lineId: line.id, quantity: counts.length > 0 ? Math.min(...counts) : 'all' };
    return [{ ...askOf(stated, about), item }];
  });
  if (perLine.length === 0) return [unclear];

  const key = ({ wishes, problem }: Omit<Ask, 'items'>) => `${wishes.toSorted().join()} ${problem}`;
  return distinct(perLine.map(key)).map((each) => {
    const group = perLine.filter((line) => key(line) === each);
    return { wishes: group[0]!.wishes, problem: group[0]!.problem, items: group.map((line) => line.item) };
  });
}

/** Whoever reports damage and asks for nothing wants a refund, unless they say that they do not. */
function implied(problem: Problem, declined: readonly Wish[]): Wish[] {
  return problem === 'none' || declined.includes('refund') ? [] : ['refund'];
}
