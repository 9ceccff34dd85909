import type { Conversation } from '../../../tickets/conversation.js';
import { ownWords } from '../../../tickets/mail/mail-text.js';
import type { Request } from '../../../tickets/request.js';
import { awaitingCode } from '../reading.js';
import type { Reading } from '../reading.js';
import { TheirWords } from './their-words.js';

/**
 * The request that a code answers is the one that was stored, however its words are read again. Only the answer itself
 * can take it back, or put in its place another address, which the code does not prove.
 */
export function withResumed(
  read: readonly Request[],
  { conversation, reading }: { conversation: Conversation; reading: Reading },
): Request[] {
  const stored = reading.aside === 'withdrawal' ? [] : awaitingCode(conversation);
  const answer = new TheirWords(conversation.messages.map(({ text }) => ownWords(text)));
  const isOn = (earlier: Request, { order, wishes }: Request) =>
    wishes.every((wish) => wish === 'address') && earlier.order?.id === order?.id;
  const amends = (earlier: Request, later: Request) => {
    const before = new TheirWords(Object.values(earlier.address ?? {}).filter((part) => part !== undefined));
    const { country: _, ...parts } = later.address ?? {};
    const words = Object.values(parts).flatMap((part) => part?.split(/\s+/) ?? []);
    return isOn(earlier, later) && words.some((word) => !before.hasAllOf(word) && answer.hasAllOf(word));
  };
  const resumed = stored.filter((earlier) => !read.some((later) => amends(earlier, later)));
  return [...resumed, ...read.filter((later) => !resumed.some((earlier) => isOn(earlier, later)))];
}
