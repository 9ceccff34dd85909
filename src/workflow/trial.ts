import { Injectable } from '@nestjs/common';
import type { Requester } from '../connectors/helpdesks/helpdesk.js';
import type { Release } from '../graph/node.js';
import { Rehearsals } from '../graph/rehearsals.js';
import { scopeOf } from '../orders/requester.js';
import { newTraceId } from '../platform/call-context.js';
import type { JournalEntry } from '../platform/journal/journal-event.js';
import { clip, storable } from '../platform/text.js';
import { WORKFLOW } from '../tickets/conversation.js';
import type { Conversation } from '../tickets/conversation.js';
import type { HandOff } from '../tickets/hand-off.js';
import { LONGEST_TEXT, MOST_MESSAGES } from '../tickets/snapshot.js';
import type { Intent } from '../tickets/wishes.js';
import type { Dossier } from './review/dossier.js';
import { dossierFor } from './review/review-node.js';
import type { Proposal } from './review/review-node.js';

export interface TrialResult {
  readonly language: string;
  readonly intents: readonly Intent[];
  readonly orderNumbers: readonly string[];
  /** What a reviewer would be shown. */
  readonly review: Dossier | null;
  readonly handOff: HandOff | null;
  /** Questions that no article answers. */
  readonly gaps: readonly string[];
  readonly events: readonly JournalEntry[];
}

export interface TrialMessage {
  readonly text: string;
  /** What the customer added before anyone answered. */
  readonly more?: readonly string[];
  readonly subject?: string;
  /** Those that the helpdesk has on the ticket. */
  readonly orderNumbers?: readonly string[];
  readonly requester: Requester;
}

/** A new ticket that has only this message. */
export function conversationOf(message: TrialMessage): Conversation {
  const texts = [message.text, ...(message.more ?? [])];
  return {
    helpdesk: '',
    externalId: '',
    subject: message.subject ?? '',
    requester: message.requester,
    messages: texts.slice(-MOST_MESSAGES).map((text, index) => ({
      id: String(index),
      externalId: '',
      text: storable(clip(text, LONGEST_TEXT)),
      cut: text.length > LONGEST_TEXT,
      attachments: 0,
      orderNumbers: [...(message.orderNumbers ?? [])],
    })),
    overflowing: texts.length > MOST_MESSAGES,
    earlier: null,
    untold: [],
    instruction: null,
    corrections: {},
    notices: [],
    repliesInLastHour: { ticket: 0, sender: 0 },
  };
}

/** For a caller that follows a trial's calls, or may call it off. */
interface Watch {
  readonly traceId?: string;
  readonly signal?: AbortSignal;
  /** In the place of this process's own files. */
  readonly release?: Release;
}

/** Takes one message through the real workflow, in dry mode, as far as the review. */
@Injectable()
export class Trial {
  constructor(private readonly rehearsals: Rehearsals) {}

  /** Rejects once `signal` is aborted. */
  run(message: TrialMessage, watch: Watch = {}): Promise<TrialResult> {
    return this.runOn(conversationOf(message), watch);
  }

  /** For a ticket that has had replies. */
  async runOn(conversation: Conversation, watch: Watch = {}): Promise<TrialResult> {
    const scope = scopeOf(watch.traceId ?? newTraceId(), conversation.requester);
    const request = { workflow: WORKFLOW, subject: '', scope, input: { conversation } };
    const { status, state, events } = await this.rehearsals.dryRun(request, watch.signal, watch.release);
    // Each field was validated when its node wrote it.
    const fields = state as Partial<Proposal> & { handOff?: HandOff };
    const review = status === 'paused' ? dossierFor(fields as Proposal) : null;
    return {
      language: fields.reading?.language ?? 'und',
      intents: fields.reading?.intents ?? [],
      orderNumbers: fields.orderNumbers ?? [],
      review,
      handOff: review?.handOff ?? fields.handOff ?? null,
      gaps: fields.plan?.gaps ?? [],
      events,
    };
  }
}
