import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Entity, IsNull } from 'typeorm';
import { newTraceId, type Scope } from '../../platform/call-context.js';
import { Field, Key } from '../../platform/database/columns.js';
import { Database, type Transaction } from '../../platform/database/database.js';
import { jsonb } from '../../platform/json.js';
import { WorkQueue } from '../../platform/queue/work-queue.js';
import { LeaseLost, WorkRow } from '../../platform/queue/work.js';
import { NoticeRow, type Notice, type StoredNotice } from './notice.js';

export const OUTBOXES = 'outboxes';

@Entity(OUTBOXES)
export class Outbox extends WorkRow {
  @Key('uuid') readonly id!: string;
  @Field('text') readonly notifier!: string;
  @Field('timestamptz') readonly freeAt!: Date;
}

/** A digest waits a moment for the rest of its crowd, and keeps its distance from the one before. */
const GATHER = `interval '3 seconds'`;
const DIGEST_EVERY = `interval '1 minute'`;
const TRY_FOR = `interval '6 hours'`;
const KEEP_FOR = `interval '7 days'`;

const WAITING = 'notifier = $1 and outcome is null';
const WAKE = 'returning id, epoch, ceil(extract(epoch from due_at - now()) * 1000)::int as delay';
type Wake = Pick<WorkRow, 'id' | 'epoch'> & { readonly delay: number | null };

/** What came of a try. With no `outcome`, the post is to be tried again. */
export interface Try {
  readonly postId: string;
  readonly outcome?: 'delivered' | 'failed';
  readonly error?: string;
  /** For how many milliseconds the notifier is to be left alone. */
  readonly pause: number;
}

/**
 * The notices that wait for each notifier. The piece of work is a notifier's outbox and not a notice, so that one
 * worker at a time posts to it, in order and at its pace.
 */
@Injectable()
export class Outboxes {
  constructor(
    private readonly database: Database,
    private readonly queue: WorkQueue,
  ) {}

  async add(tx: Transaction, notifiers: readonly string[], notice: Notice<string>): Promise<void> {
    const scope: Scope = { traceId: newTraceId(), principal: { id: 'notifier', roles: [] }, maskTerms: [] };
    // This locks each row even where it changes none, so that `release` cannot miss the notice.
    const sooner = await tx.query<Wake>(
      `insert into outboxes as o (notifier, scope, due_at) select unnest($1::text[]), $2, now()
       on conflict (notifier) do update set due_at = greatest(now(), o.free_at), epoch = o.epoch + 1
       where not o.leased and coalesce(o.due_at, 'infinity') > greatest(now(), o.free_at) ${WAKE}`,
      [notifiers.toSorted(), jsonb(scope)],
    );
    await tx.query(
      `insert into notices (notifier, event, content, ready_at)
       select name, $2, $3, case when $4 then greatest(clock_timestamp() + ${GATHER},
           (select max(taken_at) from notices where notifier = name and event = $2) + ${DIGEST_EVERY})
         else clock_timestamp() end
       from unnest($1::text[]) as name`,
      [notifiers, notice.event, jsonb(notice), notice.digest !== undefined],
    );
    this.wake(tx, sooner);
  }

  /** Gives up the notices that have waited too long, those of one post together. Returns how many. */
  async expire({ notifier }: Outbox): Promise<number> {
    const expired = await this.database.query(
      `update notices n set outcome = 'failed', error = coalesce(error, 'its turn did not come')
       where ${WAITING} and created_at < now() - ${TRY_FOR} and not exists (
         select from notices where ${WAITING} and post_id = n.post_id and created_at >= now() - ${TRY_FOR})
       returning seq`,
      [notifier],
    );
    return expired.length;
  }

  /** The notices of the post that is being tried, or else of the next one. A post keeps its id and its notices. */
  take(outbox: Outbox, digestSize: number): Promise<StoredNotice[]> {
    return this.holding(outbox, async (tx) => {
      await tx.query(
        `with first as (
           select seq, event, content ? 'digest' as gathers from notices where ${WAITING} and ready_at <= now()
             and not exists (select from notices where ${WAITING} and post_id is not null)
           order by ready_at, seq limit 1)
         update notices set post_id = $2, taken_at = now() where seq in (
           select n.seq from notices n join first using (event)
           where ${WAITING} and (n.seq = first.seq or gathers and content ? 'digest') order by n.seq limit $3)`,
        [outbox.notifier, randomUUID(), digestSize],
      );
      return tx.query<StoredNotice>(
        `select post_id, created_at, content from notices where ${WAITING} and post_id is not null order by seq`,
        [outbox.notifier],
      );
    });
  }

  /** Stores the try, if there was one, ends the lease, and makes the outbox due for whatever still waits in it. */
  release(outbox: Outbox, tried?: Try): Promise<void> {
    return this.holding(outbox, async (tx) => {
      if (tried) {
        const { postId, outcome = null, error = null } = tried;
        await tx.table(NoticeRow).update({ notifier: outbox.notifier, postId, outcome: IsNull() }, { outcome, error });
      }
      const due = await tx.query<Wake>(
        `with pause as (select now() + $2 * interval '1 ms' as until)
         update outboxes set leased = false, lost_leases = 0, epoch = epoch + 1, free_at = until,
           due_at = (select greatest(ready_at, until) from notices where ${WAITING} order by ready_at limit 1),
           attempts = case when $3 then attempts + 1 else 0 end,
           failing_since = case when $3 then coalesce(failing_since, now()) end
         from pause where notifier = $1 ${WAKE}`,
        [outbox.notifier, tried?.pause ?? 0, tried !== undefined && !tried.outcome],
      );
      this.wake(tx, due);
    });
  }

  /** For each notifier with notices that are ready and not yet posted, for how long the oldest has been. */
  lateness(): Promise<{ notifier: string; seconds: number }[]> {
    return this.database.query(
      `select notifier, extract(epoch from now() - min(ready_at))::float as seconds
       from notices where outcome is null and ready_at <= now() group by notifier`,
    );
  }

  async prune(): Promise<void> {
    await this.database.query(`delete from notices where outcome is not null and created_at < now() - ${KEEP_FOR}`);
  }

  /** The lock comes in a statement of its own, so that those of `work` see all that was added before it. */
  private holding<T>({ id, epoch }: Outbox, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.database.transaction(async (tx) => {
      const ours = await tx.query('select from outboxes where id = $1 and epoch = $2 for update', [id, epoch]);
      if (ours.length === 0) throw new LeaseLost();
      return work(tx);
    });
  }

  private wake(tx: Transaction, rows: readonly Wake[]): void {
    for (const { delay, ...row } of rows) {
      if (delay !== null) tx.afterCommit(() => this.queue.wake(OUTBOXES, [row], Math.max(delay, 0)));
    }
  }
}
