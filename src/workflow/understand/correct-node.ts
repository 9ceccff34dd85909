import { done, nodeKind } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import { conversation } from '../../tickets/conversation.js';
import { correctedReading } from '../../tickets/corrections.js';
import { reading } from './reading.js';

/** Lays what a reviewer has said of the intent and the order over what was read. */
export function correctNode(): NodeKind {
  return nodeKind({
    name: 'correct',
    reads: { conversation, reading },
    writes: { reading },
    retryable: true,
    run: (input) => done({ reading: correctedReading(input.reading, input.conversation.corrections) }),
  });
}
