import { Injectable } from '@nestjs/common';
import type { Requester } from '../connectors/helpdesks/helpdesk.js';
import { Rehearsals } from '../graph/rehearsals.js';
import { newTraceId } from '../platform/call-context.js';
import type { JournalEntry } from '../platform/journal/journal-event.js';
import { storable } from '../platform/text.js';
import { scopeOf, WORKFLOW, type Conversation } from './conversation.js';
import type { HandOff, Intent } from './intake/reading.js';
import type { Evidence } from './review/evidence.js';
import { evidenceFor, type Proposal } from './review/review-node.js';

export interface TrialResult {
  readonly language: string;
  readonly intents: readonly Intent[];
  readonly orderNumbers: readonly string[];
  /** What a reviewer would be shown. */
  readonly review: Evidence | null;
  readonly handOff: HandOff | null;
  readonly events: readonly JournalEntry[];
}

export interface TrialMessage {
  readonly text: string;
  readonly subject?: string;
  readonly requester: Requester;
}

/** A new ticket that has only this message. */
export function conversationOf(message: TrialMessage): Conversation {
  return {
    helpdesk: '',
    externalId: '',
    subject: message.subject ?? '',
    requester: message.requester,
    messages: [{ id: '0', externalId: '', text: storable(message.text), cut: false, attachments: 0, orderNumbers: [] }],
    overflowing: false,
    earlier: null,
    untold: [],
    instruction: null,
    corrections: {},
    notices: [],
    repliesInLastHour: { ticket: 0, sender: 0 },
  };
}

/** Takes one message through the real workflow, in dry mode, as far as the review. */
@Injectable()
export class Trial {
  constructor(private readonly rehearsals: Rehearsals) {}

  async run(message: TrialMessage): Promise<TrialResult> {
    const conversation = conversationOf(message);
    const scope = scopeOf(newTraceId(), message.requester);
    const { status, state, events } = await this.rehearsals.dryRun({
      workflow: WORKFLOW,
      subject: '',
      scope,
      input: { conversation },
    });
    // Each field was validated when its node wrote it.
    const fields = state as Partial<Proposal> & { handOff?: HandOff };
    const review = status === 'paused' ? evidenceFor(fields as Proposal) : null;
    return {
      language: fields.reading?.language ?? 'und',
      intents: fields.reading?.intents ?? [],
      orderNumbers: fields.orderNumbers ?? [],
      review,
      handOff: review?.handOff ?? fields.handOff ?? null,
      events,
    };
  }
}
