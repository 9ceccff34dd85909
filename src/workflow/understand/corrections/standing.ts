import { canonical } from '../../../orders/order-numbers.js';
import { digest } from '../../../platform/json.js';
import type { Conversation, CustomerMessage } from '../../../tickets/conversation.js';
import { hasCorrections, MEANINGS } from '../../../tickets/corrections.js';
import type { Corrections } from '../../../tickets/corrections.js';
import { ownWords } from '../../../tickets/mail/mail-text.js';
import type { Request } from '../../../tickets/request.js';
import { awaitingCode } from '../reading.js';
import type { Reading } from '../reading.js';
import { readConversation } from '../rules/read-conversation.js';
import { TheirWords } from '../verify/their-words.js';

/** To ask for news is not to ask for something else. */
const FOR_NEWS = ['where', 'refund_status'];

interface Input {
  readonly conversation: Conversation;
  readonly reading: Reading;
}

/** A request that newer messages have made, changed or taken back. */
interface Change {
  readonly request: Request;
  /** The wishes that they bring, where it is not just the items, the address or the order that differ. */
  readonly wishes?: readonly string[];
  readonly namesOtherOrder: boolean;
}

const isSeen = ({ corrections: { seen } }: Conversation, { id }: CustomerMessage) => seen?.includes(id) ?? true;

/**
 * The conversation for the rules to read: as it is, and if the customer has written since the correction, as it was
 * then and those newer messages alone. None has the requests that wait for a one-time code, which are not read.
 */
export function splitAtCorrection(
  whole: Conversation,
): Record<'now', Conversation> & Partial<Record<'before' | 'since', Conversation>> {
  const asked = whole.earlier?.asked?.filter(({ confirmed }) => confirmed === undefined);
  const now = { ...whole, earlier: whole.earlier && { ...whole.earlier, asked } };
  const newer = whole.messages.filter((message) => !isSeen(whole, message));
  if (newer.length === 0) return { now };

  const older = whole.messages.filter((message) => isSeen(whole, message));
  const earlier = whole.earlier && { ...whole.earlier, messages: [], asked: undefined };
  const before =
    older.length > 0 ? { ...now, messages: older } : { ...now, earlier, messages: whole.earlier?.messages ?? [] };
  return { now, before, since: { ...now, subject: '', earlier, messages: newer } };
}

const wishesOf = ({ wishes }: Request) => wishes.filter((wish) => !FOR_NEWS.includes(wish)).toSorted();
const asksForAction = (request: Request) => wishesOf(request).length > 0 || request.problem !== 'none';
const numberOf = ({ order, unknownNumber }: Request) => order?.number ?? unknownNumber;
const meaningOf = (request: Request) => digest([wishesOf(request), request.problem]);

function essenceOf(request: Request): string {
  const { items, address = null } = request;
  const things =
    typeof items === 'string' ? items : items.map(({ lineId, quantity, to = '' }) => [lineId, quantity, to]);
  return digest([meaningOf(request), numberOf(request), things, address]);
}

/**
 * The rules give the same for the same words, so their two readings are compared. A model need not, so only what it
 * quotes from the newer messages counts.
 */
export function changesSince(
  { conversation, reading }: Input,
  byRules: Record<'now' | 'before', readonly Request[]>,
): Change[] {
  const [now, before] = [byRules.now.filter(asksForAction), byRules.before.filter(asksForAction)];
  const lacks = (all: readonly Request[], key: (request: Request) => unknown, request: Request) =>
    !all.some((other) => key(other) === key(request));
  const isOtherOrder = (request: Request) => numberOf(request) !== null && lacks(byRules.before, numberOf, request);
  const onOrder = (all: readonly Request[], request: Request) =>
    all.filter((other) => !numberOf(other) || !numberOf(request) || numberOf(other) === numberOf(request));

  const made = now
    .filter((request) => lacks(before, essenceOf, request))
    .map((request) => ({
      request,
      wishes: lacks(onOrder(before, request), meaningOf, request) ? wishesOf(request) : undefined,
      namesOtherOrder: isOtherOrder(request),
    }));
  // An answer that is only a code repeats no request.
  const takenBack = (awaitingCode(conversation).length > 0 ? [] : before)
    .filter((request) => lacks(onOrder(now, request), meaningOf, request))
    .map((request) => ({ request, wishes: [], namesOtherOrder: true }));

  const all = [...(conversation.earlier?.messages ?? []), ...conversation.messages];
  const wordsOf = (seen: boolean) =>
    new TheirWords(all.filter((message) => isSeen(conversation, message) === seen).map(({ text }) => ownWords(text)));
  const [older, newer] = [wordsOf(true), wordsOf(false)];
  const isNew = (quote?: string) => quote !== undefined && newer.has(quote) && !older.has(quote);
  const quoted = (reading.requests ?? []).filter(asksForAction).flatMap((request): Change[] => {
    const { quote, items, address = {} } = request;
    const parts = [...(Array.isArray(items) ? items.map((item) => item.quote) : []), address.line1, address.postalCode];
    const wishes = isNew(quote) ? wishesOf(request) : undefined;
    return wishes || parts.some(isNew)
      ? [{ request, wishes, namesOtherOrder: isNew(numberOf(request) ?? undefined) }]
      : [];
  });
  return [...made, ...takenBack, ...quoted];
}

/** The corrections that still hold. A change that names no order may be about any. */
export function standing({ conversation, reading }: Input, changes: readonly Change[]): Corrections {
  const { corrections, earlier, messages } = conversation;
  const { since } = splitAtCorrection(conversation);
  if (!since) return corrections;
  const read = [...(reading.continues ? (earlier?.messages ?? []) : []), ...messages];
  const isWithdrawn = [reading, readConversation(since)].some(({ aside }) => aside === 'withdrawal');
  if (isWithdrawn || !read.some((message) => isSeen(conversation, message))) return {};

  const about = (...numbers: (string | undefined)[]) =>
    changes.filter(({ request }) => {
      const own = numberOf(request);
      return !own || numbers.some((number) => !number || canonical(number) === canonical(own));
    });
  const { wants, wantsOf, problem, orders = [], seen } = corrections;
  const moved = orders.flatMap(({ number, instead }) => [number, instead]);
  const keepsOrders = !about(...moved).some(({ namesOtherOrder }) => namesOtherOrder) || orders.length === 0;
  const agrees = (wishes: readonly string[]) => MEANINGS[wants!].wishes.join() === wishes.join();
  const keepsWants = wants && keepsOrders && !about(wantsOf, ...moved).some(({ wishes }) => wishes && !agrees(wishes));
  const holds = ({ orderId }: { orderId: string }) =>
    (orders.length === 0 || about(...moved).length === 0) &&
    !changes.some(({ request }) => request.order?.id === orderId || !numberOf(request));

  const left = {
    ...(keepsWants && { wants, wantsOf, problem }),
    ...(keepsOrders && { orders }),
    lines: corrections.lines?.filter(holds),
    addresses: corrections.addresses?.filter(holds),
    dropped: corrections.dropped?.filter(holds),
  };
  return hasCorrections(left) ? { ...left, seen } : {};
}
