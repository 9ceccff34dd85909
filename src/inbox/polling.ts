import { Inject, Injectable } from '@nestjs/common';
import { Entity, In, LessThan } from 'typeorm';
import { HELPDESKS } from '../connectors/helpdesks/helpdesk.js';
import type { ApiHelpdesk, Changes, Helpdesks } from '../connectors/helpdesks/helpdesk.js';
import { Governor } from '../harness/governor.js';
import { HARNESS_SETTINGS } from '../harness/harness-settings.js';
import type { HarnessSettings } from '../harness/harness-settings.js';
import { data } from '../harness/result.js';
import { scopeOf } from '../orders/requester.js';
import { createContext, newTraceId } from '../platform/call-context.js';
import type { CallContext } from '../platform/call-context.js';
import { Field, Key } from '../platform/database/columns.js';
import { Database } from '../platform/database/database.js';
import { Journal } from '../platform/journal/journal.js';
import { Schedule } from '../platform/schedule/schedule.js';
import { Ticket } from '../tickets/ticket.js';
import { ThreadQueue } from './thread-queue.js';

/** Each poll reaches this far behind the last, for a helpdesk whose clock or search index is behind. */
const OVERLAP = '5 minutes';
/** With polling off, old rows are still cleared away. */
const IDLE_TURN_MS = 3_600_000;

@Entity('polls')
export class Poll {
  @Key('text') readonly helpdesk!: string;
  @Field('timestamptz') readonly firstStart!: Date;
  @Field('timestamptz') readonly polledUntil!: Date;
  @Field('timestamptz') readonly nextAt!: Date;
}

/** Finds the changes whose webhooks never came. One worker polls at a time, and each does so as it starts. */
@Injectable()
export class Polling {
  constructor(
    @Inject(HELPDESKS) helpdesks: Helpdesks,
    @Inject(HARNESS_SETTINGS) private readonly settings: HarnessSettings,
    private readonly database: Database,
    private readonly governor: Governor,
    private readonly journal: Journal,
    private readonly threads: ThreadQueue,
    schedule: Schedule,
  ) {
    for (const [name, helpdesk] of helpdesks) {
      if (helpdesk.style !== 'api') continue;
      let starting = true;
      const run = async (signal: AbortSignal) => {
        const turn = await this.takeTurn(name, helpdesk.settings.pollEvery || IDLE_TURN_MS, starting);
        starting = false;
        if (!turn) return;
        await this.threads.prune();
        if (helpdesk.settings.pollEvery > 0) await this.poll(name, helpdesk, turn, signal);
      };
      schedule.add({ name: `poll ${name}`, on: 'workers', run });
    }
  }

  private async takeTurn(name: string, every: number, anyway: boolean) {
    const [turn] = await this.database.query<{ since: Date; now: Date }>(
      `insert into polls as p (helpdesk, next_at) values ($1, now() + $2 * interval '1 ms')
       on conflict (helpdesk) do update set next_at = excluded.next_at where $3 or p.next_at <= now()
       returning greatest(first_start, polled_until - interval '${OVERLAP}') as since, now()`,
      [name, every, anyway],
    );
    return turn;
  }

  /** The mark moves only when every page has been read, so a poll that fails is made up for by the next. */
  private async poll(name: string, helpdesk: ApiHelpdesk, turn: { since: Date; now: Date }, signal: AbortSignal) {
    const scope = scopeOf(newTraceId(), { verified: false });
    // The events reach the log and the metrics. They belong to no ticket, so they are not stored.
    const { record } = this.journal.batch({ traceId: scope.traceId, runId: null });
    const context = createContext(scope, { signal, record });
    let cursor: string | undefined;
    do {
      const page = await this.fetch(name, helpdesk, { since: turn.since, cursor }, context);
      if (page.kind === 'error') return;
      await this.askFor(name, page.data.tickets);
      cursor = page.data.cursor;
    } while (cursor !== undefined);
    const behind = { helpdesk: name, polledUntil: LessThan(turn.now) };
    await this.database.table(Poll).update(behind, { polledUntil: turn.now });
  }

  private fetch(name: string, helpdesk: ApiHelpdesk, input: { since: Date; cursor?: string }, context: CallContext) {
    const policy = { service: null, timeout: this.settings.toolTimeout, retries: this.settings.retries };
    return this.governor.govern({ kind: 'tool', name: 'poll_helpdesk', input: { name } }, context, (attempt) =>
      attempt(policy, async (signal) => data(await helpdesk.changedSince(input.since, input.cursor, signal))),
    );
  }

  private async askFor(name: string, changed: Changes['tickets']): Promise<void> {
    if (changed.length === 0) return;
    await this.database.transaction(async (tx) => {
      const where = { helpdesk: name, externalId: In(changed.map(({ ticketId }) => ticketId)) };
      const known = await tx.table(Ticket).find({ select: { externalId: true }, where });
      const ids = new Set(known.map(({ externalId }) => externalId));
      const concerned = changed.filter(({ ticketId, wanted }) => wanted !== false || ids.has(ticketId));
      await this.threads.ask(tx, name, concerned);
    });
  }
}
