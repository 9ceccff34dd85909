import type { Product } from '../../../connectors/shops/product.js';
import { clip } from '../../../platform/text.js';
import { wantsGoods } from '../../../tickets/request.js';
import type { Line, Order } from '../../../connectors/shops/shop.js';
import type { Item, Request } from '../../../tickets/request.js';
import { asksForMoney, isRefundWish } from '../../../tickets/wishes.js';
import type { Clause } from '../reading.js';
import { bind } from './binding.js';
import type { BoundClause } from './binding.js';
import { hasCue, wantsAction } from './clauses.js';
import { ItemFinder } from './items.js';
import type { Lookups } from './lookups.js';
import { mentionsOf, namesLine } from './remarks.js';
import type { Remark } from './remarks.js';
import { withoutCues } from './second-thoughts.js';
import { distinct } from './targets.js';
import type { Target } from './targets.js';
import { variantWanted } from './variants.js';

type Ask = Pick<Request, 'wishes' | 'problem' | 'items' | 'among'>;

export interface Requests {
  readonly refund: Request[];
  readonly logistics: Request[];
  /** Every order of the requester's that the text is about. */
  readonly orders: Order[];
}

const wishesOf = (clauses: readonly Clause[]) => distinct(clauses.flatMap((clause) => clause.wishes));

/** Turns clauses into requests, each about one order. */
export function requestsOf(clauses: readonly Clause[], lookups: Lookups, products: readonly Product[] = []): Requests {
  const bound = bind(clauses, lookups);
  const result: Requests = { refund: [], logistics: [], orders: [] };
  for (const target of distinct(bound.map((clause) => clause.target))) {
    const own = withoutCalledOff(bound.filter((clause) => clause.target === target));
    const order = typeof target === 'string' ? null : target;
    const onlyIf = own.some((clause) => clause.unlessShipped) ? { onlyIf: 'not_shipped' as const } : undefined;
    const about = (ask: Ask): Request => ({ ...subjectOf(target, lookups), ...ask, ...onlyIf });
    const tracking = wishesOf(own).filter((wish) => !isRefundWish(wish) && wish !== 'address');
    const quoted = own.some((clause) => clause.numbers.length > 0) && target !== null;

    const asks = own.some(wantsAction) ? refundAsks(order, own, products) : [];
    // The refund rules must know of "it never came", which bears on what they allow.
    result.refund.push(...asks.map((ask) => about({ ...ask, wishes: [...ask.wishes, ...tracking] })));
    if (tracking.length > 0 || (quoted && !bound.some(hasCue))) {
      result.logistics.push(about({ wishes: tracking, problem: 'none', items: 'whole_order' }));
    }
    if (wishesOf(own).includes('address'))
      result.logistics.push(about({ wishes: ['address'], problem: 'none', items: 'whole_order' }));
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
function refundAsks(order: Order | null, clauses: readonly BoundClause[], products: readonly Product[]): Ask[] {
  // Whoever reports damage and asks for nothing wants a refund, unless they give a reason to doubt it.
  const doubts = clauses.some(
    (part) => part.hedged || (part.declines.some(asksForMoney) && (hasCue(part) || part.mentions.length === 0)),
  );
  const askOf = (about: readonly Clause[]): Omit<Ask, 'items'> => {
    const wishes = wishesOf(about).filter(isRefundWish);
    const problem = about.find((clause) => clause.problem !== 'none')?.problem ?? 'none';
    const implied = wishes.length === 0 ? problem !== 'none' && !doubts : wishes.every((wish) => wish === 'credit');
    return { wishes: implied ? [...wishes, 'refund'] : wishes, problem };
  };
  const finder = order && new ItemFinder(order.lines, clauses);
  const meant = finder ? [...finder.find()] : [];
  // An order of one thing leaves nothing to ask: what is not plainly about that thing is for a person.
  const isSole = order?.lines.length === 1 && order.lines[0]!.quantity === 1;
  const among = distinct(mentionsOf(finder?.acting() ?? []).flatMap(({ lines }) => lines.map(({ id }) => id)));
  const isNarrowed = among.length > 0 && !finder?.acting().some(({ other, mentions }) => other || mentions.length > 1);
  const all = askOf(clauses);
  // One answer cannot settle the items of several requests.
  const isMixed = wantsGoods(all) && all.wishes.some(asksForMoney);
  const unclear: Ask[] = [
    { ...all, ...((isSole || isMixed) && { wishes: ['change'] }), items: 'unclear', ...(isNarrowed && { among }) },
  ];
  if (!finder || meant.some(([, items]) => items === 'unclear')) return unclear;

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
    const about = [...naming.map(({ clause }) => clause), ...general];
    const product = products.find(({ id }) => id === line.productId);
    const { to, ...ask } = withGoods(askOf(about), about, finder.remarks, line, product);
    const key = `${ask.wishes.toSorted().join()} ${ask.problem}`;
    const item = {
      ...naming[0]!.item,
      ...(to && { to }),
      quote: clip(`${about[0]!.text} ${about[0]!.wanted ?? ''}`.trim(), 200),
    };
    asks.set(key, { ...ask, items: [...(asks.get(key)?.items ?? []), item] });
  }
  return asks.size > 0 ? [...asks.values()] : unclear;
}

/** Settles whether other goods means the same again, another variant, or something that a person must arrange. */
function withGoods(
  ask: Omit<Ask, 'items'>,
  about: readonly Remark[],
  all: readonly Remark[],
  line: Line,
  product?: Product,
) {
  if (!wantsGoods(ask)) return { ...ask, to: undefined };
  const asking = about.filter(wantsGoods);
  // "For a blue one, in large" goes on past its comma.
  const goesOn = (other: Remark) =>
    other.role === 'tells' &&
    other.mentions.length === 0 &&
    other.numbers.length === 0 &&
    asking.some(
      ({ sentence, index, wanted }) =>
        wanted && other.sentence === sentence && other.index > index && /^(?:,|and|but)$/.test(other.joiner),
    ) &&
    !/^(?:i|it|they|the)\b/.test(other.text);
  const vague = asking.flatMap(
    ({ text }) => /\b(?:different|bigger|smaller|larger|size|colou?r)\b|[码色]/.exec(text)?.[0] ?? [],
  );
  const wanted = [...asking.map((remark) => remark.wanted ?? ''), ...all.filter(goesOn).map(({ text }) => text)]
    .join(' ')
    .trim();
  const around = all.filter(
    (other) =>
      !goesOn(other) &&
      (namesLine(other, line.id) || (other.mentions.length === 0 && (other.role !== 'acts' || about.includes(other)))),
  );
  const said = ask.problem === 'wrong' ? '' : around.map(({ text }) => text).join(', ');
  const choice = variantWanted(wanted, said, line, product);
  const isSame =
    choice === 'same' && vague.length === 0 && (ask.problem !== 'none' || !ask.wishes.includes('exchange'));
  const wish = choice === 'other' || ask.wishes.includes('cancel') ? 'change' : isSame ? 'replace' : 'exchange';
  const wishes = [...ask.wishes.filter((other) => other !== 'exchange' && other !== 'replace'), wish];
  return { ...ask, wishes, to: typeof choice === 'object' ? choice.id : undefined };
}
