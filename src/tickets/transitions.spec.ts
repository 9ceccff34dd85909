import { expect, it } from 'vitest';
import type { Ticket, TicketStatus } from './ticket.js';
import { move } from './transitions.js';

const ticketIn = (status: TicketStatus) => ({ status, reason: 'old', summary: 'old' }) as Ticket;

it.each([
  ['replied', 'started', 'working'],
  ['working', 'queued', 'awaiting_review'],
  ['awaiting_review', 'decided', 'working'],
  ['handed_off', 'answered', 'replied'],
] as const)('takes a ticket that is %s, when %s, to %s with no stale reason', (from, event, status) => {
  const ticket = ticketIn(from);
  move(ticket, event);
  expect(ticket).toEqual({ status, reason: null, summary: null });
});

it.each([
  ['handed_off', 'queued'],
  ['replied', 'decided'],
  ['awaiting_review', 'taskOpened'],
] as const)('refuses to have a ticket that is %s %s', (from, event) => {
  expect(() => move(ticketIn(from), event)).toThrow(`${event} cannot follow ${from}`);
});
