import { z } from 'zod';
import { ACTION_KINDS } from '../../actions/kinds.js';
import { address } from '../../connectors/shops/shop.js';
import { CONDITIONS } from '../../tickets/request.js';
import { problem } from '../../tickets/wishes.js';
import { TOPICS } from './reading.js';

const OTHER_WISHES = {
  where: 'where an order is, when it ships or arrives, whether it went through, its tracking number, or to hurry it',
  not_received: 'the record shows it as delivered but they do not have it, or they call it lost',
  refund_status: 'news of a refund, a return or a cancellation that was asked for before',
  unsure: 'they name an order, but not what they want',
};

/** By name, what each wish means. */
export const WISHES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(ACTION_KINDS.flatMap(({ wish }) => (wish ? [[wish.name, wish.means]] : []))),
  ...OTHER_WISHES,
};

const quote = z.string();
const list = <Item extends z.ZodType>(item: Item, most: number) => z.array(item).max(most).nullish();

const plainRequest = z.object({
  wish: z.enum(Object.keys(WISHES)),
  quote,
  order: z.string().nullish(),
  scope: z.enum(['whole', 'lines', 'unsaid']),
  lines: list(z.object({ line: z.int(), quantity: z.int().nullish(), to: z.string().nullish(), quote }), 100),
  problem: problem.nullish(),
  credit: z.boolean().nullish(),
  address: z
    .object(Object.fromEntries([...address.keyof().options, 'houseNumber'].map((part) => [part, z.string().nullish()])))
    .nullish(),
  mayMean: list(z.string(), 20),
});
export type ModelRequest = z.output<typeof plainRequest>;

/** What a model says that a ticket means. None of it is believed until it is verified. */
export const modelReading = z.object({
  language: z.string(),
  english: z.string().nullish(),
  escalate: z.object({ kind: z.enum(['safety', 'legal_threat', 'chargeback', 'asked_for_person']), quote }).nullish(),
  aside: z.enum(['thanks', 'spam', 'greeting', 'withdrawal']).nullish(),
  requests: list(plainRequest.extend({ onlyIf: z.enum(CONDITIONS).nullish(), otherwise: plainRequest.nullish() }), 20),
  keeps: list(z.object({ order: z.string(), line: z.int(), quote }), 100),
  questions: list(
    z.object({
      text: z.string(),
      quote,
      passages: list(z.string(), 4),
      products: list(z.string(), 6),
      orders: list(z.string(), 10),
    }),
    8,
  ),
  passOn: list(z.object({ topic: z.enum(TOPICS), quote }), 8),
  complaint: z.string().nullish(),
  unread: list(quote, 8),
});
export type ModelReading = z.output<typeof modelReading>;
