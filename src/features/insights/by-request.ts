import { z } from 'zod';
import type { Sql } from '../../platform/database/database.js';
import { PERIOD_START } from '../../tickets/period.js';

const MOST_CHANGES = 10;
/** How a superseded review's note goes on after the reviewer's name, for each thing that can be put right. */
const NOTED = {
  redraft: 'asked for another draft',
  lines: 'changed the lines',
  address: 'changed the address',
  drop: 'dropped an action',
  meaning: 'corrected',
} as const;

const request = z.string().describe('What the ticket first asked for: a wish such as `cancel`, or else its intent.');

export const byRequestView = z.object({
  resolved: z
    .array(z.object({ request, unedited: z.int(), of: z.int() }))
    .describe('New tickets that have come to an end, and those of them that were solved by drafts as they stood.'),
  changes: z
    .array(
      z.object({
        request,
        change: z.enum(['wording', 'rejected', 'redraft', 'lines', 'address', 'drop', 'meaning', 'answer', 'other']),
        count: z.int(),
        ticketId: z.uuid().describe('The newest example.'),
      }),
    )
    .describe(`The ${MOST_CHANGES} things that reviewers have changed most.`),
});
type View = z.output<typeof byRequestView>;

/** Of the approval `a`: whether its reply was approved in other words than the draft's. Null unless it was approved. */
export const EDITED = `a.approved_calls -> -1 -> 'args' -> 'text' <> a.calls -> -1 -> 'args' -> 'text'`;

/** Of the approval `a`: a person wrote it, so it says nothing of Deskhand's drafts. */
export const WRITTEN = `a.evidence ? 'answer'`;

const REQUEST = `coalesce(t.glance->'opening'->>'request', t.intents->>0, 'unread')`;
const CHANGE = `case when ${WRITTEN} then case when a.approved_calls is not null then 'answer' end
  when a.status = 'rejected' then 'rejected'
  when a.approved_calls is not null then case when ${EDITED} then 'wording' end
  ${Object.entries(NOTED)
    .map(([change, words]) => `when starts_with(a.note, a.decided_by || ' ${words}') then '${change}'`)
    .join(' ')}
  when a.decided_by is not null then 'other' end`;

/**
 * A ticket has not ended while it waits for a reviewer, or for the customer's answer. Erased tickets are left out, since
 * they keep no sign of an edit.
 */
export async function byRequestOver(sql: Sql, timeZone: string, days: number): Promise<View> {
  const resolved = await sql.query<View['resolved'][number]>(
    `select ${REQUEST} as request, count(*)::int as of, count(*) filter (where status <> 'handed_off' and solved
         and not exists (select from approvals a where subject = t.id::text and ${CHANGE} is not null)
         and not exists (select from messages where ticket_id = t.id
           and (kind = 'colleague' or kind = 'customer' and outcome not in ('replied', 'no_reply_needed')))
         and not handed_off)::int as unedited
     from tickets t, lateral (
       select coalesce(bool_or(tool = 'send_reply' and status = 'succeeded' and args->>'ticketStatus' = 'solved'), false) as solved,
         coalesce(bool_or(tool = 'hand_off' and args->>'reason' <> 'review_overdue'), false) as handed_off
       from ledger where subject = t.id::text) written
     where created_at >= ${PERIOD_START} and intents <> '[]' and erased_at is null
       and status not in ('working', 'awaiting_review')
       and (solved or handed_off or glance ? 'takenOverAt' or status = 'handed_off')
     group by 1 order by 2 desc, 1`,
    [timeZone, days],
  );
  const changes = await sql.query<View['changes'][number]>(
    `select request, change, count(*)::int as count, (array_agg(id order by decided_at desc))[1] as ticket_id
     from (select ${REQUEST} as request, ${CHANGE} as change, t.id, decided_at
           from approvals a join tickets t on t.id = a.subject::uuid
           where decided_at >= ${PERIOD_START} and decided_by not like 'rule:%' and t.erased_at is null) decided
     where change is not null group by 1, 2 order by 3 desc, 1, 2 limit ${MOST_CHANGES}`,
    [timeZone, days],
  );
  return { resolved, changes };
}
