import type { Order } from '../../../connectors/shops/shop.js';
import { canonical } from '../../../orders/order-numbers.js';
import { MEANINGS } from '../../../tickets/corrections.js';
import type { Corrections, LinesCorrection } from '../../../tickets/corrections.js';
import { isForRefunds, wantsGoods } from '../../../tickets/request.js';
import type { Item, Request } from '../../../tickets/request.js';
import { asksForMoney, isRefundWish } from '../../../tickets/wishes.js';

interface Known {
  /** Only the requester's. */
  readonly orders: readonly Order[];
  /** The numbers of those that the customer's words name. */
  readonly quoted: readonly string[];
}

type Subject = Pick<Request, 'order' | 'unknownNumber'>;

/** The requests as the reviewers have put them right: the order, the wish, the lines, and then the address. */
export function correctedRequests(asked: readonly Request[], corrections: Corrections, known: Known): Request[] {
  const { orders = [], lines = [], addresses = [] } = corrections;
  let requests = [...asked];
  for (const { number, instead } of orders) requests = moved(requests, subjectOf(number, known), instead);
  requests = meant(requests, corrections, known);
  for (const change of lines) {
    const order = known.orders.find(({ id }) => id === change.orderId);
    if (order) requests = withLines(requests, change, order);
  }
  for (const { orderId, address } of addresses) {
    const isIt = ({ order, wishes }: Request) => order?.id === orderId && wishes.includes('address');
    requests = requests.map((request) => (isIt(request) ? { ...request, address } : request));
  }
  return requests;
}

/** "1001" stands for "A-1001" when it fits only one. */
function subjectOf(number: string, { orders }: Known): Subject {
  const exact = orders.find((order) => canonical(order.number) === canonical(number));
  const byDigits = orders.filter((order) => order.number.replace(/\D/g, '') === number);
  const order = exact ?? (byDigits.length === 1 ? byDigits[0] : undefined);
  return order
    ? { order: { id: order.id, number: order.number }, unknownNumber: null }
    : { order: null, unknownNumber: number };
}

const numberOf = ({ order, unknownNumber }: Subject) => canonical(order?.number ?? unknownNumber ?? '');

/** The lines of one order are not those of another, so only a request that needs none keeps its items. */
function moved(requests: readonly Request[], subject: Subject, instead?: string): Request[] {
  const move = <Asked extends Request>(request: Asked): Asked => {
    const isWhole =
      request.items === 'whole_order' || (request.items === 'unclear' && request.wishes.join() === 'cancel');
    return {
      ...request,
      ...subject,
      notLookedUp: undefined,
      among: undefined,
      items: isWhole ? 'whole_order' : 'unclear',
    };
  };
  return requests.map((request) => {
    const isMeant = !instead || numberOf(request) === canonical(instead);
    if (!isMeant || numberOf(request) === numberOf(subject)) return request;
    return { ...move(request), otherwise: request.otherwise && move(request.otherwise) };
  });
}

/** One request in the place of all that was asked of the order. It keeps their items and their address. */
function meant(
  requests: readonly Request[],
  { wants, wantsOf, problem, orders }: Corrections,
  known: Known,
): Request[] {
  if (!wants) return [...requests];
  const { wishes, problem: fault } = MEANINGS[wants];
  const only =
    known.quoted.length === 1 ? known.quoted[0] : known.orders.length === 1 ? known.orders[0]!.number : undefined;
  const number = wantsOf ?? orders?.at(-1)?.number;
  const [first] = requests.filter(numberOf);
  const subject: Subject =
    !number && first
      ? { order: first.order, unknownNumber: first.unknownNumber }
      : (number ?? only)
        ? subjectOf((number ?? only)!, known)
        : { order: null, unknownNumber: null };
  const own = requests.filter((request) => !numberOf(request) || numberOf(request) === numberOf(subject));
  const others = requests.filter((request) => !own.includes(request));
  if (wishes.length === 0) return others;

  const forGoods = own.filter(isForRefunds);
  const named = forGoods.flatMap(({ items }) => (Array.isArray(items) ? items : []));
  const order = known.orders.find(({ id }) => id === subject.order?.id);
  const isWhole =
    !wishes.some(isRefundWish) ||
    wants === 'refund_status' ||
    forGoods.some(({ items }) => items === 'whole_order') ||
    (named.length === 0 && (wants === 'cancel' || (order?.lines.length === 1 && order.lines[0]!.quantity === 1)));
  const request: Request = {
    ...subject,
    wishes: [...wishes],
    problem: fault ?? problem ?? own.find((other) => other.problem !== 'none')?.problem ?? 'none',
    items: isWhole ? 'whole_order' : named.length > 0 ? named : 'unclear',
    address: wants === 'address' ? own.find(({ address }) => address)?.address : undefined,
  };
  return [request, ...others];
}

function withLines(requests: readonly Request[], change: LinesCorrection, order: Order): Request[] {
  const all = order.lines.map(({ id }): Item => ({ lineId: id, quantity: 'all' }));
  const itemsOf = ({ items }: Request) => (items === 'unclear' ? [] : items === 'whole_order' ? all : items);
  const onOrder = requests.filter((request) => request.order?.id === order.id && isForRefunds(request));
  const branchesOf = (request: Request) => [request, request.otherwise ?? []].flat();
  const has = (request: Request) => itemsOf(request).some(({ lineId }) => change.instead.includes(lineId));
  const target = onOrder.find((request) => branchesOf(request).some(has)) ?? onOrder[0];
  const without = (request: Request, ids: readonly string[]) =>
    itemsOf(request).filter(({ lineId }) => !ids.includes(lineId));
  const ids = change.lines.map(({ id }) => id);

  const chosen = (request: Request): Request => {
    const own = (lineId: string) => order.lines.find(({ id }) => id === lineId)?.variantId;
    const swaps = wantsGoods(request) && change.lines.some(({ id, variantId }) => variantId && variantId !== own(id));
    const items = change.lines.map(({ id, quantity, variantId }): Item => {
      const read = itemsOf(request).find(({ lineId }) => lineId === id);
      return { lineId: id, quantity, to: variantId ?? read?.to };
    });
    const wishes = new Set(request.wishes.map((wish) => (swaps && wish === 'replace' ? 'exchange' : wish)));
    if (change.credit && request.wishes.some(asksForMoney)) wishes.add('credit');
    if (change.credit === false) wishes.delete('credit');
    return { ...request, wishes: [...wishes], items, among: undefined };
  };

  return requests.flatMap((request): Request[] => {
    if (!onOrder.includes(request)) return [request];
    // A line that is moved into one request leaves any other, or it would be claimed twice.
    const rest = without(request, request === target ? [...ids, ...change.instead] : ids);
    const left = rest.length > 0 ? [{ ...request, items: rest }] : [];
    if (request !== target) return left;
    // The reviewer saw the outcome of one branch, and only the record says which.
    const { otherwise } = request;
    const put = { ...chosen(request), otherwise: otherwise && isForRefunds(otherwise) ? chosen(otherwise) : otherwise };
    return put.wishes.join() === request.wishes.join()
      ? [{ ...put, items: [...rest, ...itemsOf(put)] }]
      : [...left.map((other) => ({ ...other, otherwise: undefined })), put];
  });
}
