import type { Database, Sql, Transaction } from '../platform/database/database.js';
import { Grouped } from '../platform/database/grouped.js';
import { prepared } from '../platform/database/prepared.js';
import type { JournalEvent } from '../platform/journal/journal-event.js';
import type { JournalBatch } from '../platform/journal/journal.js';
import { jsonb } from '../platform/json.js';
import { LeaseLost } from '../platform/queue/work.js';
import type { Checkpoint, Checkpointer } from './checkpointer.js';
import type { NodeFailure, State } from './node.js';
import { storeCheckpoints, type CheckpointWrite, type RunRow } from './run-row.js';

/** Checkpoints of many runs in one statement. One that it has not stored is tried alone; its fence keeps it from being stored twice. */
export type GroupCommit = Grouped<CheckpointWrite, boolean>;
export const groupCommit = (sql: Sql): GroupCommit => new Grouped((writes) => storeCheckpoints(sql, writes, 'skip'));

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
    private readonly group: GroupCommit,
    private readonly batch: JournalBatch,
    private readonly hooks: RunHooks,
  ) {
    this.version = run.version;
  }

  commit({ node, patch, state, cursor, status, rows, failure }: Checkpoint): Promise<void> {
    const onEnded = status === 'completed' || status === 'failed' ? this.hooks.onEnded : undefined;
    return this.inTurn(async (events) => {
      const fence = { id: this.run.id, epoch: this.run.epoch, version: this.version };
      const write = { ...fence, status, cursor, node, patch, events, state: status === 'active' ? undefined : state };
      if (rows ?? onEnded) {
        await this.database.transaction(async (tx) => {
          // The domain's rows come first, so that its locks are always taken before the run's.
          await rows?.(tx);
          await onEnded?.(tx, failure);
          await storeAlone(tx, write);
        });
      } else if (!(await this.group.add(write))) {
        await storeAlone(this.database, write);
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
      this.fenced(events, {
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
      await this.fenced(events, {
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

  private async fenced(events: JournalEvent[], change: { set: string; parameters: unknown[] }) {
    const written = await this.database.query(
      prepared(`with run as (
         update runs set ${change.set} where id = $1 and epoch = $2 and version = $3 and leased returning id
       ) select append_journal($4) from run`),
      [this.run.id, this.run.epoch, this.version, jsonb(events), ...change.parameters],
    );
    if (written.length === 0) throw new LeaseLost();
  }
}

async function storeAlone(sql: Sql, write: CheckpointWrite): Promise<void> {
  const [stored] = await storeCheckpoints(sql, [write], 'wait');
  if (!stored) throw new LeaseLost();
}
