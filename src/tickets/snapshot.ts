import type { Requester } from '../connectors/helpdesks/helpdesk.js';
import { senderOf } from '../orders/requester.js';
import type { Sql } from '../platform/database/database.js';
import { prepared } from '../platform/database/prepared.js';
import { inEnglish } from '../sentences/sentences.js';
import { isTooMuch } from './conversation.js';
import type { Conversation, CustomerMessage } from './conversation.js';
import { knownTexts, markKnownQuotes } from './mail/known-quotes.js';
import { ownWords } from './mail/mail-text.js';
import { linesOf } from './mail/quoted-mail.js';
import { handedOffMessages, lastRequestOf } from './messages.js';
import type { MessageRow } from './messages.js';
import { isAnswered, newCode, withoutCodes } from './one-time-code.js';
import type { Ticket } from './ticket.js';

/** Room for the longest request, and for enough quoted mail after it to see that it is quoted. */
export const LONGEST_TEXT = 20_000;
export const MOST_MESSAGES = 60;
/** How many of a ticket's last messages are looked for in a quote. */
const MOST_QUOTED = 20;
const MOST_REMEMBERED = 12;
const LONGEST_REMEMBERED = 3000;

const READ_IN_QUOTE = inEnglish('quoted_read');

type Row = CustomerMessage & { requester: Requester; answered: boolean; receivedAt: Date };

/** The ticket as a run is to see it. Nothing, if no message waits for an answer. Those of `also` count as waiting. */
export async function snapshotOf(
  sql: Sql,
  ticket: Ticket,
  also: readonly string[] = [],
): Promise<Conversation | undefined> {
  const { earlier, untold = [], instruction = null, corrections = {}, notices = [] } = ticket.memory;
  const found = await sql.query<Row & Pick<Conversation, 'repliesInLastHour'>>(
    prepared(`select id, external_id, left(text, $3) as text, length(text) > $3 as cut, requester, order_numbers,
       jsonb_array_length(attachments) as attachments, outcome is not null as answered,
       to_json(created_at) as written_at, received_at, (
         select json_build_object('ticket', count(*) filter (where ticket_id = $1), 'sender', count(*))
         from (select $1::uuid as id union select id from tickets where sender = $5) theirs, lateral (
           select ticket_id from messages
           where ticket_id = theirs.id and kind = 'reply' and received_at > now() - interval '1 hour' offset 0) replies
       ) as replies_in_last_hour
     from messages where ticket_id = $1 and kind = 'customer' and (outcome is null or id = any($2))
     order by created_at desc, id desc limit $4`),
    [ticket.id, [...(earlier?.openMessages ?? []), ...also], LONGEST_TEXT, MOST_MESSAGES + 1, ticket.sender],
  );
  const stored = found
    .slice(0, MOST_MESSAGES)
    .map(({ repliesInLastHour: _, ...row }) => ({ ...row, answered: row.answered && !also.includes(row.id) }))
    .toReversed();
  const rows = await withQuotesMarked(sql, ticket, stored);
  const inferred = rows.some((row, index) => !row.answered && readsMore(row.text, stored[index]!.text));
  const open = rows.filter((row) => !row.answered);
  const last = open.at(-1)?.requester;
  if (!last) return undefined;

  // One unproven message taints the rest: it must not be acted on because a verified one follows it.
  const trusted = ({ requester }: Row) => requester.verified && senderOf(requester) === senderOf(last);
  const verified = open.every(trusted);
  const history = earlier ? await historyOf(sql, ticket, last, verified) : [];
  const proven = verified && [...rows, ...history].every(({ requester }) => !requester || requester.proven);
  const sentCode = verified ? earlier?.sentCode : undefined;
  const confirmed = sentCode && isAnswered(sentCode, open);
  return {
    helpdesk: ticket.helpdesk,
    externalId: ticket.externalId,
    subject: ticket.subject,
    requester: { ...last, verified, proven },
    messages: sentCode ? open.map((row) => ({ ...row, text: withoutCodes(row.text) })) : open,
    code: verified && !proven ? newCode() : undefined,
    overflowing: found.length > MOST_MESSAGES,
    earlier: earlier
      ? {
          language: earlier.language,
          orderNumbers: verified ? earlier.orderNumbers : [],
          messages: rows.filter((row) => row.answered && (trusted(row) || !verified)),
          timesAsked: earlier.timesAsked,
          acted: earlier.acted,
          asked: verified
            ? earlier.asked?.map((question) => (question.givesCode ? { ...question, confirmed } : question))
            : undefined,
          thread: history.map(({ requester, text }) =>
            requester ? { from: 'customer', text: ownWords(text) } : { from: 'shop', text },
          ),
        }
      : null,
    untold: untold.map(({ entryId: _, ...action }) => action),
    instruction,
    corrections,
    notices: inferred ? [...notices, READ_IN_QUOTE] : notices,
    receivedAt: ticket.memory.receipt?.at,
    repliesInLastHour: found[0]!.repliesInLastHour,
  };
}

/** For a person's answer: with what was handed off, and with the customer's last message even if that has had a reply. */
export async function snapshotToAnswer(sql: Sql, ticket: Ticket): Promise<Conversation | undefined> {
  const last = await lastRequestOf(sql, ticket.id);
  return last ? snapshotOf(sql, ticket, [...(await handedOffMessages(sql, ticket.id)), last]) : undefined;
}

/** What was said to someone else, or to them when they were verified and now are not, is left out with all before it. */
async function historyOf(sql: Sql, ticket: Ticket, last: Requester, verified: boolean) {
  const rows = await sql.query<{ text: string; requester: Requester | null }>(
    `select left(text, $2) as text, case when kind = 'customer' then requester end as requester from messages
     where ticket_id = $1 and (kind in ('reply', 'colleague') or kind = 'customer' and outcome is not null)
     order by id desc limit $3`,
    [ticket.id, LONGEST_REMEMBERED, MOST_REMEMBERED],
  );
  const isOthers = (who: Requester | null) => who && (who.verified !== verified || senderOf(who) !== senderOf(last));
  const end = rows.findIndex(({ requester }) => isOthers(requester));
  const theirs = rows.slice(0, end < 0 ? undefined : end);
  return theirs.slice(0, theirs.findLastIndex(({ requester }) => requester) + 1).toReversed();
}

const readsMore = (marked: string, stored: string) => marked !== stored && ownWords(marked) !== ownWords(stored);

/** A quote with no `>` is told from the words around it by what the ticket held before. */
async function withQuotesMarked(sql: Sql, ticket: Ticket, rows: Row[]): Promise<Row[]> {
  if (isTooMuch(rows) || !rows.some(({ text }) => linesOf(text).some(({ kind }) => kind === 'unsure'))) return rows;
  const history = await sql.query<Pick<MessageRow, 'id' | 'text'>>(
    `select id, left(text, $2) as text from messages
     where ticket_id = $1 and kind in ('customer', 'colleague', 'machine', 'reply', 'echo') order by id desc limit $3`,
    [ticket.id, LONGEST_TEXT, MOST_QUOTED],
  );
  const known = history.map(({ id, text }) => ({ id: Number(id), texts: knownTexts(text) }));
  return rows.map((row) => {
    const before = known.filter(({ id }) => id < Number(row.id)).flatMap(({ texts }) => texts);
    return { ...row, text: markKnownQuotes(row.text, before) };
  });
}
