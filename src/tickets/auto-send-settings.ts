import { z } from 'zod';
import { duration } from '../platform/settings/duration.js';

/** The rule under which an earned reply needs no person. It stands as the approver. */
export const AUTO_SEND = 'rule:auto-send';

export const autoSendSettings = z.strictObject({
  wait: duration,
  reviewShare: z.number().min(0.02).max(1),
  /** The names of the API tokens through which people review. Any other may be a script that approves everything. */
  trustedTokens: z.array(z.string().min(1)),
  /** By topic, the words that keep a ticket with people. */
  never: z.record(z.string(), z.array(z.string().trim().min(1))),
});
export type AutoSendSettings = z.output<typeof autoSendSettings>;

export const ERROR_RATES = { minimum: 0.001, maximum: 0.2 };
