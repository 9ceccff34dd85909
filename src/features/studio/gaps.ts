import { Injectable } from '@nestjs/common';
import { gapKey } from '../../knowledge/written-article.js';
import { nameTerms } from '../../orders/requester.js';
import { Database } from '../../platform/database/database.js';

const ASKED = `tickets t, jsonb_array_elements_text(t.glance->'gaps') question`;
const MOST_RECENT = 1000;
const LONGEST_GREETING = 40;

/** The questions that no article answered. */
@Injectable()
export class Gaps {
  constructor(private readonly database: Database) {}

  async recent(): Promise<string[]> {
    const rows = await this.database.query<{ question: string }>(
      `select question from ${ASKED} group by 1 order by max(t.updated_at) desc limit ${MOST_RECENT}`,
    );
    return rows.map(({ question }) => question);
  }

  /** One that is asked again later, and is still not answered, is a gap again. */
  async close(article: string, questions: readonly string[]): Promise<void> {
    await this.database.query(
      `update articles set answers = answers ||
         (select coalesce(jsonb_object_agg(${gapKey('question')}, now()), '{}') from unnest($2::text[]) question)
       where name = $1`,
      [article, questions],
    );
  }

  /** What a colleague first wrote, in the helpdesk or here, on the newest such ticket. The greeting is left out. */
  async replyTo(question: string): Promise<string | null> {
    const [reply] = await this.database.query<{ text: string; name: string | null }>(
      `select m.text, t.glance->'requester'->>'name' as name from ${ASKED}, messages m
       where ${gapKey('question')} = ${gapKey('$1')} and m.ticket_id = t.id and m.text <> ''
         and (m.kind = 'colleague' or m.kind = 'reply' and exists (
           select from ledger l join approvals a on a.id = l.approval_id
           where l.id = m.reply_id and a.evidence->>'answer' is not null))
       order by t.created_at desc, m.id limit 1`,
      [question],
    );
    if (!reply) return null;
    const [first = '', ...rest] = reply.text.trim().split('\n');
    const isAddress = /[,，:：]\s*$/.test(first) || nameTerms(reply.name ?? '').some((term) => first.includes(term));
    const isGreeting = rest.length > 0 && first.length <= LONGEST_GREETING && isAddress;
    return (isGreeting ? rest.join('\n') : reply.text).trim();
  }
}
