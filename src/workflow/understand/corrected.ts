import type { Order } from '../../connectors/shops/shop.js';
import { done, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import { canonical } from '../../orders/order-numbers.js';
import { conversation } from '../../tickets/conversation.js';
import type { Corrections } from '../../tickets/corrections.js';
import type { Item, Request } from '../../tickets/request.js';
import { isRefundWish } from '../../tickets/wishes.js';
import type { Intent } from '../../tickets/wishes.js';
import { reading } from './reading.js';
import type { QuotedNumber, Reading } from './reading.js';
import { restated } from './restate.js';
import { withoutCues } from './rules/second-thoughts.js';

/** What each of a reviewer's choices is to the rules. */
const MEANINGS = {
  damaged: { intents: ['refund'], wishes: ['refund'], problem: 'damaged' },
  wrong: { intents: ['refund'], wishes: ['refund'], problem: 'wrong' },
  missing: { intents: ['refund'], wishes: ['refund'], problem: 'missing' },
  return: { intents: ['refund'], wishes: ['return'], problem: 'none' },
  cancel: { intents: ['refund'], wishes: ['cancel'], problem: 'none' },
  refund_status: { intents: ['refund'], wishes: ['refund_status'], problem: 'none' },
  where: { intents: ['logistics'], wishes: ['where'], problem: 'none' },
  complaint: { intents: ['complaint'], wishes: [], problem: 'none' },
  faq: { intents: ['faq'], wishes: [], problem: 'none' },
} as const;

/** Lays what a reviewer has said of the intent and the order over what was read. */
export function correctNode(): NodeKind {
  return nodeKind({
    name: 'correct',
    reads: { conversation, reading },
    writes: { reading },
    retryable: true,
    run: (input) => done({ reading: correctedReading(input.reading, input.conversation.corrections) }),
  });
}

function correctedReading(reading: Reading, { wants, orders = [] }: Corrections): Reading {
  const meant = wants ? withMeaning(reading, MEANINGS[wants]) : reading;
  const clauses = orders.reduce((current, { number, instead }) => {
    const right = { value: number, called: 'order' as const };
    const put = (quoted: QuotedNumber) => (canonical(quoted.value) === canonical(instead ?? '') ? right : quoted);
    return current.map((clause) => ({ ...clause, numbers: instead ? clause.numbers.map(put) : [right] }));
  }, meant.clauses);
  return { ...meant, clauses };
}

/** It takes the place of the main intent, and of what was asked of the order. A further question or complaint stays. */
function withMeaning(reading: Reading, meaning: (typeof MEANINGS)[keyof typeof MEANINGS]): Reading {
  const [main, ...further] = reading.intents;
  const replacesWishes = meaning.wishes.length > 0 || isAboutOrder(main);
  const kept = further.filter((intent) => intent !== 'other' && !(replacesWishes && isAboutOrder(intent)));
  const clauses = reading.clauses.map((clause) =>
    replacesWishes ? { ...withoutCues(clause), declines: [], hedged: false } : clause,
  );
  const intents = [...meaning.intents, ...kept];
  return { ...restated({ ...reading, clauses }, { ...meaning, intents }), aside: null, sure: true };
}

const isAboutOrder = (intent?: Intent) => intent === 'refund' || intent === 'logistics';

export function correctedRequests(
  requests: readonly Request[],
  { lines = [] }: Corrections,
  orders: readonly Order[],
): Request[] {
  return lines.reduce<Request[]>(
    (current, change) => {
      const all = (orders.find(({ id }) => id === change.orderId)?.lines ?? []).map(({ id }): Item => ({
        lineId: id,
        quantity: 'all',
      }));
      const itemsOf = ({ items }: Request) => (items === 'unclear' ? [] : items === 'whole_order' ? all : items);
      const onOrder = current.filter(({ order, wishes }) => order?.id === change.orderId && wishes.some(isRefundWish));
      const target =
        onOrder.find((request) => itemsOf(request).some(({ lineId }) => change.instead.includes(lineId))) ?? onOrder[0];
      const chosen = change.lines.map(({ id, quantity }): Item => ({ lineId: id, quantity }));

      return current.flatMap((request) => {
        if (!onOrder.includes(request)) return [request];
        // A line that is moved into one request leaves any other, or it would be claimed twice.
        const gone = [...change.lines.map(({ id }) => id), ...(request === target ? change.instead : [])];
        const items = [
          ...itemsOf(request).filter(({ lineId }) => !gone.includes(lineId)),
          ...(request === target ? chosen : []),
        ];
        return items.length > 0 ? [{ ...request, items }] : [];
      });
    },
    [...requests],
  );
}
