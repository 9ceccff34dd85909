import type { Product } from '../../../connectors/shops/product.js';
import type { Line } from '../../../connectors/shops/shop.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { ownWords } from '../../../tickets/mail/mail-text.js';
import { wantsGoods } from '../../../tickets/request.js';
import type { Request } from '../../../tickets/request.js';
import type { Reading } from '../reading.js';
import { newAddressIn } from './addresses.js';
import { answered, orderPicked } from './answers.js';
import type { Lookups } from './lookups.js';
import { requestsOf } from './requests.js';
import { normalise } from './spelling.js';

export interface Found {
  readonly requests: Request[];
  /** Of every order of the requester's that the text is about. */
  readonly numbers: string[];
  /** Whether the new words were all an answer to our question. */
  readonly isAnswer: boolean;
}

/** What the rules' reading asks for, once it is held against the orders, their products and our last question. */
export async function requestsByRules(
  { conversation: { earlier, messages }, reading }: { conversation: Conversation; reading: Reading },
  lookups: Lookups,
  productsOf: (lines: readonly Line[]) => Promise<readonly Product[]>,
): Promise<Found> {
  const orderOf = ({ order }: Request) =>
    [...lookups.own, ...lookups.quoted.values()]
      .filter((known) => typeof known !== 'string')
      .find(({ id }) => id === order?.id);
  const productsFor = (requests: readonly Request[]) =>
    productsOf(requests.filter(wantsGoods).flatMap((request) => orderOf(request)?.lines ?? []));

  const [asked, ...more] = earlier?.asked ?? [];
  const order = asked && more.length === 0 ? orderOf(asked.request) : undefined;
  const clauses = reading.clauses.filter(({ message }) => !reading.continues || message > earlier!.messages.length);
  if (asked && order && new Set(clauses.map(({ sentence }) => sentence)).size <= 3) {
    const text = normalise(messages.map((message) => ownWords(message.text)).join('\n'));
    const answer = { text, clauses, attached: messages.some(({ attachments }) => attachments > 0) };
    const request = answered(asked, answer, order, await productsFor([asked.request]));
    if (request) return { requests: [request], numbers: [order.number], isAnswer: true };
  }

  const offered = lookups.own.filter(
    ({ number }) => asked?.question === 'which_order' && asked.options.includes(number),
  );
  const picked = lookups.quoted.size === 0 && more.length === 0 ? orderPicked(clauses, offered) : undefined;
  const narrowed = picked ? { ...lookups, candidates: [picked] } : lookups;
  const named = requestsOf(reading.clauses, narrowed);
  const { refund, logistics, orders } = requestsOf(reading.clauses, narrowed, await productsFor(named.refund));
  // A bare order number gets a question back, unless the ticket is about something else.
  const isOther =
    reading.aside !== null ||
    reading.passedOn?.length ||
    reading.intents.some((intent) => intent === 'faq' || intent === 'complaint');
  const addressed = (request: Request): Request =>
    request.wishes.includes('address')
      ? { ...request, address: newAddressIn(normalise(reading.text), orderOf(request)?.shippingAddress) }
      : request;
  const asking = logistics.filter(({ wishes }) => wishes.length > 0 || !isOther).map(addressed);
  return { requests: [...refund, ...asking], numbers: orders.map(({ number }) => number), isAnswer: false };
}
