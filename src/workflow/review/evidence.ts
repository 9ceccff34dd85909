import { z } from 'zod';
import type { Approval } from '../../harness/approvals/approval.js';
import { fact } from '../../tickets/statement.js';
import { degradedFact } from '../resolve/degraded-facts.js';
import { plan } from '../resolve/plan.js';

/** Replies that earn auto-send together. `system` and `content` are hashes of what made them, and of their articles. */
const replyKind = z.object({ system: z.string(), name: z.string(), language: z.string(), content: z.string() });
export type ReplyKind = z.output<typeof replyKind>;

/** What a review holds beside its calls: what the reviewer sees, and what the approval is bound to. */
const evidence = plan.omit({ statements: true, role: true, personal: true, gaps: true }).extend({
  draft: z.string(),
  draftedBy: z.enum(['model', 'template']),
  quality: z.object({ score: z.number(), findings: z.array(z.string()) }),
  /** What is known only from a fallback. */
  degraded: z.array(degradedFact).default([]),
  facts: z.array(fact),
  language: z.string(),
  orderNumbers: z.array(z.string()),
  /** The messages that the reply answers. */
  messageIds: z.array(z.string()),
  /** Left out where the reply must always have a person. */
  kind: replyKind.optional(),
});
export type Evidence = z.output<typeof evidence>;

export const evidenceOf = (approval: Approval): Evidence => evidence.parse(approval.evidence);

/** What a paused run is resumed with. */
export const decision = z.object({
  reviewId: z.string(),
  status: z.enum(['approved', 'rejected']),
  by: z.string(),
  reason: z.string().optional(),
});
