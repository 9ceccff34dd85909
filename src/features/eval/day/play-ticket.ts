import type { Order } from '../../../connectors/shops/shop.js';
import type { OrderAction } from '../../../orders/order-action.js';
import type { JournalEntry } from '../../../platform/journal/journal-event.js';
import type { Conversation, CustomerMessage } from '../../../tickets/conversation.js';
import { ownWords } from '../../../tickets/mail/mail-text.js';
import type { Dossier } from '../../../workflow/review/dossier.js';
import { conversationOf } from '../../../workflow/trial.js';
import type { Trial } from '../../../workflow/trial.js';
import type { DayTicket, Outcome } from './day-files.js';
import type { DayShop } from './day-shop.js';

export interface Booking {
  readonly action: OrderAction;
  /** As it stood before. */
  readonly order: Order;
}

/** How a ticket's last turn ended, with the actions of all its turns. */
export interface Played {
  readonly outcome: Outcome;
  readonly handOff?: { readonly reason: string; readonly summary: string };
  readonly reply?: string;
  readonly booked: readonly Booking[];
  readonly events: readonly JournalEntry[];
}

/** Takes each turn through the workflow, as if each review were approved unread. A hand-off ends the ticket. */
export async function playTicket(ticket: DayTicket, trial: Trial, shop: DayShop): Promise<Played> {
  const requester = { email: shop.emailOf(ticket), name: ticket.name, verified: true, proven: true };
  const [booked, events, sent]: [Booking[], JournalEntry[], CustomerMessage[]] = [[], [], []];
  const thread: NonNullable<NonNullable<Conversation['earlier']>['thread']> = [];
  let earlier: Conversation['earlier'] = null;
  let last: Pick<Played, 'outcome' | 'handOff' | 'reply'> = { outcome: 'ignored' };

  for (const [turn, text] of ticket.turns.entries()) {
    const fresh = conversationOf({ text, subject: ticket.subject, requester });
    const message = { ...fresh.messages[0]!, id: String(turn), attachments: turn ? 0 : ticket.attachments.length };
    const result = await trial.runOn({ ...fresh, messages: [message], earlier: earlier && { ...earlier, thread } });
    const { review, handOff } = result;
    sent.push(message);
    events.push(...result.events);
    thread.push({ from: 'customer', text: ownWords(message.text) });
    const outcome = handOff ? 'person' : !review ? 'ignored' : review.asks ? 'asked' : 'resolved';
    last = { outcome, handOff: handOff ?? undefined, reply: review?.draft };
    if (review) {
      for (const action of review.actions) {
        booked.push({ action, order: review.orders.find(({ id }) => id === action.orderId)! });
        shop.book(action);
      }
      thread.push({ from: 'shop', text: review.draft });
      earlier = remembered(review, sent, earlier);
    }
    if (handOff) break;
  }
  return { ...last, booked, events };
}

/** What a ticket keeps of a reply that has gone out. */
function remembered(review: Dossier, sent: readonly CustomerMessage[], before: Conversation['earlier']) {
  const { language, orderNumbers, messageIds, asks, asked, actions } = review;
  return {
    language,
    orderNumbers,
    messages: sent.filter(({ id }) => asks && messageIds.includes(id)),
    timesAsked: asks ? (before?.timesAsked ?? 0) + 1 : 0,
    acted: actions.length > 0,
    asked,
  };
}
