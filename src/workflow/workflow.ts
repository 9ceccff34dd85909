import { Inject, Injectable } from '@nestjs/common';
import { ActionTools } from '../actions/action-tools.js';
import { SHOP } from '../connectors/shops/shop.js';
import type { Shop } from '../connectors/shops/shop.js';
import { callToolNode } from '../extensions/tools/call-tool-node.js';
import { OwnTools } from '../extensions/tools/own-tools.js';
import { Workflows } from '../graph/workflows.js';
import type { WorkflowDefinition } from '../graph/workflows.js';
import { Ledger } from '../harness/ledger/ledger.js';
import { ModelGateway } from '../harness/model/model-gateway.js';
import { ToolReader } from '../harness/tools/tool-reader.js';
import { LoopRunner } from '../loop/loop-runner.js';
import { OrderTools } from '../orders/order-tools.js';
import { inEnglish } from '../sentences/sentences.js';
import { conversation, WORKFLOW } from '../tickets/conversation.js';
import { Lifecycle } from '../tickets/lifecycle.js';
import { TICKET_SETTINGS } from '../tickets/ticket-settings.js';
import type { TicketSettings } from '../tickets/ticket-settings.js';
import { TicketStore } from '../tickets/ticket-store.js';
import { answerWorkflow } from './answer/answer-workflow.js';
import { checkRelease } from './check-release.js';
import { withEditsOf } from './config-dir/release-files.js';
import { deliverNodes } from './deliver/deliver-nodes.js';
import { endingNodes, ofFailure, recordFailure } from './deliver/ending-nodes.js';
import { recallNode } from './memory/earlier-claims.js';
import { MemoryTools } from './memory/memory-tools.js';
import { draftNode } from './reply/draft.js';
import { noDraftNode, qualityNode } from './reply/quality.js';
import { ComplaintNodes } from './resolve/complaint/complaint-nodes.js';
import { FaqNodes } from './resolve/faq/faq-nodes.js';
import { planNode } from './resolve/plan.js';
import { applyPolicyNode } from './resolve/policy/apply-policy.js';
import { policyOf } from './resolve/policy/policy.js';
import { readOrdersNode } from './resolve/read-orders.js';
import { ReviewDesk } from './review/review-desk.js';
import { reviewNode } from './review/review-node.js';
import { correctNode } from './understand/corrections/correct-node.js';
import { ModelReader } from './understand/model/model-reader.js';
import { readNode } from './understand/rules/read-node.js';
import { findOrdersNode } from './understand/verify/find-orders.js';

/** Registers the node kinds from the customer's words to a checked draft. None of them writes anything. */
@Injectable()
export class DecidingNodes {
  constructor(
    workflows: Workflows,
    reader: ToolReader,
    gateway: ModelGateway,
    loops: LoopRunner,
    orderTools: OrderTools,
    actionTools: ActionTools,
    memoryTools: MemoryTools,
    model: ModelReader,
    faq: FaqNodes,
    complaint: ComplaintNodes,
    ownTools: OwnTools,
    @Inject(SHOP) shop: Shop,
    @Inject(TICKET_SETTINGS) settings: TicketSettings,
  ) {
    workflows.addKinds(
      readNode(settings, model.isAvailable),
      model.kind,
      correctNode(reader, orderTools),
      findOrdersNode(reader, orderTools),
    );
    workflows.addKinds(readOrdersNode(reader, orderTools, actionTools), applyPolicyNode(reader, shop, settings));
    workflows.addKinds(recallNode(reader, memoryTools), callToolNode(reader, ownTools));
    workflows.addKinds(...faq.kinds, ...complaint.kinds, planNode());
    workflows.addKinds(draftNode(gateway, loops, settings), qualityNode(gateway, loops, settings), noDraftNode());
  }
}

/** Declares the workflows, and registers the node kinds that change a ticket. */
@Injectable()
export class TicketWorkflow {
  constructor(
    workflows: Workflows,
    desk: ReviewDesk,
    ledger: Ledger,
    tickets: TicketStore,
    lifecycle: Lifecycle,
    ownTools: OwnTools,
    @Inject(TICKET_SETTINGS) settings: TicketSettings,
  ) {
    workflows.addKinds(reviewNode(desk, tickets), ...deliverNodes(ledger, tickets));
    workflows.addKinds(...endingNodes(tickets, lifecycle, settings));
    // A run that ends with its ticket still in its hands has taken neither of the workflow's two ways out.
    const onEnded: WorkflowDefinition['onEnded'] = (tx, { subject, runId }, failure) =>
      tickets.change(tx, subject, async (ticket) => {
        if (ticket.runId !== runId) return;
        const cause = failure ?? {
          node: WORKFLOW,
          code: 'bad_workflow',
          message: inEnglish('no_ending'),
        };
        await recordFailure(tx, subject, cause);
        await lifecycle.handOff(tx, ticket, ticket.memory.owed ?? ofFailure(cause));
      });
    workflows.define({
      name: WORKFLOW,
      input: { conversation },
      amend: withEditsOf,
      check(release) {
        ownTools.check(release);
        checkRelease(release);
        policyOf(release).checkTools((name) => ownTools.outline(name, release.files));
      },
      onEnded,
    });
    workflows.define({ ...answerWorkflow, onEnded });
  }
}
