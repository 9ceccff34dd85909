import type { ActionType } from '../../connectors/shops/shop.js';
import { done, nodeKind, stateIn, type NodeKind } from '../../graph/node.js';
import { data } from '../../harness/result.js';
import { facts } from '../../knowledge/customer-memory.js';
import { callFailure } from '../call-failure.js';
import { conversation } from '../conversation.js';
import { findings, type Finding } from '../finding.js';
import { isRefundWish, reading } from '../intake/reading.js';
import { customer, listedActions, requests } from '../intake/request.js';
import { claimCount } from '../memory/earlier-claims.js';
import { orderRecords } from '../orders/order-record.js';
import { contentOf } from '../release-content.js';
import { correctedRequests } from '../review/corrections.js';
import type { TicketSettings } from '../ticket-settings.js';
import { casesOf, factsOf } from './case.js';
import { callsTool } from './policy.js';
import { withinWhatIsLeft } from './proposal.js';
import { findingOf } from './rule-finding.js';
import type { ToolActions } from './tool-actions.js';

/** Puts each request before the decision table, and makes a finding of the rule that matches. */
export function applyPolicyNode(
  shopActions: readonly ActionType[],
  { timeZone }: TicketSettings,
  toolActions: ToolActions,
): NodeKind {
  return nodeKind({
    name: 'apply-policy',
    reads: {
      conversation,
      reading,
      customer,
      requests,
      records: orderRecords,
      remembered: facts.optional(),
      listedActions: listedActions.optional(),
    },
    writes: { findings },
    retryable: true,
    seesState: true,
    async run(input, call) {
      const { policy, wordingIn } = contentOf(call.release);
      const rulesDone = await toolActions.rulesDone(policy, input.records, call);
      if (rulesDone.kind === 'error') return callFailure(rulesDone);
      const { requester, earlier, corrections, untold } = input.conversation;
      const { remembered = [] } = input;
      const context = {
        limits: policy.limits,
        wording: wordingIn(input.reading.language),
        customer: input.customer,
        remembered,
        requester: {
          verified: requester.verified,
          earlierClaims: claimCount(input.customer, remembered, input.listedActions),
          timesAsked: earlier?.timesAsked ?? 0,
          email: requester.email,
          customerId: requester.customerId,
        },
        rulesDone: rulesDone.data,
        untold,
        extra: stateIn(input),
        corrections,
        shopActions,
        now: call.now(),
        timeZone,
      };
      const records = new Map(input.records.map((record) => [record.order.id, record]));
      const found: Finding[] = [];
      const orders = input.records.map(({ order }) => order);
      for (const request of correctedRequests(input.requests, corrections, orders)) {
        const record = records.get(request.order?.id ?? '');
        for (const each of casesOf(request, record, request.wishes.some(isRefundWish))) {
          const seen = factsOf(each, context);
          const rule = policy.decide(seen);
          const decided = callsTool(rule)
            ? await toolActions.decide(rule, each, seen, context, call)
            : data(findingOf(rule, each, context));
          if (decided.kind === 'error') return callFailure(decided);
          found.push(decided.data);
        }
      }
      return done({ findings: withinWhatIsLeft(found, records) });
    },
  });
}
