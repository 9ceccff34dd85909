import { z } from 'zod';
import { done, nodeFailure, nodeKind } from '../../graph/node.js';
import type { NodeFailure, NodeKind } from '../../graph/node.js';
import type { Transaction } from '../../platform/database/database.js';
import { inEnglish } from '../../sentences/sentences.js';
import { KEPT_OPEN } from '../../tickets/answer.js';
import { conversation } from '../../tickets/conversation.js';
import type { Conversation } from '../../tickets/conversation.js';
import { addFailure } from '../../tickets/failures.js';
import { handOff } from '../../tickets/hand-off.js';
import type { HandOff } from '../../tickets/hand-off.js';
import { HAND_OFF_RULE, SEND_REPLY } from '../../tickets/helpdesk-writes.js';
import type { ReplyArguments } from '../../tickets/helpdesk-writes.js';
import type { Lifecycle } from '../../tickets/lifecycle.js';
import { closeMessages, hasReplySince } from '../../tickets/messages.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import type { TicketStore } from '../../tickets/ticket-store.js';
import { plan } from '../resolve/plan.js';
import { describe } from '../review/describe.js';
import { decision } from '../review/dossier.js';
import { reading } from '../understand/reading.js';
import type { Reading } from '../understand/reading.js';
import { MAIL_LOOP } from '../understand/rules/read-node.js';

/** Hand-offs for a passing cause, which say nothing of the messages themselves. */
const PASSING = new Set([MAIL_LOOP, 'action_in_doubt', 'no_answer']);

const known = { conversation, reading: reading.optional(), orderNumbers: z.array(z.string()).optional() };

/** The two ways in which a run ends. */
export function endingNodes(tickets: TicketStore, lifecycle: Lifecycle, settings: TicketSettings): NodeKind[] {
  const finish = nodeKind({
    name: 'finish',
    reads: known,
    writes: {},
    retryable: true,
    run: (input, { subject }) =>
      done({}, (tx) =>
        tickets.change(tx, subject, async (ticket) => {
          if (!ticket.memory.earlier) describe(ticket, input);
          await closeMessages(tx, subject, 'no_reply_needed', { ids: idsOf(input.conversation) });
          await lifecycle.rest(tx, ticket, 'no_reply_needed');
        }),
      ),
  });

  const handOver = nodeKind({
    name: 'hand-off',
    reads: {
      ...known,
      plan: plan.optional(),
      decision: decision.optional(),
      failure: nodeFailure.optional(),
      triageFault: z.string().optional(),
    },
    writes: { handOff },
    retryable: true,
    run(input, { subject }) {
      const { failure, decision: decided } = input;
      const rejection = decided?.status === 'rejected' ? { reason: 'rejected', summary: decided.reason ?? '' } : null;
      const unplanned = { reason: 'no_rule', summary: inEnglish('by_workflow') };
      const unread = input.reading?.handOff;
      const planned = unread
        ? { ...unread, summary: `${unread.summary} ${input.triageFault ?? ''}`.trim() }
        : input.plan?.handOff;
      const own = (failure && ofFailure(failure)) ?? rejection ?? planned ?? unplanned;

      return done({ handOff: own }, (tx) =>
        tickets.change(tx, subject, async (ticket) => {
          describe(ticket, input);
          if (failure && !ticket.memory.owed) await recordFailure(tx, subject, failure);
          if (!failure && !decided && !PASSING.has(own.reason)) {
            await closeMessages(tx, subject, 'handed_off', { ids: idsOf(input.conversation) });
          }
          const text = decided || own.reason === MAIL_LOOP ? undefined : acknowledgement(input, settings);
          if (text && !(await hasReplySince(tx, subject, idsOf(input.conversation))))
            await lifecycle.writeByRule(tx, ticket, { tool: SEND_REPLY, args: replyOf(input.conversation, text) });
          const main = ticket.memory.owed ?? own;
          // A hand-off that was to follow the reply is still due when the reply never went out.
          const also =
            planned && planned.reason !== KEPT_OPEN && planned.summary !== main.summary ? `\n${planned.summary}` : '';
          await lifecycle.handOff(tx, ticket, { ...main, summary: main.summary + also });
        }),
      );
    },
  });
  return [finish, handOver];
}

export function ofFailure({ node, code, message }: NodeFailure): HandOff {
  return { reason: code, summary: inEnglish('step_failed', { step: node, said: message }) };
}

export function recordFailure(tx: Transaction, ticketId: string, failure: NodeFailure): Promise<void> {
  const { reason: code, summary: detail } = ofFailure(failure);
  return addFailure(tx, { ticketId, kind: 'run', entryId: null, inDoubt: false, code, detail });
}

const idsOf = ({ messages }: Conversation) => messages.map(({ id }) => id);

/** Nothing reaches a requester who is not verified without a review. */
function acknowledgement(input: { conversation: Conversation; reading?: Reading }, settings: TicketSettings) {
  return input.conversation.requester.verified ? settings.acknowledgement[input.reading?.language ?? ''] : undefined;
}

function replyOf({ helpdesk, externalId, messages }: Conversation, text: string): ReplyArguments {
  const inReplyTo = messages.at(-1)!.externalId;
  return { helpdesk, ticketId: externalId, inReplyTo, text, ticketStatus: 'open', approvedBy: `rule:${HAND_OFF_RULE}` };
}
