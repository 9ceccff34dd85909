import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { done, nodeKind, type NodeKind } from '../../graph/node.js';
import { data } from '../../harness/result.js';
import { ToolReader } from '../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { readTool } from '../../harness/tools/tool.js';
import { Database } from '../../platform/database/database.js';
import { callFailure } from '../call-failure.js';
import { conversation, requesterOf, senderOf, WORKFLOW_ROLE } from '../conversation.js';
import { findings, plainFinding } from '../finding.js';
import { says } from '../intake/cues/cues.js';
import { reading } from '../intake/reading.js';
import { customer } from '../intake/request.js';
import { contentOf } from '../release-content.js';

/** The customer's other tickets. */
const history = z.object({ tickets: z.int(), complaints: z.int() });
type History = z.output<typeof history>;

@Injectable()
export class ComplaintNodes {
  private readonly historyTool = readTool({
    effect: 'read',
    name: 'get_ticket_history',
    description: 'How many other tickets the customer has opened, and how many of them were complaints.',
    service: 'the database',
    roles: [WORKFLOW_ROLE],
    input: z.object({ exceptTraceId: z.string() }),
    output: history,
    run: async ({ exceptTraceId }, context) => {
      const [counts] = await this.database.query<History>(
        `select count(*)::int as tickets, (count(*) filter (where intents ? 'complaint'))::int as complaints
         from tickets where sender = $1 and trace_id <> $2`,
        [senderOf(requesterOf(context)), exceptTraceId],
      );
      return data(counts!);
    },
  });

  readonly kinds: NodeKind[] = [
    nodeKind({
      name: 'read-history',
      reads: { conversation },
      writes: { history: history.optional() },
      retryable: true,
      run: async (input, context) => {
        if (!input.conversation.requester.verified) return done({});
        const found = await this.reader.read(this.historyTool, { exceptTraceId: context.traceId }, context);
        if (found.kind === 'error') return callFailure(found);
        return done({ history: found.kind === 'data' ? found.data : undefined });
      },
    }),

    nodeKind({
      name: 'assess-complaint',
      reads: { reading, customer, orderNumbers: z.array(z.string()), history: history.optional() },
      writes: { complaintFindings: findings },
      retryable: true,
      run: (input, { release }) => {
        const text = input.reading.text.toLowerCase();
        const serious = (says('complains', text) && says('upset', text)) || (input.history?.complaints ?? 0) > 0;
        const summary = [
          `A complaint of ${serious ? 'high' : 'normal'} severity.`,
          input.orderNumbers.length > 0 ? `It concerns ${input.orderNumbers.join(', ')}.` : '',
          input.history
            ? `Orders: ${input.customer.orderCount}. Earlier refunds and returns: ${input.customer.earlierClaims}. ` +
              `Other tickets: ${input.history.tickets}, of which complaints: ${input.history.complaints}.`
            : 'The requester is not verified, so no history was looked up.',
        ];
        const finding = plainFinding('complaint', {
          statements: [contentOf(release).wordingIn(input.reading.language).say('complaint')],
          handOff: { reason: 'complaint', summary: summary.filter(Boolean).join(' ') },
        });
        return done({ complaintFindings: [finding] });
      },
    }),
  ];

  constructor(
    private readonly reader: ToolReader,
    private readonly database: Database,
    registry: ToolRegistry,
  ) {
    registry.register(this.historyTool);
  }
}
