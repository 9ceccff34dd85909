import type { Attachment, Requester } from '../../connectors/helpdesks/helpdesk.js';
import type { Sql } from '../../platform/database/database.js';
import { jsonb } from '../../platform/json.js';

/** `reply` is what we sent; `echo` is the helpdesk telling us so. Only `customer` messages ever reach a run. */
export type MessageKind = 'customer' | 'colleague' | 'note' | 'machine' | 'echo' | 'reply' | 'close';

export interface NewMessage {
  readonly ticketId: string;
  readonly kind: MessageKind;
  readonly text: string;
  readonly externalId?: string;
  readonly html?: string;
  readonly attachments?: readonly Attachment[];
  readonly requester?: Requester;
  readonly orderNumbers?: readonly string[];
  readonly replyId?: string;
  readonly createdAt?: Date;
}

/** False if the ticket already has a message with that external id. */
export async function addMessage(sql: Sql, message: NewMessage): Promise<boolean> {
  const { ticketId, externalId, kind, text, html, replyId, createdAt } = message;
  const documents = [message.attachments ?? [], message.requester ?? null, message.orderNumbers ?? []].map(jsonb);
  const added = await sql.query(
    `insert into messages
       (ticket_id, external_id, kind, text, html, reply_id, created_at, attachments, requester, order_numbers)
     values ($1, $2, $3, $4, $5, $6, coalesce($7, now()), $8, $9, $10) on conflict do nothing returning id`,
    [ticketId, externalId, kind, text, html, replyId, createdAt, ...documents],
  );
  return added.length > 0;
}

/** Records what became of the customer's unanswered messages: those named, or else all. */
export async function closeMessages(sql: Sql, ticketId: string, outcome: string, ids?: readonly string[]) {
  await sql.query(
    `update messages set outcome = $2
     where ticket_id = $1 and kind = 'customer' and outcome is null and ($3::bigint[] is null or id = any($3))`,
    [ticketId, outcome, ids],
  );
}

/** Makes answered messages wait for an answer again. */
export async function reopenMessages(sql: Sql, ticketId: string, ids: readonly string[]): Promise<void> {
  await sql.query('update messages set outcome = null where ticket_id = $1 and id = any($2)', [ticketId, ids]);
}

/** The ids of the replies that the helpdesk has echoed, and so has certainly received. */
export async function echoedReplies(sql: Sql, ticket: { helpdesk: string; externalId: string }): Promise<string[]> {
  const echoes = await sql.query<{ replyId: string }>(
    `select reply_id from messages m join tickets t on t.id = m.ticket_id
     where t.helpdesk = $1 and t.external_id = $2 and m.kind = 'echo'`,
    [ticket.helpdesk, ticket.externalId],
  );
  return echoes.map(({ replyId }) => replyId);
}
