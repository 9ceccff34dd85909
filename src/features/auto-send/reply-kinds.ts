import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Release } from '../../graph/node.js';
import type { Approval } from '../../harness/approvals/approval.js';
import { MODEL_SETTINGS } from '../../harness/model/model-settings.js';
import type { ModelSettings } from '../../harness/model/model-settings.js';
import { KnowledgeBase } from '../../knowledge/knowledge-base.js';
import { digest } from '../../platform/json.js';
import { oncePer } from '../../platform/once-per.js';
import type { Conversation } from '../../tickets/conversation.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import type { Dossier } from '../../workflow/review/dossier.js';
import { needsPerson } from '../../workflow/review/needs-person.js';
import { topicFinder } from '../../workflow/review/never-topics.js';
import { contentOf } from './quoted.js';
import { partsOf } from './release-parts.js';

/** Replies that earn auto-send together. `system` is a hash of what made them, and `content` says what they quote. */
const replyKind = z.object({ system: z.string(), name: z.string(), language: z.string(), content: z.string() });
export type ReplyKind = z.output<typeof replyKind>;

const sorted = z.object({ kind: replyKind.optional() });
/** Nothing, where the reply must always have a person. */
export const replyKindOf = (review: Approval): ReplyKind | undefined => sorted.parse(review.evidence).kind;

const AND = ' + ';
/** A kind is a key of two indexes, whose entries hold 2,700 bytes. */
const LONGEST_KIND = 2000;

/** Sorts drafts into the kinds that can earn auto-send. */
@Injectable()
export class ReplyKinds {
  private readonly topicOf;
  private readonly models: string;
  private readonly withModels: boolean;
  private readonly systems = oncePer((_: Release) => new Map<string, string>());

  constructor(
    private readonly knowledge: KnowledgeBase,
    @Inject(TICKET_SETTINGS) settings: TicketSettings,
    @Inject(MODEL_SETTINGS) models: ModelSettings,
  ) {
    this.topicOf = topicFinder(settings.autoSend.never);
    const used = [models.triage, models.draft, models.embedding];
    const named = used.map((tier) => tier && [tier.provider, tier.baseUrl, tier.model, tier.extraBody]);
    // With no tries, the templates write in the model's place.
    this.models = digest([named, settings.modelDrafts > 0]);
    this.withModels = Boolean(models.triage ?? models.draft);
  }

  /** All that decides and words a kind of reply. What one system has proved says nothing of another. */
  systemOf(release: Release, name: string, language: string): string {
    const [known, key] = [this.systems(release), `${language} ${name}`];
    if (!known.has(key))
      known.set(key, digest([this.models, partsOf(release, name.split(AND), language, this.withModels)]));
    return known.get(key)!;
  }

  /** Nothing, for a draft that must always have a person. Its review then counts for no kind either. */
  of(conversation: Conversation, dossier: Dossier, release: Release): ReplyKind | undefined {
    if (needsPerson(conversation, dossier, this.topicOf)) return undefined;
    const [name, { language }] = [dossier.rules.toSorted().join(AND), dossier];
    const content = contentOf(dossier, this.knowledge);
    if (Buffer.byteLength(name + JSON.stringify(content)) > LONGEST_KIND) return undefined;
    return { system: this.systemOf(release, name, language), name, language, content };
  }
}
