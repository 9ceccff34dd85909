import { z } from 'zod';
import type { Sql } from '../platform/database/database.js';
import { addMessage } from './messages.js';

/** The reason of a ticket whose draft was only set aside. */
export const SHADOW = 'shadow';

export const shadowDetails = z.object({
  actions: z.array(z.string()).describe('What would have been proposed.'),
  handoff: z.string().nullable().describe('The reason, if it would have been handed off.'),
});

/** Keeps what would have been sent and done, among the ticket's messages. */
export async function setAside(
  sql: Sql,
  ticketId: string,
  text: string,
  more: z.output<typeof shadowDetails>,
): Promise<void> {
  await addMessage(sql, { ticketId, kind: SHADOW, text, details: more });
}
