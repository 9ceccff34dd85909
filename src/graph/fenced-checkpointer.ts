import type { Database, Sql, Transaction } from '../platform/database/database.js';
import type { JournalEvent } from '../platform/journal/journal-event.js';
import type { JournalBatch } from '../platform/journal/journal.js';
import { jsonb } from '../platform/json.js';
import { LeaseLost } from '../platform/queue/work.js';
import type { Checkpoint, Checkpointer } from './checkpointer.js';
import type { NodeFailure, State } from './node.js';
import type { RunRow } from './run-row.js';

export interface RunHooks {
  readonly mayRetry: () => boolean;
  readonly retryDelay: (progressed: boolean) => number;
  readonly wake: (delay: number) => void;
  readonly onEnded?: (tx: Transaction, failure?: NodeFailure) => Promise<void>;
  /** A write did not go through, so the execution must stop: what it believes may no longer be what is stored. */
  readonly onBroken: (error: unknown) => void;
}

/** Stores a leased run's progress. Each write is one statement that applies only under the epoch and version held. */
export class FencedCheckpointer implements Checkpointer {
  /** Calls that were made, although the commit that they belonged to did not go through. */
  readonly unstored: JournalEvent[] = [];
  private version: number;
  private progressed = false;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly run: RunRow,
    private readonly database: Database,
    private readonly batch: JournalBatch,
    private readonly hooks: RunHooks,
  ) {
    this.version = run.version;
  }

  commit({ node, patch, state, cursor, status, rows, failure }: Checkpoint): Promise<void> {
    const write = (sql: Sql, events: JournalEvent[]) =>
      this.fenced(sql, events, {
        set: `version = version + 1, status = $5, cursor = $6, paused_node = case when $5 = 'paused' then $7 end,
              resumed_with = null, progress = progress - $7, attempts = 0, lost_leases = 0, failing_since = null,
              state = coalesce($8, state), state_version = case when $8 is null then state_version else version + 1 end,
              leased = $5 = 'active', due_at = case when $5 = 'active' then due_at end`,
        also: ', checkpoint as (insert into checkpoints select id, version, $7, $9 from run)',
        parameters: [status, jsonb(cursor), node, status === 'active' ? null : jsonb(state), jsonb(patch)],
      });
    const onEnded = status === 'completed' || status === 'failed' ? this.hooks.onEnded : undefined;
    return this.inTurn(async (events) => {
      if (rows ?? onEnded) {
        await this.database.transaction(async (tx) => {
          // The domain's rows come first, so that its locks are always taken before the run's.
          await rows?.(tx);
          await onEnded?.(tx, failure);
          await write(tx, events);
        });
      } else {
        await write(this.database, events);
      }
      this.version++;
      this.progressed = true;
    });
  }

  progressOf(node: string): unknown {
    return this.run.progress[node];
  }

  saveProgress(node: string, progress: unknown): Promise<void> {
    return this.inTurn((events) =>
      this.fenced(this.database, events, {
        set: 'progress = progress || $5, lost_leases = 0',
        parameters: [jsonb({ [node]: progress })],
      }),
    );
  }

  mayRetry(): boolean {
    return this.progressed || this.hooks.mayRetry();
  }

  retryLater(state: State): Promise<void> {
    return this.inTurn(async (events) => {
      const delay = this.hooks.retryDelay(this.progressed);
      await this.fenced(this.database, events, {
        set: `state = $5, state_version = version, leased = false, due_at = now() + $6 * interval '1 ms',
              attempts = attempts + 1, failing_since = coalesce(failing_since, now())`,
        parameters: [jsonb(state), delay],
      });
      this.hooks.wake(delay);
    });
  }

  /** Parallel nodes write one after another, each with the journal as it stands. */
  private inTurn(write: (events: JournalEvent[]) => Promise<void>): Promise<void> {
    const turn = this.last.then(async () => {
      const events = this.batch.drain();
      try {
        await write(events);
      } catch (error) {
        this.unstored.push(...events.filter((event) => event.layer !== 'graph'));
        this.hooks.onBroken(error);
        throw error;
      }
    });
    this.last = turn;
    return turn;
  }

  private async fenced(
    sql: Sql,
    events: JournalEvent[],
    change: { set: string; also?: string; parameters: unknown[] },
  ) {
    const written = await sql.query(
      `with run as (
         update runs set ${change.set} where id = $1 and epoch = $2 and version = $3 and leased returning id, version
       ) ${change.also ?? ''}
       select append_journal($4) from run`,
      [this.run.id, this.run.epoch, this.version, jsonb(events), ...change.parameters],
    );
    if (written.length === 0) throw new LeaseLost();
  }
}
