import type { Order } from '../../../connectors/shops/shop.js';
import { asQuoted, canonical, resembles } from '../../../orders/order-numbers.js';
import type { Conversation } from '../../../tickets/conversation.js';
import type { QuotedNumber, Reading } from '../reading.js';

const MOST_LOOKUPS = 10;

export interface Lookups {
  /** For each quoted number that stands for an order: that order, or the number itself if it is not theirs. */
  readonly quoted: ReadonlyMap<string, Order | string>;
  /** Those of the numbers that came past the limit, so that nothing is known of them. */
  readonly notLookedUp: ReadonlySet<string>;
  /** The orders that may be meant when the text quotes none. */
  readonly candidates: readonly Order[];
  /** All of the requester's orders. They are the candidates when nothing points at any one. */
  readonly own: readonly Order[];
}

/** Searches the requester's orders in the shop. */
export type Find = (query: { number?: string; trackingNumber?: string }) => Promise<Order[]>;

/** Finds out which numbers are the requester's orders: those in the text, or failing that those around it. */
export async function lookUp(
  { conversation, reading }: { conversation: Conversation; reading: Reading },
  own: readonly Order[],
  find: Find,
): Promise<Lookups> {
  const { messages, earlier, requester } = conversation;
  // One object for each order, however it was found, so that orders can be compared by identity.
  const known = new Map(own.map((order) => [order.id, order]));
  const notLookedUp = new Set<string>();
  const resolve = async (numbers: readonly QuotedNumber[]) => {
    let lookups = 0;
    const entries = labelledFirst(numbers).map(async (number) => {
      let found = amongOwn(number, own);
      if (!found && lookups++ >= MOST_LOOKUPS) notLookedUp.add(number.value);
      else found ??= await inShop(number, requester.verified, find);
      if (found && !known.has(found.id)) known.set(found.id, found);
      const target = found ? known.get(found.id)! : isMeantAsOrder(number, own) ? number.value : undefined;
      return target ? [[number.value, target] as const] : [];
    });
    return new Map((await Promise.all(entries)).flat());
  };

  const quoted = await resolve(reading.clauses.flatMap((clause) => clause.numbers));
  if (quoted.size > 0) return { quoted, notLookedUp, candidates: [], own };

  const attached = asOrders(messages.flatMap((message) => message.orderNumbers));
  for (const numbers of [attached, reading.hints, asOrders(earlier?.orderNumbers ?? [])]) {
    const hinted = [...new Set((await resolve(numbers)).values())];
    // A number that is not theirs is still a number: it is no licence to guess another order.
    if (hinted.length > 0)
      return { quoted, notLookedUp, candidates: hinted.filter((target) => typeof target !== 'string'), own };
  }
  return { quoted, notLookedUp, candidates: own, own };
}

const asOrders = (values: readonly string[]): QuotedNumber[] =>
  values.map((value) => ({ value: asQuoted(value), called: 'order' }));

/** Each value once. Those that the customer called something get the limited lookups. */
function labelledFirst(numbers: readonly QuotedNumber[]): QuotedNumber[] {
  const byValue = new Map<string, QuotedNumber>();
  for (const number of numbers.toSorted((a, b) => +(a.called === 'nothing') - +(b.called === 'nothing'))) {
    if (!byValue.has(number.value)) byValue.set(number.value, number);
  }
  return [...byValue.values()];
}

/** "1001" stands for "A-1001" when it fits only one. */
function amongOwn({ value, called }: QuotedNumber, own: readonly Order[]): Order | undefined {
  const exact = own.filter((order) => canonical(order.number) === canonical(value));
  const telling = called === 'order' || value.length > 3;
  const byDigits = telling ? own.filter((order) => order.number.replace(/\D/g, '') === value) : [];
  const [only, ...others] = exact.length > 0 ? exact : byDigits;
  return others.length === 0 ? only : exact.find((order) => order.number.toUpperCase() === value);
}

/** One who is not verified must quote the order's own number. */
async function inShop({ value, called }: QuotedNumber, verified: boolean, find: Find): Promise<Order | undefined> {
  const mayBeParcel = verified && (called === 'parcel' || canonical(value).length >= 8);
  const found = await Promise.all([find({ number: value }), mayBeParcel ? find({ trackingNumber: value }) : []]);
  return found.flat()[0];
}

/** A model number or a postcode is passed over. A number that is called an order, or looks like theirs, is not. */
function isMeantAsOrder({ value, called }: QuotedNumber, own: readonly Order[]): boolean {
  if (called !== 'nothing') return true;
  const inName = own.some(({ lines }) => lines.some(({ name }) => name.toUpperCase().includes(value)));
  return !inName && (own.some((order) => resembles(value, order.number)) || /^[A-Z]{1,3}-?\d{4,}$/.test(value));
}
