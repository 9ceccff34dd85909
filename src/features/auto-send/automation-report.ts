import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Rollout } from '../../graph/release/rollout.js';
import { Database } from '../../platform/database/database.js';
import { PERIOD_START } from '../../tickets/period.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { ReplyKinds } from './reply-kinds.js';
import { cleanToGo, UNPROVEN } from './sequential-tests.js';
import type { TrackRecord } from './sequential-tests.js';
import { AUTO_SEND, PASSED_OVER, STALLED, TrackRecords } from './track-records.js';
import type { TrackRecordRow } from './track-records.js';

const MOST_KINDS = 200;
const WRITES_AGAIN_WITHIN = '3 days';

const part = z.object({ count: z.int(), of: z.int() });

export const autoSendView = z.object({
  enabled: z.boolean(),
  errorRate: z.number().describe('The share of edits and rejections that is accepted.'),
  changedBy: z.string().nullable(),
  reviewShare: z.number(),
  cleanFromNothing: z.int().describe('The clean reviews in a row that a new kind needs.'),
  kinds: z
    .array(
      z.object({
        name: z.string().describe('Its policy rules and articles.'),
        language: z.string(),
        reviews: z.int(),
        faults: z.int(),
        cleanToGo: z.int().describe('0 once it has earned the right.'),
        stalled: z
          .boolean()
          .describe('One of its reviews has waited for a day. Until that is decided, all go to review.'),
        withdrawnAt: z.iso.datetime().nullable(),
      }),
    )
    .describe('On the current release and models, the most reviewed first.'),
});
export type AutoSendView = z.output<typeof autoSendView>;

export const automationView = autoSendView.extend({
  shadow: z.boolean(),
  automated: z
    .object({ all: part, simple: part })
    .describe('Tickets that were answered with no person. Simple ones ask only where an order is, or a question.'),
  wroteAgain: z
    .object({ automatic: part, reviewed: part })
    .describe(`Answers with no action after which the customer wrote more than thanks, within ${WRITES_AGAIN_WITHIN}.`),
});
export type AutomationView = z.output<typeof automationView>;

type KindRow = TrackRecordRow & TrackRecord & { stalled: boolean };

/** How far auto-send has come, and how well it does. */
@Injectable()
export class AutomationReport {
  constructor(
    private readonly database: Database,
    private readonly records: TrackRecords,
    private readonly kinds: ReplyKinds,
    private readonly rollout: Rollout,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  async progress(): Promise<AutoSendView> {
    const { enabled, errorRate, changedBy } = await this.records.readSwitch();
    const rows = await this.database.query<KindRow>(
      `select *, ${PASSED_OVER}, ${STALLED}
       from (select distinct on (name, language) * from track_records where system = $1
                      order by name, language, updated_at desc) r
       order by reviews desc, name limit ${MOST_KINDS}`,
      [this.kinds.systemOf((await this.rollout.currentNow(this.database)).id)],
    );
    return {
      enabled,
      errorRate,
      changedBy,
      reviewShare: this.settings.autoSend.reviewShare,
      cleanFromNothing: cleanToGo(UNPROVEN, errorRate),
      kinds: rows.map((row) => ({
        name: row.name,
        language: row.language,
        reviews: row.reviews,
        faults: row.faults,
        cleanToGo: cleanToGo(row, errorRate),
        stalled: row.stalled,
        withdrawnAt: row.withdrawnAt?.toISOString() ?? null,
      })),
    };
  }

  async over(days: number): Promise<AutomationView> {
    const parameters = [this.settings.timeZone, days, AUTO_SEND];
    const [tickets] = await this.database.query<Record<'all' | 'automated' | 'simple' | 'simpleAutomated', number>>(
      `select count(*)::int as all, count(*) filter (where automated)::int as automated,
         count(*) filter (where simple)::int as simple, count(*) filter (where simple and automated)::int as simple_automated
       from (select intents <> '[]' and intents <@ '["logistics", "faq"]' as simple, status = 'replied'
               and coalesce((select bool_and(approved_by = $3 or rule is not distinct from 'upkeep')
                               and bool_or(args->>'ticketStatus' = 'solved') from ledger where subject = t.id::text), false)
               and not exists (select from approvals where subject = t.id::text and decided_by <> $3)
               and not exists (select from messages where ticket_id = t.id
                 and (kind = 'colleague' or kind = 'customer' and outcome not in ('replied', 'no_reply_needed'))) as automated
             from tickets t where created_at >= ${PERIOD_START} and status <> 'working'
               and exists (select from messages where ticket_id = t.id and kind = 'customer')
               and coalesce(reason, '') not in ('no_reply_needed', 'filtered')) each`,
      parameters,
    );
    const answers = await this.database.query<{ automatic: boolean; count: number; of: number }>(
      `select approved_by = $3 as automatic, count(*)::int as of, count(*) filter (where exists (
           select from messages where ticket_id = l.subject::uuid and kind = 'customer'
             and outcome is distinct from 'no_reply_needed'
             and received_at between first_sent_at and first_sent_at + interval '${WRITES_AGAIN_WITHIN}'))::int as count
       from ledger l where tool = 'send_reply' and first_sent_at >= ${PERIOD_START} and status = 'succeeded'
         and args->>'ticketStatus' = 'solved' and id = approval_id || '-0' group by 1`,
      parameters,
    );
    const after = (automatic: boolean) =>
      part.parse(answers.find((answer) => answer.automatic === automatic) ?? { count: 0, of: 0 });
    const { all, automated, simple, simpleAutomated } = tickets!;
    return {
      ...(await this.progress()),
      shadow: this.settings.shadow,
      automated: { all: { count: automated, of: all }, simple: { count: simpleAutomated, of: simple } },
      wroteAgain: { automatic: after(true), reviewed: after(false) },
    };
  }
}
