import { TICKET_STATUSES } from './ticket.js';
import type { Ticket, TicketStatus } from './ticket.js';

const ANY = TICKET_STATUSES;

/** Each way in which a ticket's status changes. */
const TRANSITIONS = {
  /** A run begins, or a thread is being fetched. */
  started: { from: ANY, to: 'working' },
  queued: { from: ['working'], to: 'awaiting_review' },
  /** A review that waits to send itself is decided outside the queue. */
  decided: { from: ['awaiting_review', 'working'], to: 'working' },
  taskOpened: { from: ['working'], to: 'handed_off' },
  taskAnswered: { from: ['handed_off', 'working'], to: 'working' },
  handedOff: { from: ANY, to: 'handed_off' },
  answered: { from: ANY, to: 'replied' },
  ignored: { from: ANY, to: 'ignored' },
} as const satisfies Record<string, { from: readonly TicketStatus[]; to: TicketStatus }>;

/** Takes a locked ticket to its next status. The reason and the summary of the last one go. */
export function move(
  ticket: Ticket,
  event: keyof typeof TRANSITIONS,
  { reason = null, summary = null }: Partial<Pick<Ticket, 'reason' | 'summary'>> = {},
): void {
  const { from, to } = TRANSITIONS[event];
  if (!from.some((status) => status === ticket.status)) throw new Error(`${event} cannot follow ${ticket.status}`);
  Object.assign(ticket, { status: to, reason, summary });
}
