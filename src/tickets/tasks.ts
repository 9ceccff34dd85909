import type { Ticket } from './ticket.js';

/** The reason of a ticket whose approved action the shop's connector cannot perform, so that a person must. */
export const MANUAL_TASK = 'manual_task';

/** Such a ticket is handed off, but keeps its run, which sends the reply when the task is confirmed. */
export const awaitsTask = ({ status, reason }: Ticket): boolean => status === 'handed_off' && reason === MANUAL_TASK;
