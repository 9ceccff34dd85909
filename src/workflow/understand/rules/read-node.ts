import { done, nodeKind } from '../../../graph/node.js';
import type { NodeKind } from '../../../graph/node.js';
import { conversation } from '../../../tickets/conversation.js';
import type { TicketSettings } from '../../../tickets/ticket-settings.js';
import { reading } from '../reading.js';
import { readConversation } from './read-conversation.js';

export const MAIL_LOOP = 'mail_loop';

/** Cleans the text and finds its language, intents and numbers, by rules. */
export function readNode({ repliesPerHour: cap }: TicketSettings): NodeKind {
  return nodeKind({
    name: 'read',
    reads: { conversation },
    writes: { reading },
    retryable: true,
    run(input) {
      const read = readConversation(input.conversation);
      const { ticket, sender } = input.conversation.repliesInLastHour;
      if (ticket < cap.ticket && sender < cap.sender) return done({ reading: read });
      const summary = `${Math.max(ticket, sender)} replies have gone to this sender within an hour. It may be a machine.`;
      return done({ reading: { ...read, sure: true, aside: null, handOff: { reason: MAIL_LOOP, summary } } });
    },
  });
}
