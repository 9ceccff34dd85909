import type { IncomingMessage } from '../connectors/helpdesks/helpdesk.js';
import { cameToNothing } from '../harness/ledger/ledger-entry.js';
import type { LedgerEntry } from '../harness/ledger/ledger-entry.js';
import type { Settler } from '../harness/ledger/settler.js';
import type { Transaction } from '../platform/database/database.js';
import { folded } from '../platform/text.js';
import { textOfReply } from '../tickets/enclosures.js';
import { noteReference, SEND_REPLY } from '../tickets/helpdesk-writes.js';

/** A text shorter than this could begin a colleague's own message by chance. */
const DISTINCTIVE = 40;

export interface Outgoing {
  /** The ticket's writes. */
  readonly entries: readonly LedgerEntry[];
  /** The ids of those that have had their echo. */
  readonly echoed: readonly string[];
  /** Whether the helpdesk may change markup, or add a signature. */
  readonly reformats: boolean;
}

export const mayBeEcho = ({ author, replyId }: IncomingMessage): boolean => author !== 'customer' || Boolean(replyId);

/** The id of our write, if a message is its echo. That can arrive before the call that sent it has returned. */
export function echoOf(message: IncomingMessage, text: string, { entries, echoed, reformats }: Outgoing) {
  if (message.private) return entries.find(({ id }) => text.includes(noteReference(id)))?.id;
  const replies = entries.filter(({ tool, firstSentAt }) => tool === SEND_REPLY && firstSentAt !== null);
  if (message.replyId) return replies.find(({ id }) => id === message.replyId)?.id;

  const essence = (words: string) => folded(words).replace(reformats ? /[^\p{L}\p{N}\p{So}]/gu : /\s/g, '');
  const theirs = essence(text);
  const matches = (ours: string) =>
    ours === theirs || (reformats && ours.length >= DISTINCTIVE && theirs.startsWith(ours));
  // A reply has one echo. The same words once more are a person's.
  const alike = replies.filter((reply) => !echoed.includes(reply.id) && matches(essence(textOfReply(reply, entries))));
  // An earlier try with the same words must not take the echo from one that would be sent again without it.
  return (alike.find(({ status }) => status === 'sent') ?? alike.findLast((entry) => !cameToNothing(entry)) ?? alike[0])
    ?.id;
}

/** An echo shows that a write which was given up has arrived after all. Call it once the ticket is saved. */
export async function settleEchoed(tx: Transaction, settler: Settler, ids: readonly string[]): Promise<void> {
  for (const id of ids) await settler.takeWord(tx, id, { from: 'in_doubt', status: 'succeeded', by: 'helpdesk:echo' });
}
