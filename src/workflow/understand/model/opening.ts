import type { Product } from '../../../connectors/shops/product.js';
import { estimateTokens, excerpt } from '../../../harness/model/tokens.js';
import { orderSheet } from '../../../orders/order-sheet.js';
import { labelOf, productSheet } from '../../../orders/products.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { hasUnreadText, ownWords, unreadText } from '../../../tickets/mail/mail-text.js';
import type { Reading } from '../reading.js';
import type { Records } from './records.js';

/** More than this adds cost, and little understanding. */
const MOST_TOKENS = 12_000;
const EARLIER_TOKENS = 400;

/** The customer's side of a thread, and ours. What is `open` has had no answer, or only a question. */
export function threadOf({ subject, messages, earlier }: Conversation) {
  const pending = (earlier?.messages ?? []).map(({ text }) => ownWords(text));
  const before = earlier?.thread ?? pending.map((text) => ({ from: 'customer' as const, text }));
  return [
    ...(subject ? [{ from: 'customer', subject, open: !earlier || pending.length > 0 }] : []),
    ...before.map(({ from, text }) => ({
      from,
      text: excerpt(text, EARLIER_TOKENS),
      open: from === 'customer' && pending.some((words) => words.startsWith(text.slice(0, 200))),
    })),
    ...messages.map(({ text, attachments, orderNumbers }) => ({
      from: 'customer',
      text: ownWords(text),
      open: true,
      forwardedAsBackground: hasUnreadText(text) ? excerpt(unreadText(text), EARLIER_TOKENS) : undefined,
      attachments: attachments || undefined,
      fromPageOfOrder: orderNumbers.length > 0 ? orderNumbers : undefined,
    })),
  ] as { from: string; subject?: string; text?: string; open: boolean }[];
}

interface Situation {
  readonly conversation: Conversation;
  readonly reading: Reading;
  readonly records: Records;
  readonly orderCount: number;
  readonly today: string;
  /** Why a judge found that the first reading did not fit. */
  readonly objection?: string;
}

/** The model's first message, within `room` tokens if it can be. Records go from the least likely on; the thread stays. */
export function openingOf(situation: Situation, room: number): { text: string; shown: Records } {
  const { conversation, reading, records, orderCount, today, objection } = situation;
  const { verified } = conversation.requester;
  const shown = { orders: [...records.orders], products: [...records.products], passages: [...records.passages] };
  const thread = threadOf(conversation).map(({ open, ...entry }) => ({ ...entry, open: open || undefined }));
  const own = JSON.stringify(thread).toUpperCase();
  const quoted = [...new Set(reading.hints.map(({ value }) => value))].filter((value) => !own.includes(value));
  const ids = idsIn(own, records.products);
  const textOf = () =>
    JSON.stringify({
      today,
      thread,
      numbersInQuotedMail: quoted.length > 0 ? quoted : undefined,
      orders: shown.orders.map((order) =>
        verified ? orderSheet(order) : { number: order.number, status: order.status },
      ),
      olderOrders: orderCount - shown.orders.length || undefined,
      products: shown.products.map(productSheet),
      idsInTheirWords: ids.length > 0 ? ids : undefined,
      passages: shown.passages,
      objection,
    });

  for (let text = textOf(); ; text = textOf()) {
    const longest = [shown.products, shown.passages, shown.orders].reduce((a, b) => (b.length > a.length ? b : a));
    if (estimateTokens(text) <= Math.min(room, MOST_TOKENS) || longest.length === 0) return { text, shown };
    longest.pop();
  }
}

/** A model is shown no ids, but a customer may have copied one from the shop's pages. `text` is in capitals. */
function idsIn(text: string, products: readonly Product[]) {
  const tokens = new Set(text.replaceAll('\\N', ' ').match(/[A-Z\d][\w-]{4,}/g));
  const named = products.flatMap(({ id, title, variants }) => [
    { id, product: title },
    ...variants.map((variant) => ({ id: variant.id, product: title, variant: labelOf(variant) })),
  ]);
  return named.filter(({ id }) => /\d/.test(id) && tokens.has(id.toUpperCase()));
}
