import { Inject, Injectable } from '@nestjs/common';
import { Entity } from 'typeorm';
import { z } from 'zod';
import { ANY_ACTION } from '../../actions/kinds.js';
import { Field, Key } from '../../platform/database/columns.js';
import { Database } from '../../platform/database/database.js';
import { wordsOf } from '../../tickets/listing.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { TICKET_STATUSES } from '../../tickets/ticket.js';
import type { Ticket } from '../../tickets/ticket.js';
import { intent } from '../../tickets/wishes.js';
import type { Intent } from '../../tickets/wishes.js';

export const ticketRow = z.object({
  id: z.uuid(),
  externalId: z.string(),
  status: z.enum(TICKET_STATUSES),
  reason: z.string().nullable(),
  priority: z.int().describe('0 is a cancellation, 1 is pressing, 2 is routine.'),
  customer: z.string(),
  preview: z.string().describe("The start of the customer's last message."),
  intents: z.array(intent),
  orderNumbers: z.array(z.string()),
  actions: z
    .array(z.object({ type: ANY_ACTION.type, amount: z.string().optional() }))
    .describe('Of the pending review.'),
  needsLead: z.boolean(),
  autoSendAt: z.iso.datetime().nullable().describe('When its reply goes out by itself, if one waits for that.'),
  since: z.iso.datetime().describe('When it began to wait.'),
  viewers: z.array(z.string()).describe('Who else has it open.'),
});
export type TicketRow = z.output<typeof ticketRow>;

/** Each list's rows and their order. Each has an index of its own. */
const LISTS = {
  queue: { where: 'queued', key: 'priority, waiting_since, id', ascending: true },
  handoffs: { where: `status = 'handed_off'`, key: 'waiting_since, id', ascending: false },
  all: { where: 'true', key: 'waiting_since, id', ascending: false },
};
export const LIST_NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[];

export const FILTERS = {
  actions: `glance->'actions' <> '[]'`,
  replies: `glance->'actions' = '[]'`,
  lead: `glance->>'role' = 'lead'`,
};

export const LIST_CURSOR = /^(\d)_(\d{1,15})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

export interface ListRequest {
  readonly list: keyof typeof LISTS;
  readonly intent?: Intent;
  readonly language?: string;
  readonly only?: keyof typeof FILTERS;
  /** The start of a ticket's id, an order number, or the customer's name, address or phone. */
  readonly search?: string;
  readonly limit: number;
  readonly cursor?: string;
}

type Row = Ticket & { viewers: string[]; autoSendAt: Date | null };

@Entity('presence')
export class Presence {
  @Key('text') readonly account!: string;
  @Field('uuid') readonly ticketId!: string;
  @Field('timestamptz') readonly until!: Date;
}

@Injectable()
export class TicketList {
  constructor(
    private readonly database: Database,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  async page(request: ListRequest, account: string): Promise<{ items: TicketRow[]; next: string | null }> {
    const { where, key, ascending } = LISTS[request.list];
    const parameters: unknown[] = [];
    const bound = (value: unknown) => `$${parameters.push(value)}`;
    const conditions = [where];
    if (request.intent) conditions.push(`intents ? ${bound(request.intent)}`);
    if (request.language) conditions.push(`language = ${bound(request.language)}`);
    if (request.only) conditions.push(`status = 'awaiting_review' and ${FILTERS[request.only]}`);
    const words = wordsOf(request.search ?? '');
    if (words.length > 0) conditions.push(`search @@ ${bound(words.map(asPrefix).join(' & '))}::tsquery`);
    const [, priority, since, id] = LIST_CURSOR.exec(request.cursor ?? '') ?? [];
    if (id) {
      const last = [...(ascending ? [priority] : []), new Date(Number(since)), id];
      conditions.push(`(${key}) ${ascending ? '>' : '<'} (${last.map(bound).join()})`);
    }

    const rows = await this.database.query<Row>(
      `select t.*, array(select account from presence where ticket_id = t.id and account <> ${bound(account)}
                           and until > now() order by 1) as viewers,
         case when t.status = 'working' then (select due_at from auto_replies join approvals a on a.id = approval_id
           where a.subject = t.id::text and a.status = 'pending') end as auto_send_at
       from (select id, external_id, status, reason, priority, intents, order_numbers, glance, waiting_since
             from tickets where ${conditions.join(' and ')}
             order by ${ascending ? key : key.replaceAll(/\w+/g, '$& desc')} limit ${bound(request.limit + 1)}) t`,
      parameters,
    );
    const last = rows.length > request.limit ? rows[request.limit - 1]! : undefined;
    return {
      items: rows.slice(0, request.limit).map(rowOf),
      next: last ? `${last.priority}_${last.waitingSince.getTime()}_${last.id}` : null,
    };
  }

  async counts(): Promise<{ queue: number; handoffs: number; shadow: boolean }> {
    const count = (list: keyof typeof LISTS) =>
      `(select count(*)::int from tickets where ${LISTS[list].where}) as ${list}`;
    const [counts] = await this.database.query<{ queue: number; handoffs: number }>(
      `select ${count('queue')}, ${count('handoffs')}`,
    );
    return { ...counts!, shadow: this.settings.shadow };
  }

  /** Marks a ticket as open before `account` for the next few seconds, and says who else has it open. */
  async look(ticketId: string, account: string): Promise<string[]> {
    const others = await this.database.query<Pick<Presence, 'account'>>(
      `with mine as (
         insert into presence values ($2, $1, now() + interval '10 seconds')
         on conflict (account) do update set ticket_id = excluded.ticket_id, until = excluded.until)
       select account from presence where ticket_id = $1 and account <> $2 and until > now() order by 1`,
      [ticketId, account],
    );
    return others.map((other) => other.account);
  }
}

/** Quoted, so that nothing in a search is read as an operator. */
const asPrefix = (word: string) => `'${word.replace(/['\\]/g, '$&$&')}':*`;

function rowOf({
  id,
  externalId,
  status,
  reason,
  priority,
  intents,
  orderNumbers,
  glance,
  waitingSince,
  viewers,
  autoSendAt,
}: Row): TicketRow {
  const pending = status === 'awaiting_review';
  const { name, email, phone } = glance.requester ?? {};
  return {
    id,
    externalId,
    status,
    reason,
    priority,
    customer: name || email || phone || '',
    preview: glance.preview ?? '',
    intents,
    orderNumbers,
    actions: (pending && glance.actions) || [],
    needsLead: pending && glance.role === 'lead',
    autoSendAt: autoSendAt?.toISOString() ?? null,
    since: waitingSince.toISOString(),
    viewers,
  };
}
