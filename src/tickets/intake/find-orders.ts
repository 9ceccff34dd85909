import { z } from 'zod';
import type { Order } from '../../connectors/shops/shop.js';
import { done, nodeKind, type NodeKind } from '../../graph/node.js';
import type { CodedError, Result } from '../../harness/result.js';
import type { ToolReader } from '../../harness/tools/tool-reader.js';
import { callFailure, dataOf, firstError } from '../call-failure.js';
import { conversation, type Conversation } from '../conversation.js';
import type { ShopTools } from '../orders/shop-tools.js';
import type { Lookups } from './binding.js';
import { hasCue } from './clauses.js';
import { canonical, patternOf } from './numbers.js';
import { reading, type QuotedNumber, type Reading } from './reading.js';
import { customer, requests, type Customer } from './request.js';
import { requestsOf } from './requests.js';

const MOST_LOOKUPS = 10;
const MOST_CHOICES = 3;

type Find = (query: { number?: string; trackingNumber?: string }) => Promise<Result<Order[]>>;

/** Asks the shop which of the quoted numbers are the requester's orders, and ties each request to one. */
export function findOrdersNode(reader: ToolReader, tools: ShopTools): NodeKind {
  return nodeKind({
    name: 'find-orders',
    reads: { conversation, reading },
    writes: { refundRequests: requests, logisticsRequests: requests, orderNumbers: z.array(z.string()), customer },
    retryable: true,
    async run(input, context) {
      const results: Result<Order[]>[] = [];
      const find: Find = async (query) => {
        const result = await reader.read(tools.findOrders, query, context);
        results.push(result);
        return result;
      };
      const { clauses, intents, aside } = input.reading;
      const concernsOrders =
        clauses.some((each) => hasCue(each) || each.numbers.length > 0) || intents.includes('complaint');
      const own = concernsOrders && input.conversation.requester.verified ? dataOf([await find({})]) : [];
      const lookups = concernsOrders && !firstError(results) ? await lookUp(input, own, find) : undefined;
      const error: CodedError | undefined = firstError(results);
      if (error) return callFailure(error);

      const found = lookups && requestsOf(clauses, lookups);
      const answered = aside !== null || intents.some((each) => each === 'faq' || each === 'complaint');
      return done({
        refundRequests: found?.refund ?? [],
        // A bare order number gets a question back, unless the ticket is about something else.
        logisticsRequests: found?.logistics.filter((each) => each.wishes.length > 0 || !answered) ?? [],
        orderNumbers: found?.orders.map((order) => order.number) ?? [],
        customer: customerOf(own),
      });
    },
  });
}

async function lookUp(
  input: { conversation: Conversation; reading: Reading },
  own: Order[],
  find: Find,
): Promise<Lookups> {
  const { messages, earlier, requester } = input.conversation;
  const known = new Map(own.map((order) => [order.id, order]));
  const resolve = async (numbers: readonly QuotedNumber[]) => {
    const byValue = new Map(
      numbers.toSorted((a, b) => +(a.called !== 'nothing') - +(b.called !== 'nothing')).map((n) => [n.value, n]),
    );
    let lookups = 0;
    const entries = [...byValue.values()].toReversed().map(async (number) => {
      const found =
        amongOwn(number, own) ??
        (lookups++ < MOST_LOOKUPS ? await inShop(number, requester.verified, find) : undefined);
      if (found && !known.has(found.id)) known.set(found.id, found);
      const target = found ? known.get(found.id)! : isMeantAsOrder(number, own) ? number.value : undefined;
      return target ? [[number.value, target] as const] : [];
    });
    return new Map((await Promise.all(entries)).flat());
  };

  const quoted = await resolve(input.reading.clauses.flatMap((clause) => clause.numbers));
  if (quoted.size > 0) return { quoted, candidates: [], own };

  const asOrders = (values: readonly string[]) =>
    values.map((value) => ({ value: value.replace(/^#/, '').toUpperCase(), called: 'order' as const }));
  const attached = asOrders(messages.flatMap((message) => message.orderNumbers));
  for (const numbers of [attached, input.reading.hints, asOrders(earlier?.orderNumbers ?? [])]) {
    const hinted = [...(await resolve(numbers)).values()];
    // A number that is not theirs is still a number: it is no licence to guess another order.
    if (hinted.length > 0) return { quoted, candidates: hinted.filter((each) => typeof each !== 'string'), own };
  }
  return { quoted, candidates: own, own };
}

/** "1001" stands for "A-1001" when it is called an order and fits only one. */
function amongOwn({ value, called }: QuotedNumber, own: readonly Order[]): Order | undefined {
  const exact = own.filter((order) => canonical(order.number) === canonical(value));
  const byDigits = called === 'order' ? own.filter((order) => order.number.replace(/\D/g, '') === value) : [];
  const [only, ...others] = exact.length > 0 ? exact : byDigits;
  return others.length === 0 ? only : exact.find((order) => order.number.toUpperCase() === value);
}

/** One who is not verified must quote the order's own number. */
async function inShop({ value, called }: QuotedNumber, verified: boolean, find: Find): Promise<Order | undefined> {
  const mayBeParcel = verified && (called === 'parcel' || canonical(value).length >= 8);
  const results = await Promise.all([
    find({ number: value }),
    ...(mayBeParcel ? [find({ trackingNumber: value })] : []),
  ]);
  return dataOf(results)[0];
}

/** A model number or a postcode is passed over. A number that is called an order, or looks like theirs, is not. */
function isMeantAsOrder({ value, called }: QuotedNumber, own: readonly Order[]): boolean {
  if (called !== 'nothing') return true;
  return own.length > 0
    ? own.some((order) => patternOf(order.number) === patternOf(value))
    : /^[A-Z]{1,3}-?\d{4,}$/.test(value);
}

function customerOf(own: readonly Order[]): Customer {
  const claims = own
    .flatMap((order) => order.actions)
    .filter(({ type, status }) => /^(refund|start_return)$/.test(type) && status !== 'failed');
  return {
    recentOrders: own.slice(0, MOST_CHOICES).map((order) => order.number),
    orderCount: own.length,
    earlierClaims: claims.length,
  };
}
