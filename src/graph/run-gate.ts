import { Injectable } from '@nestjs/common';
import type { CallContext } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import { WorkQueue } from '../platform/queue/work-queue.js';
import { RUNS, type RunRow } from './run-row.js';

/** How the application sheds load. Each is asked as a worker takes a run. */
export interface LoadPolicy {
  /** If new runs are to wait their turn: for how long at most. */
  holdFor(): number | undefined;
  /** Runs that wait go in falling order of this. */
  priorityOf(context: CallContext): Promise<number>;
  withoutModels(run: RunRow): boolean;
}

/** Holds back runs that have not begun. A held run is still due after its longest wait, so none can be stranded. */
@Injectable()
export class RunGate {
  private policy?: LoadPolicy;

  constructor(
    private readonly database: Database,
    private readonly queue: WorkQueue,
  ) {}

  follow(policy: LoadPolicy): void {
    this.policy = policy;
  }

  withoutModels(run: RunRow): boolean {
    return this.policy?.withoutModels(run) ?? false;
  }

  /** True if the run is held, and its lease given up. A run is held only once. */
  async hold(run: RunRow, context: CallContext): Promise<boolean> {
    const longest = run.version === 0 && run.heldAt === null ? this.policy?.holdFor() : undefined;
    if (longest === undefined) return false;
    const heldAt = new Date();
    const priority = await this.policy!.priorityOf(context);
    await this.database.query(
      `update runs set leased = false, held_at = $3, priority = $4,
         held_until = now() + $5 * interval '1 ms', due_at = now() + $5 * interval '1 ms'
       where id = $1 and epoch = $2`,
      [run.id, run.epoch, heldAt, priority, longest],
    );
    context.record({ layer: 'harness', name: 'run.held', data: { priority } });
    return true;
  }

  /** Lets `count` held runs go. Those that were cancelled, or have waited their longest, take no turn. */
  async release(count: number): Promise<void> {
    const waits = `status = 'active' and version = 0 and not leased`;
    const touched = await this.database.query<Pick<RunRow, 'id' | 'epoch'> & { waits: boolean }>(
      `with turn as (
         select id, true as waits from runs where priority is not null and ${waits}
         order by priority desc, held_at limit $1 for no key update skip locked
       ), gone as (
         select id, false from runs where priority is not null and not (${waits}) for no key update skip locked
       )
       update runs r set priority = null, epoch = epoch + waits::int, due_at = case when waits then now() else due_at end,
         held_until = least(held_until, now())
       from (select * from turn union all select * from gone) t where r.id = t.id returning r.id, epoch, waits`,
      [count],
    );
    const waiting = touched.filter((run) => run.waits);
    this.queue.wake(RUNS, waiting);
  }
}
