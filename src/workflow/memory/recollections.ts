import { effectOf } from '../../actions/kinds.js';
import type { LedgerEntry } from '../../harness/ledger/ledger-entry.js';
import { Mask } from '../../harness/model/masking.js';
import type { NewRecollection, Recollection } from '../../knowledge/customer-memory.js';
import { describeAction } from '../../orders/order-action.js';
import { requesterOf, senderOf } from '../../orders/requester.js';
import type { Scope } from '../../platform/call-context.js';
import { clip } from '../../platform/text.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Action } from '../../tickets/action.js';
import type { Ticket } from '../../tickets/ticket.js';

/** The kind of an approved reply. An action's kind is its type. */
export const REPLY = 'reply';
const LONGEST_REPLY = 2000;
const LONGEST_QUOTE = 240;

export const isClaim = (kind: string): boolean => effectOf(kind).uses === 'lines';

/** The key of the requester's memory. One who is not verified has none, to read or to write. */
export function memoryKeyOf(scope: Scope): string | null {
  const requester = requesterOf(scope);
  return requester.verified ? senderOf(requester) : null;
}

export function actionRecollection({ id, subject: source }: LedgerEntry, action: Action): NewRecollection {
  return { id, source, kind: action.type, subject: action.orderId, text: describeAction(action), restsOn: [] };
}

/** Personal data is taken out for good, since a later ticket may not know the names that this one had to mask. */
export function replyRecollection(
  { id, args, scope }: LedgerEntry,
  { id: source, glance, memory }: Ticket,
): NewRecollection {
  const masked = new Mask([...scope.maskTerms, ...(glance.personal ?? [])]).hide(String(args.text));
  const text = clip(masked.replace(/\[[A-Z]+_\d+\]/g, '[…]').replace(/\s+/g, ' '), LONGEST_REPLY);
  return { id, source, kind: REPLY, subject: null, text, restsOn: (memory.untold ?? []).map(({ entryId }) => entryId) };
}

/** For staff, and for a model. */
export function describeRecollection({ kind, text, on }: Recollection): string {
  if (kind !== REPLY) return inEnglish('did_on', { day: on, action: text });
  return inEnglish('wrote_on', {
    day: on,
    quote: clip(text, LONGEST_QUOTE) + (text.length > LONGEST_QUOTE ? '…' : ''),
  });
}
