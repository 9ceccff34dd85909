import { kindOf } from '../../actions/kinds.js';
import { formatMoney } from '../../orders/money.js';
import type { Conversation } from '../../tickets/conversation.js';
import { URGENCIES } from '../../tickets/ticket.js';
import type { Ticket } from '../../tickets/ticket.js';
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
