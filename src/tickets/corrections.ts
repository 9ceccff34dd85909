import { z } from 'zod';
import { lineQuantity } from '../connectors/shops/shop.js';
import type { ActionType, Order } from '../connectors/shops/shop.js';
import { isRefundWish } from '../workflow/understand/reading.js';
import type { Intent, QuotedNumber, Reading } from '../workflow/understand/reading.js';
import type { Item, Request } from '../workflow/understand/request.js';
import { restated } from '../workflow/understand/restate.js';
import { canonical } from '../workflow/understand/rules/numbers.js';
import { withoutCues } from '../workflow/understand/rules/second-thoughts.js';
import { action } from './action.js';

/** What a reviewer can say that the customer wants, and what that is to the rules. */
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
export const WANTS = Object.keys(MEANINGS) as (keyof typeof MEANINGS)[];

/**
 * What reviewers have put right. They correct the inputs only: the order must still be the requester's, and the policy
 * and the amounts are worked out afresh. A new message from the customer clears them.
 */
export const corrections = z.object({
  wants: z.enum(WANTS).optional(),
  /** In turn, each puts an order in the place of the quoted number `instead`, or else of every number. */
  orders: z.array(z.object({ number: z.string(), instead: z.string().optional() })).optional(),
  /** In turn, each puts `lines` in the place of the lines `instead`. */
  lines: z
    .array(z.object({ orderId: z.string(), instead: z.array(z.string()), lines: z.array(lineQuantity) }))
    .optional(),
  dropped: z
    .array(
      z.object({
        orderId: z.string(),
        type: action.shape.type,
        lineIds: z.array(z.string()).optional(),
        rule: z.string().optional(),
      }),
    )
    .optional(),
});
export type Corrections = z.output<typeof corrections>;

export function correctedReading(reading: Reading, { wants, orders = [] }: Corrections): Reading {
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
  const kept = further.filter((each) => each !== 'other' && !(replacesWishes && isAboutOrder(each)));
  const clauses = reading.clauses.map((clause) =>
    replacesWishes ? { ...withoutCues(clause), declines: [], hedged: false } : clause,
  );
  const intents = [...meaning.intents, ...kept];
  return { ...restated({ ...reading, clauses }, { ...meaning, intents }), aside: null, sure: true };
}

const isAboutOrder = (intent?: Intent) => intent === 'refund' || intent === 'logistics';

export const isDropped = (
  { dropped = [] }: Corrections,
  type: ActionType,
  orderId: string,
  lineIds: readonly string[],
) =>
  dropped.some(
    (each) =>
      each.orderId === orderId && each.type === type && (each.lineIds?.some((id) => lineIds.includes(id)) ?? true),
  );

export const isRuleDropped = ({ dropped = [] }: Corrections, rule: string, orderId: string) =>
  dropped.some((each) => each.orderId === orderId && each.rule === rule);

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
