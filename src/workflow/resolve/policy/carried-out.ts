import { unitsOn } from '../../../orders/claims.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { ownWords } from '../../../tickets/mail/mail-text.js';
import type { Item, Request } from '../../../tickets/request.js';
import type { Reading } from '../../understand/reading.js';
import { TheirWords } from '../../understand/verify/their-words.js';
import type { Records } from './cases.js';

/**
 * A reply may act on one request and ask about another, and the message is then read again with the answer. What has been
 * done must not be done to a further unit of the same line.
 */
export function notCarriedOut(
  requests: readonly Request[],
  records: Records,
  { conversation: { earlier, messages }, reading }: { conversation: Conversation; reading: Reading },
): readonly Request[] {
  if (!earlier?.acted || !reading.continues) return requests;
  const since = Date.parse(earlier.messages[0]?.writtenAt ?? '');
  const answer = new TheirWords(messages.map(({ text }) => ownWords(text)));
  const asksAnew = reading.clauses.some(
    ({ message, wishes, problem }) => message > earlier.messages.length && (wishes.length > 0 || problem !== 'none'),
  );

  return requests.flatMap((request) => {
    const record = records.get(request.order?.id ?? '');
    if (!record || !Array.isArray(request.items)) return [request];
    const made = record.claims.filter(({ ours, createdAt }) => ours && Date.parse(createdAt) >= since);
    const wasAskedAbout = (lineId: string) =>
      earlier.asked?.some(
        ({ request: { order, wishes, items } }) =>
          order?.id === record.order.id &&
          wishes.some((wish) => request.wishes.includes(wish)) &&
          (!Array.isArray(items) || items.some((item) => item.lineId === lineId)),
      );
    const isDone = ({ lineId }: Item) =>
      made.some((claim) => unitsOn({ id: lineId }, claim) > 0) &&
      !(request.quote ? answer.has(request.quote) : asksAnew) &&
      !wasAskedAbout(lineId);
    const items = request.items.filter((item) => !isDone(item));
    return items.length > 0 || request.items.length === 0 ? [{ ...request, items }] : [];
  });
}
