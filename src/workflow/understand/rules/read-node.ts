import { z } from 'zod';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeKind } from '../../../graph/node.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { conversation } from '../../../tickets/conversation.js';
import type { TicketSettings } from '../../../tickets/ticket-settings.js';
import { reading, withCodeAnswered } from '../reading.js';
import { readConversation } from './read-conversation.js';

export const MAIL_LOOP = 'mail_loop';

/** Cleans the text and finds its language, intents and numbers, by rules. */
export function readNode({ repliesPerHour: cap }: TicketSettings, hasModel: boolean): NodeKind {
  return nodeKind({
    name: 'read',
    reads: { conversation },
    writes: { reading, hasModel: z.boolean() },
    retryable: true,
    run(input) {
      const read = withCodeAnswered(readConversation(input.conversation), input.conversation);
      const { ticket, sender } = input.conversation.repliesInLastHour;
      if (ticket < cap.ticket && sender < cap.sender) return done({ reading: read, hasModel });
      const summary = inEnglish('mail_loop', { count: Math.max(ticket, sender) });
      return done({ hasModel, reading: { ...read, sure: true, aside: null, handOff: { reason: MAIL_LOOP, summary } } });
    },
  });
}
