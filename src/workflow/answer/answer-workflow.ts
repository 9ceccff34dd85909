import { z } from 'zod';
import type { WorkflowDeclaration } from '../../graph/workflow.js';
import { customer } from '../../orders/customer.js';
import { orderRecords } from '../../orders/order-record.js';
import { ANSWER_WORKFLOW } from '../../tickets/answer.js';
import { conversation } from '../../tickets/conversation.js';
import { draft, quality } from '../reply/draft.js';
import { plan } from '../resolve/plan.js';
import { reading } from '../understand/reading.js';

const GRAPH = `
start:
  - { to: draft, when: 'conversation.instruction != null' }
  - { to: review }
onFailure: hand-off
nodes:
  draft: { kind: draft, next: quality, onFailure: review }
  quality:
    kind: quality
    next:
      - { to: review, when: 'quality.score >= 0.7 || quality.readAgain' }
      - { to: draft, max: 3 }
      - { to: review }
  review:
    kind: review
    next:
      - { to: act, when: "decision.status == 'approved'" }
      - { to: hand-off }
  act: { kind: act, next: send }
  send:
    kind: send
    next:
      - { to: finish, when: 'plan.handOff == null' }
      - { to: hand-off }
  finish: { kind: finish }
  hand-off: { kind: hand-off }
`;

/**
 * A person's answer starts with its plan and its draft, and goes on by the same nodes as any other. The graph is no part
 * of a release, so a ticket can be finished whatever a shop has made of its own workflows.
 */
export const answerWorkflow: WorkflowDeclaration = {
  name: ANSWER_WORKFLOW,
  input: {
    conversation,
    reading,
    orderNumbers: z.array(z.string()),
    plan,
    draft,
    quality,
    answerRecords: orderRecords,
    customer,
  },
  files: { [`workflows/${ANSWER_WORKFLOW}.yaml`]: GRAPH },
};
