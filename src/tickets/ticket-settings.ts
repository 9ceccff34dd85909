import { z } from 'zod';
import { majorAmounts } from '../orders/money.js';
import { duration } from '../platform/settings/duration.js';

export const TICKET_SETTINGS = Symbol('ticket settings');
const autoSendSettings = z.strictObject({
  wait: duration,
  reviewShare: z.number().min(0.02).max(1),
  /** The names of the API tokens through which people review. Any other may be a script that approves everything. */
  trustedTokens: z.array(z.string().min(1)),
  /** By topic, the words that keep a ticket with people. */
  never: z.record(z.string(), z.array(z.string().trim().min(1))),
});

export const ticketSettings = z.strictObject({
  timeZone: z.string().refine(isTimeZone, 'expected an IANA time zone such as Europe/London'),
  signature: z.string().optional(),
  acknowledgement: z.record(z.string().regex(/^[a-z]{2,3}$/, 'expected a language such as en'), z.string().min(1)),
  /** The workflow's loop-back allows three, and then the template. */
  modelDrafts: z.int().min(0).max(3),
  retryActionsFor: duration,
  retryRepliesFor: duration,
  reviewOverdueAfter: duration,
  repliesPerHour: z.strictObject({ ticket: z.int().positive(), sender: z.int().positive() }),
  dailyRefundCap: majorAmounts,
  maxBacklog: z.int().positive(),
  shadow: z.boolean(),
  autoSend: autoSendSettings,
  /** With none, or 0, tickets are kept for good. "6m" may have been meant as months, and erasure cannot be undone. */
  retention: z
    .union([z.number(), z.string()])
    .refine((typed) => !String(typed).endsWith('m'), 'm means minutes, so write the period in days, such as 180d')
    .pipe(duration)
    .optional(),
});
export type TicketSettings = z.output<typeof ticketSettings>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
