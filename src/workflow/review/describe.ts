import { kindOf } from '../../actions/kinds.js';
import { formatMoney } from '../../orders/money.js';
import { URGENCIES } from '../../tickets/ticket.js';
import type { Ticket } from '../../tickets/ticket.js';
import type { Plan } from '../resolve/plan.js';
import type { Reading } from '../understand/reading.js';

/** Puts on a ticket what its run has found out, as far as that has come. */
export function describe(
  ticket: Ticket,
  { reading, orderNumbers = [], plan }: { reading?: Reading; orderNumbers?: string[]; plan?: Plan },
): void {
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
  glance.gaps = [...new Set([...(glance.gaps ?? []), ...plan.gaps])];
  glance.personal = [...new Set([...(glance.personal ?? []), ...plan.personal])];
}
