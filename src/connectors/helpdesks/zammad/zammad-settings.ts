import { z } from 'zod';
import { duration } from '../../../platform/settings/duration.js';
import { headerSecret } from '../../http.js';
import { wireId } from '../../wire.js';
import { apiHelpdeskSettings, filter, passes, startsInTime } from '../api-helpdesk.js';

export const zammadSettings = apiHelpdeskSettings.extend({
  kind: z.literal('zammad'),
  token: headerSecret,
  groups: filter,
  /** Names or ids. One that is left out is the oldest active state of the usual type. */
  states: z.strictObject({ open: wireId, pending: wireId, solved: wireId }).partial().default({}),
  /** Has no effect. It is accepted so that older settings files start. */
  senderFromReplyTo: z.boolean().optional(),
  /** Zammad's pending states must have an end. */
  pendingFor: duration.refine((length) => length >= 60_000, 'must be at least 1m').prefault('7d'),
});
export type ZammadSettings = z.output<typeof zammadSettings>;

/** Whether a ticket passes the filters. Without its tags, that may be unknown. */
export function isWanted(
  settings: ZammadSettings,
  ticket: { readonly created_at: Date; readonly group_id: string; readonly group?: string },
  tags?: readonly string[],
): boolean | undefined {
  if (!startsInTime(settings, ticket.created_at)) return false;
  if (!passes(settings.groups, [ticket.group_id, ticket.group])) return false;
  return settings.labels && !tags ? undefined : passes(settings.labels, tags ?? []);
}
