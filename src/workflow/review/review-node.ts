import { z } from 'zod';
import { callOf } from '../../actions/calls.js';
import { done, nodeKind, pause, stateIn } from '../../graph/node.js';
import type { NodeKind } from '../../graph/node.js';
import type { ToolCall } from '../../harness/tools/tool.js';
import { wordingsOf } from '../../languages/wordings.js';
import { inEnglish } from '../../sentences/sentences.js';
import { RESULT_READY } from '../../slo/objectives.js';
import { conversation } from '../../tickets/conversation.js';
import type { Conversation } from '../../tickets/conversation.js';
import { SEND_REPLY } from '../../tickets/helpdesk-writes.js';
import type { TicketStore } from '../../tickets/ticket-store.js';
import { draft, quality, withUnanswered } from '../reply/draft.js';
import type { Draft, Quality } from '../reply/draft.js';
import { degradedIn, describeDegraded, distinctFacts } from '../resolve/degraded-facts.js';
import { plan } from '../resolve/plan.js';
import type { Plan } from '../resolve/plan.js';
import { reading } from '../understand/reading.js';
import type { Reading } from '../understand/reading.js';
import { UNREAD } from '../understand/rules/read-conversation.js';
import { describe } from './describe.js';
import { decision } from './dossier.js';
import type { Dossier } from './dossier.js';
import { enclosuresFor } from './enclose.js';
import type { ReviewDesk } from './review-desk.js';

/** What each doubt leaves of a score. */
const DOUBT = 0.6;

export interface Proposal {
  readonly conversation: Conversation;
  readonly reading: Reading;
  readonly orderNumbers: string[];
  readonly plan: Plan;
  readonly draft: Draft;
  readonly quality: Quality;
}

/** Puts the reply and the actions before a reviewer, and waits for as long as that takes. */
export function reviewNode(desk: ReviewDesk, tickets: TicketStore): NodeKind {
  return nodeKind({
    name: 'review',
    reads: { conversation, reading, orderNumbers: z.array(z.string()), plan, draft, quality },
    writes: { decision, plan: plan.optional() },
    retryable: true,
    seesState: true,
    run(given, { resumedWith, subject, runId, traceId, principal, maskTerms, toolset, release, record }) {
      if (resumedWith) return done({ decision: decision.parse(resumedWith) });
      const input = { ...given, plan: withUnanswered(given.plan, given.draft) };
      // A shop's own step may come after the plan.
      const degraded = distinctFacts([...(input.plan.degraded ?? []), ...degradedIn([], stateIn(input))]);
      return pause(input.plan === given.plan ? {} : { plan: input.plan }, (tx) =>
        tickets.change(tx, subject, async (ticket) => {
          // The fence will refuse this commit, but a second pending review must not be tried first.
          if (ticket.runId !== runId) return;
          describe(ticket, input);
          delete ticket.memory.notices;
          delete ticket.memory.instruction;
          const untold = input.conversation.requester.verified ? ticket.memory.untold : [];
          const wording = wordingsOf(release).all.get(input.reading.language);
          if (ticket.memory.corrections) ticket.memory.corrections = input.conversation.corrections;
          await desk.submit(tx, ticket, {
            runId,
            scope: { traceId, principal, maskTerms, toolset },
            role: input.plan.role,
            calls: callsOf(input, enclosuresFor(input.plan.actions, untold, wording)),
            dossier: dossierFor({ ...input, plan: { ...input.plan, degraded } }),
            conversation: input.conversation,
            release,
          });
          const { receivedAt } = input.conversation;
          if (!receivedAt) return;
          tx.afterCommit(() => {
            record({
              layer: 'graph',
              name: RESULT_READY,
              data: { ms: Date.now() - Date.parse(receivedAt) },
              passing: true,
            });
          });
        }),
      );
    },
  });
}

/** The actions in turn, and the reply last. */
function callsOf(
  { conversation: { helpdesk, externalId, messages }, plan: planned, draft: { text } }: Proposal,
  enclosed: object,
): ToolCall[] {
  const ticketStatus = planned.handOff ? 'open' : planned.asks ? 'pending' : 'solved';
  const args = { helpdesk, ticketId: externalId, inReplyTo: messages.at(-1)!.externalId, text, ticketStatus };
  return [...planned.actions.map(callOf), { tool: SEND_REPLY, args: { ...args, ...enclosed } }];
}

export function dossierFor(proposal: Proposal): Dossier {
  const {
    statements,
    role: _role,
    personal: _personal,
    gaps: _gaps,
    sources: _sources,
    parts: _parts,
    degraded = [],
    ...planned
  } = proposal.plan;
  const { messages, earlier, notices, instruction, requester } = proposal.conversation;
  const { text, by, fallback } = proposal.draft;
  const facts = proposal.draft.facts ?? statements.flatMap((statement) => statement.facts);
  const { misfit, findings } = proposal.quality;
  const translation = translationOf(proposal);
  const warnings = [
    ...notices,
    ...degraded.map(describeDegraded),
    ...planned.warnings,
    requester.verified ? null : inEnglish('not_verified'),
    proposal.reading.unread ? UNREAD : null,
    fallback,
    misfit ? inEnglish('misfit', { words: misfit }) : null,
    translation ? inEnglish('translated') : null,
    instruction && by === 'template' ? inEnglish('instruction_ignored') : null,
  ];
  return {
    ...planned,
    degraded,
    warnings: warnings.filter((warning) => warning !== null),
    draft: text,
    draftedBy: by,
    quality: { score: scoreOf(proposal), findings },
    ...(translation && { translation }),
    facts: [...new Map(facts.map((fact) => [`${fact.value} ${fact.source}`, fact])).values()],
    language: proposal.reading.language,
    orderNumbers: proposal.orderNumbers,
    messageIds: [...(proposal.reading.continues ? (earlier?.messages ?? []) : []), ...messages].map(({ id }) => id),
  };
}

/** The wording's score, less what is in doubt. The workflow does not route by this, since no other draft would raise it. */
function scoreOf({ reading: { unexplained = [] }, draft: { fallback }, quality: { score, misfit } }: Proposal): number {
  const doubts = [fallback !== null, unexplained.length > 0, misfit !== undefined].filter(Boolean).length;
  return Math.round(score * DOUBT ** doubts * 100) / 100;
}

function translationOf({ reading: read, draft: { translations }, quality: { english } }: Proposal) {
  if (!translations) return undefined;
  const pairs = translations.map(({ original, translated }) => [translated ?? [], `= ${original}`].flat().join('\n'));
  return { thread: read.english ?? '', draft: [english ?? [], pairs].flat().join('\n\n') };
}
