import { z } from 'zod';
import { wireId, wireTime } from '../../wire.js';

export const user = z.object({
  id: wireId,
  name: z.string().optional(),
  /** The primary address, which is where replies go. */
  email: z.string().optional(),
  role: z.string(),
  role_type: z.number().optional(),
  verified: z.boolean().optional(),
  ticket_restriction: z.string().optional(),
});
export type User = z.output<typeof user>;

export const isStaff = (who: User | undefined): boolean => who?.role === 'agent' || who?.role === 'admin';

export const group = z.object({ id: wireId, name: z.string() });
export type Group = z.output<typeof group>;

export const ticket = z.object({
  id: wireId,
  subject: z.string().optional(),
  status: z.string(),
  requester_id: wireId.optional(),
  /** Who entered the first comment, whomever it names as its author. */
  submitter_id: wireId.optional(),
  organization_id: wireId.optional(),
  assignee_id: wireId.optional(),
  group_id: wireId.optional(),
  /** An account has its CCs in one or both of these, as its "CCs and followers" setting is. */
  email_cc_ids: z.array(wireId).default([]),
  collaborator_ids: z.array(wireId).default([]),
  tags: z.array(z.string()).default([]),
  created_at: wireTime,
  updated_at: wireTime,
});
export type Ticket = z.output<typeof ticket>;

export const copiedOn = (shown: Ticket): string[] => [...shown.email_cc_ids, ...shown.collaborator_ids];

export const comment = z.object({
  id: wireId,
  author_id: wireId,
  public: z.boolean(),
  body: z.string().optional(),
  html_body: z.string().optional(),
  created_at: wireTime,
  attachments: z.array(z.object({ file_name: z.string().optional(), content_url: z.string().optional() })).default([]),
  via: z
    .object({
      channel: z.union([z.string(), z.number()]).optional(),
      source: z
        .object({ rel: z.string().optional(), from: z.object({ address: z.string().optional() }).optional() })
        .optional(),
    })
    .default({}),
  metadata: z.object({ flags: z.array(z.number()).default([]) }).prefault({}),
});
export type Comment = z.output<typeof comment>;

export const ticketField = z.object({
  title: z.string(),
  active: z.boolean(),
  /** To solve a ticket. */
  required: z.boolean(),
  /** False for Zendesk's own fields. */
  removable: z.boolean(),
});
export type TicketField = z.output<typeof ticketField>;
