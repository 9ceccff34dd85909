import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Approval } from '../../harness/approvals/approval.js';
import { MODEL_SETTINGS } from '../../harness/model/model-settings.js';
import type { ModelSettings } from '../../harness/model/model-settings.js';
import { digest } from '../../platform/json.js';
import { VERSION } from '../../platform/package-root.js';
import type { Conversation } from '../../tickets/conversation.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import type { Dossier } from '../../workflow/review/dossier.js';
import { needsPerson } from '../../workflow/review/needs-person.js';
import { topicFinder } from '../../workflow/review/never-topics.js';

/** Replies that earn auto-send together. `system` and `content` are hashes of what made them, and of their articles. */
const replyKind = z.object({ system: z.string(), name: z.string(), language: z.string(), content: z.string() });
export type ReplyKind = z.output<typeof replyKind>;

const sorted = z.object({ kind: replyKind.optional() });
/** Nothing, where the reply must always have a person. */
export const replyKindOf = (review: Approval): ReplyKind | undefined => sorted.parse(review.evidence).kind;

/** Sorts drafts into the kinds that can earn auto-send. */
@Injectable()
export class ReplyKinds {
  private readonly topicOf;
  private readonly models: string;

  constructor(@Inject(TICKET_SETTINGS) settings: TicketSettings, @Inject(MODEL_SETTINGS) models: ModelSettings) {
    this.topicOf = topicFinder(settings.autoSend.never);
    const used = [models.triage, models.draft, models.embedding];
    const named = used.map((tier) => tier && [tier.provider, tier.baseUrl, tier.model, tier.extraBody]);
    // With no tries, the templates write in the model's place.
    this.models = digest([named, settings.modelDrafts > 0]);
  }

  /** All that decides and words a reply. What one system has proved says nothing of another. */
  systemOf(releaseId: string): string {
    return digest([VERSION, this.models, releaseId]);
  }

  /** Nothing, for a draft that must always have a person. Its review then counts for no kind either. */
  of(conversation: Conversation, dossier: Dossier, releaseId: string): ReplyKind | undefined {
    if (needsPerson(conversation, dossier, this.topicOf)) return undefined;
    return {
      system: this.systemOf(releaseId),
      name: dossier.rules.toSorted().join(' + '),
      language: dossier.language,
      content: digest(
        dossier.facts
          .filter(({ name }) => name === 'article')
          .map(({ value }) => value)
          .toSorted(),
      ),
    };
  }
}
