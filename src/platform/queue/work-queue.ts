import { InjectQueue } from '@nestjs/bullmq';
import { Injectable } from '@nestjs/common';
import type { BeforeApplicationShutdown, OnModuleInit } from '@nestjs/common';
import { Queue } from 'bullmq';
import { Log } from '../telemetry/log.js';
import { messageOf } from '../text.js';
import { untilReady } from './queue-backend.js';
import type { WorkHandler, WorkRow } from './work.js';

export const QUEUE = 'wake-ups';
/** On PostgreSQL a bulk costs about as much as this many single jobs, whatever its size. */
const SMALLEST_BULK = 10;
const GATHER_MS = 250;

/** A job is named after a table and carries the id of a row. The row is the truth; the job may be lost. */
export interface WakeUp {
  readonly id: string;
}

@Injectable()
export class WorkQueue implements OnModuleInit, BeforeApplicationShutdown {
  readonly handlers = new Map<string, WorkHandler<never>>();
  /** Set where this process is a worker. True if it has begun on the row, which then needs no job. */
  takeHere?: (table: string, id: string) => boolean;
  private spell?: { readonly timer: NodeJS.Timeout; readonly jobs: Job[] };

  constructor(
    @InjectQueue(QUEUE) private readonly queue: Queue<WakeUp>,
    private readonly log: Log,
  ) {
    queue.on('error', (error) => log.warn(`The queue failed: ${messageOf(error)}`));
  }

  async onModuleInit(): Promise<void> {
    await untilReady(this.queue);
  }

  /** What was being gathered is left to the sweeper. */
  beforeApplicationShutdown(): void {
    clearTimeout(this.spell?.timer);
  }

  /** Declares that the rows of `table` are work. */
  handle<Row extends WorkRow>(table: string, handler: WorkHandler<Row>): void {
    this.handlers.set(table, handler);
  }

  /** Asks for a worker. It never fails: what the queue loses, the sweeper finds. */
  wake(table: string, rows: readonly Pick<WorkRow, 'id' | 'epoch'>[], delay = 0): void {
    for (const row of rows) {
      if (delay > 0 || !this.takeHere?.(table, row.id)) this.send(jobOf(table, row, delay));
    }
  }

  /** Whether the queue has taken the wake-ups. */
  enqueue(table: string, rows: readonly Pick<WorkRow, 'id' | 'epoch'>[]): Promise<boolean> {
    return this.add(rows.map((row) => jobOf(table, row, 0)));
  }

  /** The first jobs of a quarter second go at once. In a rush, the rest go together at its end. */
  private send(job: Job): void {
    const { jobs } = (this.spell ??= { jobs: [], timer: setTimeout(() => this.endSpell(), GATHER_MS).unref() });
    if (jobs.push(job) <= SMALLEST_BULK) void this.add([job]);
  }

  private endSpell(): void {
    void this.add(this.spell!.jobs.slice(SMALLEST_BULK));
    this.spell = undefined;
  }

  private async add(jobs: Job[]): Promise<boolean> {
    try {
      if (jobs.length < SMALLEST_BULK)
        await Promise.all(jobs.map(({ name, data, opts }) => this.queue.add(name, data, opts)));
      else await this.queue.addBulk(jobs);
      return true;
    } catch (error) {
      this.log.warn(`A wake-up was not queued: ${messageOf(error)}`);
      return false;
    }
  }
}

type Job = ReturnType<typeof jobOf>;

function jobOf(table: string, { id, epoch }: Pick<WorkRow, 'id' | 'epoch'>, delay: number) {
  // One id for each epoch: waking a row again while its job still waits adds nothing.
  const opts = { jobId: `${table}-${id}-${epoch}`, delay, removeOnComplete: true, removeOnFail: true };
  return { name: table, data: { id }, opts };
}
