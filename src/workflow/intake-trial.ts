import { Inject, Injectable } from '@nestjs/common';
import { done, nodeKind } from '../graph/node.js';
import { Rehearsals } from '../graph/rehearsals.js';
import { Workflows } from '../graph/workflows.js';
import { scopeOf } from '../orders/requester.js';
import { newTraceId } from '../platform/call-context.js';
import type { JournalEntry } from '../platform/journal/journal-event.js';
import { conversation } from '../tickets/conversation.js';
import { TICKET_SETTINGS } from '../tickets/ticket-settings.js';
import type { TicketSettings } from '../tickets/ticket-settings.js';
import type { Intent } from '../tickets/wishes.js';
import { checkRelease } from './check-release.js';
import { conversationOf } from './trial.js';
import type { TrialMessage } from './trial.js';
import { ModelReader } from './understand/model/model-reader.js';
import { reading } from './understand/reading.js';
import { readNode } from './understand/rules/read-node.js';

const INTAKE = 'intake';

/** The intents are settled before any order is looked up, so the trial needs no shop. */
const idle = (name: string) => nodeKind({ name, reads: {}, writes: {}, retryable: true, run: () => done({}) });

/** Takes a message through the real intake graph alone. It is for a process that does not have the whole workflow. */
@Injectable()
export class IntakeTrial {
  constructor(
    private readonly rehearsals: Rehearsals,
    workflows: Workflows,
    model: ModelReader,
    @Inject(TICKET_SETTINGS) settings: TicketSettings,
  ) {
    workflows.addKinds(readNode(settings, model.isAvailable), model.kind, idle('correct'), idle('find-orders'));
    workflows.define({ name: INTAKE, input: { conversation }, check: checkRelease });
  }

  async run(message: TrialMessage): Promise<{ mainIntent: Intent; events: readonly JournalEntry[] }> {
    const { state, events } = await this.rehearsals.dryRun({
      workflow: INTAKE,
      subject: '',
      scope: scopeOf(newTraceId(), message.requester),
      input: { conversation: conversationOf(message) },
    });
    return { mainIntent: reading.optional().parse(state.reading)?.intents[0] ?? 'other', events };
  }
}
