import { pipeline, Readable } from 'node:stream';
import { Inject, Injectable } from '@nestjs/common';
import { stringify } from 'csv-stringify';
import { actionOf } from '../../actions/calls.js';
import type { Address } from '../../connectors/shops/shop.js';
import { Mask } from '../../harness/model/masking.js';
import type { ToolCall } from '../../harness/tools/tool.js';
import { personalIn } from '../../orders/addresses.js';
import { describeAction } from '../../orders/order-action.js';
import { nameTerms } from '../../orders/requester.js';
import type { Scope } from '../../platform/call-context.js';
import { Database } from '../../platform/database/database.js';
import { evidencePath } from '../../platform/journal/evidence.js';
import type { EventRow } from '../../platform/journal/journal-rows.js';
import { PERIOD_START } from '../../tickets/period.js';
import { TICKET_SETTINGS } from '../../tickets/ticket-settings.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import type { Ticket } from '../../tickets/ticket.js';
import { EDITED } from './by-request.js';
import { disarmed } from './csv-cell.js';

const BATCH = 500;
/** The journal's names, as its index for the audit trail lists them, and what the export calls each. */
const EVENTS = {
  'approval.changed': 'review',
  'ledger.changed': 'write',
  'pause.changed': 'pause',
  'ticket.controlled': 'ticket',
  'account.changed': 'account',
  'breaker.changed': 'breaker',
  'release.changed': 'release',
  'article.changed': 'article',
};
const COLUMNS = [
  'time',
  'ticket',
  'subject',
  'trace',
  'event',
  'status',
  'by',
  'what',
  'text',
  'note',
  'evidence',
  'edited',
];
/** The journal has auto-send as one more channel that is let run or held. */
const OF_AUTO_SEND = /^auto-send(: |$)/;
const PRIVATE_FACTS = '$.facts[*] ? (@.name == "address" || @.name == "code").value';

interface Row extends Pick<EventRow, 'seq' | 'at' | 'traceId'> {
  readonly name: keyof typeof EVENTS;
  readonly data: {
    status: string;
    by: string | null;
    channel?: string;
    release?: string;
    article?: string;
    account?: string;
    role?: string;
  };
  readonly externalId: string | null;
  readonly subject: string | null;
  readonly glance: Ticket['glance'] | null;
  readonly scope: Scope | null;
  readonly calls: ToolCall[] | null;
  /** Of the review behind it: the addresses and the one-time code as its draft has them, and each new address. */
  readonly privateFacts: string[] | null;
  readonly addresses: Address[] | null;
  readonly note: string | null;
  /** Of an approval: whether its reply is in other words than the draft's. */
  readonly edited: boolean | null;
  /** Of a write that has come to an outcome: how many steps, screenshots and logs its tool has left. */
  readonly evidence: { steps: number; screenshots: number; logs: number } | null;
}

/** The audit trail as a spreadsheet: each decision and each change of a write, and who was behind it. */
@Injectable()
export class AuditExport {
  constructor(
    private readonly database: Database,
    @Inject(TICKET_SETTINGS) private readonly settings: TicketSettings,
  ) {}

  /** The byte-order mark tells Excel of UTF-8. */
  csv(days: number): Readable {
    const options = {
      header: true,
      columns: COLUMNS,
      bom: true,
      cast: { string: disarmed },
      quoted_string: true,
      record_delimiter: 'windows',
    };
    return pipeline(Readable.from(this.records(days)), stringify(options), () => {});
  }

  private async *records(days: number): AsyncGenerator<string[]> {
    for (let after: string | undefined = '0'; after;) {
      const rows: Row[] = await this.database.query<Row>(
        `select j.seq, j.at, j.name, j.trace_id, j.data, t.external_id, t.subject, t.glance, a.scope,
           jsonb_path_query_array(behind.evidence, '${PRIVATE_FACTS}') as private_facts,
           jsonb_path_query_array(behind.evidence, '$.actions[*].address')
             || jsonb_path_query_array(behind.evidence, '$.asked[*].request.address') as addresses,
           case when l.id is not null then jsonb_build_array(jsonb_build_object('tool', l.tool, 'args', l.args, 'resource', l.resource))
                when j.data->>'status' = 'approved' then a.approved_calls else a.calls end as calls,
           case when j.data->>'status' = coalesce(l.status, a.status) then coalesce(l.detail, a.note, 'Outside the policy: ' || (a.evidence->'answer'->>'reason')) end as note,
           case when j.data->>'status' = 'approved' and a.erased_at is null then ${EDITED} end as edited,
           case when l.id is not null and j.data->>'status' not in ('queued', 'sent') then
             (select jsonb_build_object('steps', count(e.data->'step'), 'logs', count(*) - count(e.data->'step'),
                       'screenshots', count(*) filter (where e.data @> '{"screenshot": true}'))
              from journal e where e.trace_id = j.trace_id and e.data ? 'evidence' and e.data->>'entryId' = l.id
              having count(*) > 0) end as evidence
         from (select * from journal
               where name in ('${Object.keys(EVENTS).join("', '")}')
                 and seq > $3 and at >= ${PERIOD_START}
               order by seq limit ${BATCH}) j
         left join approvals a on a.id = (j.data->>'approvalId')::uuid
         left join ledger l on l.id = j.data->>'entryId'
         left join approvals behind on behind.id = coalesce(a.id, l.approval_id)
         left join tickets t on t.id = coalesce(a.subject, l.subject, j.data->>'ticketId')::uuid
         order by j.seq`,
        [this.settings.timeZone, days, after],
      );
      yield* rows.map(recordOf);
      after = rows.at(BATCH - 1)?.seq;
    }
  }
}

function recordOf(row: Row): string[] {
  const { at, name, traceId, data, externalId, subject, glance, scope, calls, note, evidence } = row;
  const mask = new Mask([
    ...(scope?.maskTerms ?? []),
    ...nameTerms(glance?.requester?.name),
    ...(glance?.personal ?? []),
    ...(row.privateFacts ?? []),
    ...(row.addresses ?? []).flatMap((shippingAddress) => personalIn({ shippingAddress })),
  ]);
  const what = (calls ?? []).map((call) => {
    const action = actionOf(call);
    return action ? describeAction(action) : call.tool;
  });
  const { text, summary } = (calls?.findLast((call) => !actionOf(call))?.args ?? {}) as {
    text?: string;
    summary?: string;
  };
  const masked = [text ?? summary, note].map((words) => mask.hide(words ?? ''));
  return [
    at.toISOString(),
    externalId ?? '',
    mask.hide(subject ?? ''),
    traceId,
    OF_AUTO_SEND.test(data.channel ?? '') ? 'auto-send' : EVENTS[name],
    data.status,
    data.by ?? '',
    [data.channel?.replace(OF_AUTO_SEND, '') ?? data.release ?? data.article, data.account, data.role, ...what]
      .filter(Boolean)
      .join('; '),
    ...masked,
    evidence
      ? `steps: ${evidence.steps}, screenshots: ${evidence.screenshots}, logs: ${evidence.logs}; ${evidencePath(traceId)}`
      : '',
    row.edited === null ? '' : row.edited ? 'yes' : 'no',
  ];
}
