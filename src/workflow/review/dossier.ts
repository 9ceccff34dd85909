import { z } from 'zod';
import type { Approval } from '../../harness/approvals/approval.js';
import { fact } from '../../tickets/statement.js';
import { degradedFact } from '../resolve/degraded-facts.js';
import { plan } from '../resolve/plan.js';

/** What a review holds beside its calls: what the reviewer sees, and what the approval is bound to. */
const dossier = plan
  .omit({ statements: true, role: true, sources: true, parts: true, personal: true, gaps: true })
  .extend({
    draft: z.string(),
    draftedBy: z.enum(['model', 'template', 'person']),
    quality: z.object({ score: z.number(), findings: z.array(z.string()) }),
    /** What is known only from a fallback. */
    degraded: z.array(degradedFact).default([]),
    facts: z.array(fact),
    language: z.string(),
    /** In English, for a language with no templates. `draft` ends with each statement beside its translation. */
    translation: z.object({ thread: z.string(), draft: z.string() }).optional(),
    orderNumbers: z.array(z.string()),
    /** The messages that the reply answers. */
    messageIds: z.array(z.string()),
  });
export type Dossier = z.output<typeof dossier>;

export const dossierOf = (approval: Approval): Dossier => dossier.parse(approval.evidence);

/** What a paused run is resumed with. */
export const decision = z.object({
  reviewId: z.string(),
  status: z.enum(['approved', 'rejected']),
  by: z.string(),
  reason: z.string().optional(),
});
