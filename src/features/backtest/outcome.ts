import { z } from 'zod';
import { recordedCall } from '../../harness/call-hooks.js';
import { MODEL_CALLED } from '../../harness/model/usage.js';
import { isOutage, isTransient } from '../../harness/result.js';
import type { ErrorCode } from '../../harness/result.js';
import { describeAction } from '../../orders/order-action.js';
import type { JournalEntry } from '../../platform/journal/journal-event.js';
import { handOff } from '../../tickets/hand-off.js';
import { intent } from '../../tickets/wishes.js';
import { needsPerson } from '../../workflow/review/needs-person.js';
import { conversationOf } from '../../workflow/trial.js';
import type { TrialMessage, TrialResult } from '../../workflow/trial.js';

const tried = z.object({
  status: z.enum(['drafted', 'handed_off', 'no_reply']),
  intents: z.array(intent),
  rules: z.array(z.string()),
  draft: z.string().nullable(),
  actions: z.array(
    z.object({
      type: z.string(),
      amount: z.int().optional(),
      worth: z.int().optional(),
      currency: z.string().optional(),
      text: z.string(),
    }),
  ),
  handOff: handOff.nullable(),
  gaps: z.array(z.string()),
  /** It is only about where an order is, or asks only questions for the articles. */
  simple: z.boolean(),
  /** It is simple, and has a draft that auto-send could take. */
  unattended: z.boolean(),
  /** The draft puts a question to the customer. */
  asks: z.boolean(),
  /** An action on its order, or Deskhand's own records of the customer, may be younger than the ticket. */
  hindsight: z.boolean(),
});

/** Something was down, so the workflow's result says nothing of the ticket. */
const failed = z.object({ status: z.literal('failed'), cause: z.string(), code: z.string() });

export const outcome = z.union([tried, failed]);
export type Outcome = z.output<typeof outcome>;

/** `topicOf` finds a topic that is never automated. */
export function outcomeOf(
  message: TrialMessage,
  result: TrialResult,
  topicOf: (text: string) => string | undefined,
): Outcome {
  const down = result.events.find(isDown);
  if (down) {
    const what = down.name === MODEL_CALLED ? 'the model' : `the tool ${String(down.data.target)}`;
    return { status: 'failed', cause: `${what}: ${String(down.data.cause)}`, code: String(down.data.error) };
  }
  const { review, intents } = result;
  const simple = intents.length > 0 && intents.every((name) => name === 'logistics' || name === 'faq');
  return {
    status: review ? 'drafted' : result.handOff ? 'handed_off' : 'no_reply',
    intents: [...intents],
    rules: review?.rules ?? [],
    draft: review?.draft ?? null,
    actions: (review?.actions ?? []).map((action) => {
      return {
        type: action.tool ?? action.type,
        amount: action.amount,
        worth: action.worth,
        currency: action.currency,
        text: describeAction(action),
      };
    }),
    handOff: result.handOff,
    gaps: [...result.gaps],
    simple,
    unattended: simple && review !== null && !needsPerson(conversationOf(message), review, topicOf),
    asks: review?.asks ?? false,
    hindsight:
      result.events.some(readsOwnRecords) || (review?.orders.some(({ actions }) => actions.length > 0) ?? false),
  };
}

/** A template or a stale answer may have stood in, but that is not what the ticket would get on another day. */
function isDown({ name, data }: JournalEntry): boolean {
  if ((name !== MODEL_CALLED && name !== 'tool.called') || !data.error) return false;
  const error = { code: data.error as ErrorCode };
  return isOutage(error) || isTransient(error);
}

const someOf = z.object({ data: z.union([z.array(z.unknown()).min(1), z.object({ otherTickets: z.int().min(1) })]) });

function readsOwnRecords({ name, data, payload }: JournalEntry): boolean {
  const own = ['get_ledger_actions', 'recall_customer', 'get_ticket_history'].includes(String(data.target));
  return name === 'tool.called' && own && !!payload && someOf.safeParse(recordedCall(payload.body).result).success;
}
