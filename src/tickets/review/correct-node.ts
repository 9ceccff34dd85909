import { done, nodeKind, type NodeKind } from '../../graph/node.js';
import { conversation } from '../conversation.js';
import { reading } from '../intake/reading.js';
import { correctedReading } from './corrections.js';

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
