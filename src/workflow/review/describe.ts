import { kindOf } from '../../actions/kinds.js';
import { formatMoney } from '../../orders/money.js';
import type { Conversation } from '../../tickets/conversation.js';
import { MEANINGS } from '../../tickets/corrections.js';
import { URGENCIES } from '../../tickets/ticket.js';
import type { Glance, Ticket } from '../../tickets/ticket.js';
import { isRefundWish } from '../../tickets/wishes.js';
import type { Plan } from '../resolve/plan.js';
import type { Reading } from '../understand/reading.js';

interface Found {
  readonly conversation: Conversation;
  readonly reading?: Reading;
  readonly orderNumbers?: string[];
  readonly plan?: Plan;
}

/** Puts on a ticket what its run has found out, as far as that has come. */
export function describe(ticket: Ticket, { conversation, reading, orderNumbers = [], plan }: Found): void {
  if (reading) ticket.glance.opening = openingOf(ticket, reading, conversation);
  if (reading) Object.assign(ticket, { language: reading.language, intents: reading.intents, orderNumbers });
  if (!plan) return;
  const { glance } = ticket;
  glance.actions = plan.actions.map(({ type, amount, currency }) => ({
    type,
    amount: amount && currency ? formatMoney(amount, currency) : undefined,
  }));
  glance.urgency = plan.racing
    ? 'racing'
    : URGENCIES.find((urgency) => plan.actions.some(({ type }) => kindOf(type)?.urgency === urgency));
  glance.role = plan.role;
  glance.handoff = plan.handOff?.reason;
  const askedAt = conversation.messages.at(-1)?.writtenAt ?? new Date().toISOString();
  for (const gap of plan.gaps) {
    if (!glance.gaps?.includes(gap)) glance.gapsAskedAt = { ...glance.gapsAskedAt, [gap]: askedAt };
  }
  glance.gaps = [...new Set([...(glance.gaps ?? []), ...plan.gaps])];
  glance.personal = [...new Set([...(glance.personal ?? []), ...plan.personal])];
}

/** The first request stands, unless it asked for nothing, or a reviewer corrects it before any reply. */
function openingOf(
  { glance, intents, memory }: Ticket,
  reading: Reading,
  { corrections }: Conversation,
): Glance['opening'] {
  const before = glance.opening ?? (intents[0] && { intent: intents[0], request: intents[0] });
  const corrected = corrections.wants && !memory.earlier ? MEANINGS[corrections.wants] : undefined;
  if (before && before.intent !== 'other' && !corrected) return before;
  const [intent = 'other'] = reading.intents;
  const wishes = corrected?.wishes ?? (reading.requests ?? reading.clauses).flatMap((part) => part.wishes);
  return { intent, request: wishes.find((wish) => intent === (isRefundWish(wish) ? 'refund' : 'logistics')) ?? intent };
}
