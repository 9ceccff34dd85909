import { Inject, Injectable } from '@nestjs/common';
import { MODEL_SETTINGS } from '../../harness/model/model-settings.js';
import type { ModelSettings } from '../../harness/model/model-settings.js';
import { digest } from '../../platform/json.js';
import { VERSION } from '../../platform/package-root.js';
import type { Conversation } from '../../tickets/conversation.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import type { Evidence, ReplyKind } from '../../workflow/review/evidence.js';
import { needsPerson } from '../../workflow/review/needs-person.js';
import { topicFinder } from '../../workflow/review/never-topics.js';

/** Sorts drafts into the kinds that can earn auto-send. */
@Injectable()
export class ReplyKinds {
  private readonly topicOf;
  private readonly models: string;

  constructor(@Inject(TICKET_SETTINGS) settings: TicketSettings, @Inject(MODEL_SETTINGS) models: ModelSettings) {
    this.topicOf = topicFinder(settings.autoSend.never);
    const used = [models.triage, models.draft, models.embedding];
    const named = used.map((each) => each && [each.provider, each.baseUrl, each.model, each.extraBody]);
    // With no tries, the templates write in the model's place.
    this.models = digest([named, settings.modelDrafts > 0]);
  }

  /** All that decides and words a reply. What one system has proved says nothing of another. */
  systemOf(releaseId: string): string {
    return digest([VERSION, this.models, releaseId]);
  }

  /** Nothing, for a draft that must always have a person. Its review then counts for no kind either. */
  of(conversation: Conversation, evidence: Evidence, releaseId: string): ReplyKind | undefined {
    if (needsPerson(conversation, evidence, this.topicOf)) return undefined;
    return {
      system: this.systemOf(releaseId),
      name: evidence.rules.toSorted().join(' + '),
      language: evidence.language,
      content: digest(
        evidence.facts
          .filter(({ name }) => name === 'article')
          .map(({ value }) => value)
          .toSorted(),
      ),
    };
  }
}
