import { z } from 'zod';
import { isAnswered } from '../../knowledge/written-article.js';
import type { Sql } from '../../platform/database/database.js';
import { PERIOD_START } from '../../tickets/period.js';

const MOST_GAPS = 500;

export const gapsView = z.object({
  gaps: z
    .array(z.object({ question: z.string(), count: z.int(), ticketId: z.uuid(), askedAt: z.iso.datetime() }))
    .describe(`Questions of the period that no article answers, with who asked last. The ${MOST_GAPS} most asked.`),
  gapCount: z.int().describe('How many different ones there are.'),
});
type GapsView = z.output<typeof gapsView>;

/** A question that was stored with no time counts from its ticket's start. */
export async function gapsOver(sql: Sql, timeZone: string, days: number): Promise<GapsView> {
  const rows = await sql.query<{ question: string; count: number; ticketId: string; askedAt: Date; total: number }>(
    `select min(question) as question, count(*)::int as count, max(asked_at) as asked_at,
       (array_agg(id order by asked_at desc))[1] as ticket_id, count(*) over ()::int as total
     from (select id, question, coalesce((glance->'gapsAskedAt'->>question)::timestamptz, created_at) as asked_at
           from tickets, jsonb_array_elements_text(glance->'gaps') question where updated_at >= ${PERIOD_START}) asked
     where asked_at >= ${PERIOD_START} and not ${isAnswered('question', 'asked_at')}
     group by lower(rtrim(question, '?？.。! ')) order by 2 desc, 3 desc limit ${MOST_GAPS}`,
    [timeZone, days],
  );
  return {
    gaps: rows.map(({ total: _, askedAt, ...gap }) => ({ ...gap, askedAt: askedAt.toISOString() })),
    gapCount: rows[0]?.total ?? 0,
  };
}
