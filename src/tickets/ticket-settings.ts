import { z } from 'zod';
import { majorAmounts } from '../orders/money.js';
import { duration } from '../platform/settings/duration.js';
import { autoSendSettings } from './auto-send-settings.js';

export const TICKET_SETTINGS = Symbol('ticket settings');
export const ticketSettings = z.strictObject({
  timeZone: z.string().refine(isTimeZone, 'expected an IANA time zone such as Europe/London'),
  signature: z.string().optional(),
  acknowledgement: z.strictObject({ en: z.string().min(1).optional(), zh: z.string().min(1).optional() }),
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
