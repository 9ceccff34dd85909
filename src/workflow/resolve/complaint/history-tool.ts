import { z } from 'zod';
import { data } from '../../../harness/result.js';
import { readTool } from '../../../harness/tools/tool.js';
import { requesterOf, senderOf, WORKFLOW_ROLE } from '../../../orders/requester.js';
import type { Sql } from '../../../platform/database/database.js';

export const history = z.object({ otherTickets: z.int(), complaints: z.int() });
export type History = z.output<typeof history>;

export const historyTool = (sql: Sql) =>
  readTool({
    effect: 'read',
    name: 'get_ticket_history',
    description: 'How many other tickets the customer has opened, and how many of them were complaints.',
    service: 'the database',
    roles: [WORKFLOW_ROLE],
    input: z.object({}),
    output: history,
    run: async (_, context) => {
      const [counts] = await sql.query<History>(
        `select count(*)::int as other_tickets, (count(*) filter (where intents ? 'complaint'))::int as complaints
         from tickets where sender = $1 and trace_id <> $2`,
        [senderOf(requesterOf(context)), context.traceId],
      );
      return data(counts!);
    },
  });
