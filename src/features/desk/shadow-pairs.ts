import { z } from 'zod';
import type { Sql } from '../../platform/database/database.js';
import { pageOf } from '../../platform/database/page.js';
import type { Page, PageRequest } from '../../platform/database/page.js';
import { shadowDetails } from '../../tickets/shadow.js';

const LONGEST_TEXT = 5000;

export const shadowPair = shadowDetails.extend({
  ticketId: z.uuid(),
  externalId: z.string(),
  at: z.iso.datetime(),
  asked: z.string().describe("The customer's messages."),
  draft: z.string().describe('Empty for a hand-off with no reply.'),
  staffReply: z.string().nullable().describe("The first public reply by staff since the customer's message."),
});
export type ShadowPair = z.output<typeof shadowPair>;

/** Newest first. A draft that a later one replaced before staff replied is left out. */
export async function shadowPairs(sql: Sql, page: PageRequest): Promise<Page<ShadowPair>> {
  const rows = await sql.query<
    Omit<ShadowPair, 'at' | 'actions' | 'handoff'> & { seq: string; at: Date; details: unknown }
  >(
    `select s.id as seq, s.ticket_id, t.external_id, s.created_at as at, s.text as draft, s.details,
       (select left(string_agg(text, E'\\n\\n' order by created_at, id), $3) from messages c
        where ticket_id = s.ticket_id and kind = 'customer' and id < s.id and id > coalesce((select max(id) from messages
          where ticket_id = s.ticket_id and kind in ('colleague', 'close') and id < s.id), 0)) as asked,
       case when next.kind = 'colleague' then left(next.text, $3) end as staff_reply
     from messages s join tickets t on t.id = s.ticket_id left join lateral (
       select kind, text from messages where ticket_id = s.ticket_id and id > s.id and kind in ('colleague', 'close', 'shadow')
       order by id limit 1) next on true
     where s.kind = 'shadow' and s.details is not null and next.kind is distinct from 'shadow'
       and ($1::bigint is null or s.id < $1) order by s.id desc limit $2`,
    [page.cursor, page.limit + 1, LONGEST_TEXT],
  );
  const { items, next } = pageOf(rows, page);
  return {
    next,
    items: items.map(({ seq: _, at, details: more, asked, ...rest }) => ({
      ...rest,
      ...shadowDetails.parse(more),
      asked: asked ?? '',
      at: at.toISOString(),
    })),
  };
}
