import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../platform/database/database.js';
import { pageOf } from '../../platform/database/page.js';
import type { Page, PageRequest } from '../../platform/database/page.js';
import { PERIOD_START } from '../../tickets/period.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { AUTO_SEND } from './track-records.js';

export const WRITES_AGAIN_WITHIN = '3 days';

/** Of the ledger's reply `l`: whether the customer wrote more than thanks after it. */
export const WROTE_AGAIN = `exists (select from messages where ticket_id = l.subject::uuid and kind = 'customer'
  and outcome is distinct from 'no_reply_needed'
  and received_at between l.first_sent_at and l.first_sent_at + interval '${WRITES_AGAIN_WITHIN}')`;

/** Of the ledger's entry `l`, with the parameters of `PERIOD_START`. */
export const SENT_UNATTENDED = `l.tool = 'send_reply' and l.first_sent_at >= ${PERIOD_START}
  and l.status = 'succeeded' and l.approved_by = '${AUTO_SEND}'`;

export const unattendedReply = z.object({
  id: z.string(),
  ticketId: z.uuid(),
  externalId: z.string(),
  subject: z.string(),
  at: z.iso.datetime(),
  text: z.string(),
  asks: z.boolean().describe('It only asks a question, and so counts as no answer.'),
  wroteAgain: z.boolean().describe(`The customer wrote more than thanks within ${WRITES_AGAIN_WITHIN}.`),
});
type UnattendedReply = z.output<typeof unattendedReply>;

/** The replies that went out with no person. */
@Injectable()
export class Unattended {
  constructor(
    private readonly database: Database,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  /** Newest first. */
  async list(days: number, page: PageRequest): Promise<Page<UnattendedReply>> {
    const rows = await this.database.query<Omit<UnattendedReply, 'at'> & { seq: string; at: Date }>(
      `select l.id, l.seq, t.id as ticket_id, t.external_id, t.subject, l.first_sent_at as at,
         coalesce(args->>'text', '') as text, args->>'ticketStatus' is distinct from 'solved' as asks, ${WROTE_AGAIN} as wrote_again
       from ledger l join tickets t on t.id = l.subject::uuid
       where ${SENT_UNATTENDED} and ($3::bigint is null or l.seq < $3) order by l.seq desc limit $4`,
      [this.settings.timeZone, days, page.cursor, page.limit + 1],
    );
    const { items, next } = pageOf(rows, page);
    return { items: items.map(({ seq: _, at, ...reply }) => ({ ...reply, at: at.toISOString() })), next };
  }
}
