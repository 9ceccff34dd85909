import type { Order } from '../../src/connectors/shops/shop.js';
import type { Conversation, CustomerMessage } from '../../src/tickets/conversation.js';
import type { Request } from '../../src/tickets/request.js';
import { asksForMoney } from '../../src/tickets/wishes.js';
import type { Reading } from '../../src/workflow/understand/reading.js';
import { lookUp } from '../../src/workflow/understand/rules/lookups.js';
import type { Find } from '../../src/workflow/understand/rules/lookups.js';
import { readConversation } from '../../src/workflow/understand/rules/read-conversation.js';
import { requestsOf } from '../../src/workflow/understand/rules/requests.js';

/** A line is its name, or its name and quantity as in `Mug*3`. The parcel's number is `ZX` and the order's digits, twice. */
export function orderOf(number: string, status: Order['status'], ...lines: string[]): Order {
  return {
    id: number,
    number,
    status,
    currency: 'USD',
    placedAt: '2026-12-01T00:00:00Z',
    paid: 1000 * lines.length,
    refunded: 0,
    actions: [],
    lines: lines.map((line, index) => {
      const [name = '', quantity = 1] = line.split('*');
      return { id: `L${index + 1}`, name, quantity: Number(quantity), paid: 1000, refundedQuantity: 0 };
    }),
  };
}

export interface Setting {
  readonly orders?: readonly Order[];
  readonly subject?: string;
  /** The request about which our last reply asked a question. An empty list is a ticket that was answered in full. */
  readonly asked?: readonly string[];
  readonly earlierLanguage?: string;
  readonly earlierOrders?: readonly string[];
  readonly attachments?: number;
}

/** One message, or several that have had no answer yet. */
export type Said = string | readonly string[];

export function conversationOf(said: Said, setting: Setting = {}): Conversation {
  const { subject = '', asked, earlierLanguage = 'en', earlierOrders = [], attachments = 0 } = setting;
  const messageOf = (text: string, index: number): CustomerMessage => {
    return { id: `${index}`, externalId: `${index}`, text, cut: false, attachments, orderNumbers: [] };
  };
  const earlier = { language: earlierLanguage, orderNumbers: [...earlierOrders], timesAsked: 1 };
  return {
    helpdesk: 'main',
    externalId: 'T-1',
    subject,
    requester: { verified: true, name: 'Noor Haddad' },
    messages: [said].flat().map(messageOf),
    overflowing: false,
    earlier: asked ? { ...earlier, messages: asked.map(messageOf) } : null,
    untold: [],
    instruction: null,
    corrections: {},
    notices: [],
    repliesInLastHour: { ticket: 0, sender: 0 },
  };
}

export const read = (said: Said, setting?: Setting): Reading => readConversation(conversationOf(said, setting));

async function requestsIn(said: Said, setting: Setting): Promise<Request[]> {
  const { orders = [] } = setting;
  const conversation = conversationOf(said, setting);
  const reading = readConversation(conversation);
  const find: Find = ({ number, trackingNumber }) =>
    Promise.resolve(
      orders.filter(
        (each) => each.number === number || `ZX${each.number.replace(/\D/g, '').repeat(2)}` === trackingNumber,
      ),
    );
  const { refund, logistics } = requestsOf(reading.clauses, await lookUp({ conversation, reading }, orders, find));
  return [...refund, ...logistics];
}

function describe({ order, unknownNumber, wishes, problem, items }: Request, orders: readonly Order[]): string {
  const subject = order?.number ?? `?${unknownNumber ?? ''}`;
  const head = [subject, wishes.toSorted().join('+'), problem === 'none' ? '' : problem].filter(Boolean).join(' ');
  const lines = orders.find(({ id }) => id === order?.id)?.lines;
  if (!lines || items === 'whole_order') return head;
  if (items === 'unclear') return `${head}: unclear`;
  if (items.length === lines.length && items.every(({ quantity }) => quantity === 'all')) return `${head}: all`;
  const names = items.map(({ lineId, quantity }) => {
    const { name } = lines.find(({ id }) => id === lineId)!;
    return quantity === 'all' ? name : `${name}*${quantity}`;
  });
  return `${head}: ${names.join(', ')}`;
}

/** The requests in one line, such as `A-1001 refund damaged: Mug*2 | A-1002 where`. An uncertain order is `?`. */
export async function understood(said: Said, setting: Setting): Promise<string> {
  return (await requestsIn(said, setting)).map((each) => describe(each, setting.orders ?? [])).join(' | ');
}

/** Those of the requests on which the default policy could propose to pay money back. */
export async function actionable(said: Said, setting: Setting): Promise<string[]> {
  const acts = ({ order, items, wishes }: Request) =>
    order !== null &&
    items !== 'unclear' &&
    wishes.some(asksForMoney) &&
    wishes.every((wish) => asksForMoney(wish) || wish === 'where' || wish === 'not_received');
  return (await requestsIn(said, setting)).filter(acts).map((each) => describe(each, setting.orders ?? []));
}
