import { OnWorkerEvent, Processor, WorkerHost } from '@nestjs/bullmq';
import { Inject, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import type { Job } from 'bullmq';
import { bulkhead } from 'cockatiel';
import { Database } from '../database/database.js';
import { Schedule } from '../schedule/schedule.js';
import { Log } from '../telemetry/log.js';
import { messageOf } from '../text.js';
import { Leases } from './leases.js';
import { QueueBackend } from './queue-backend.js';
import { QUEUE, WorkQueue, type WakeUp } from './work-queue.js';
import { LeaseLost, WORKER_SETTINGS, type WorkerSettings, type WorkHandler, type WorkRow } from './work.js';

const RENEW_EVERY_MS = 250;
const FINISH_WITHIN_MS = 4000;

/** Takes wake-ups from this process and from the queue, keeps the leases alive, and sweeps for due rows that have no wake-up. */
@Processor(QUEUE, {
  autorun: false,
  // BullMQ's defaults would leave the job of a killed worker for a minute, and fail it at the second crash.
  lockDuration: 10_000,
  stalledInterval: 5000,
  maxStalledCount: 10,
  runRetryDelay: 1000,
})
export class QueueWorker extends WorkerHost implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly inHand = new Set<Promise<unknown>>();
  private readonly places;
  /** The tables in which the last sweep found a row that has been kept waiting. */
  private readonly behind = new Set<string>();
  private closing = false;

  constructor(
    private readonly queue: WorkQueue,
    private readonly leases: Leases,
    private readonly database: Database,
    private readonly log: Log,
    private readonly schedule: Schedule,
    private readonly backend: QueueBackend,
    @Inject(WORKER_SETTINGS) private readonly settings: WorkerSettings,
  ) {
    super();
    this.places = bulkhead(settings.concurrency, Infinity);
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.worker.waitUntilReady();
    this.worker.concurrency = this.settings.concurrency;
    this.worker.run().catch((error: unknown) => this.log.error('The worker stopped', error));
    // What waits in the queue goes first, or a steady stream of new work would keep it there.
    this.queue.takeHere = (table, id) => this.behind.size === 0 && this.takeIfFree(table, id);
    for (const table of this.queue.handlers.keys()) {
      const run = () => this.leases.renew(table);
      this.schedule.add({ name: `renew ${table}`, on: 'workers', every: RENEW_EVERY_MS, run });
      this.schedule.add({ name: `sweep ${table}`, on: 'workers', run: () => this.sweep(table) });
    }
    this.schedule.start('workers');
  }

  process({ name, data }: Job<WakeUp>): Promise<void> {
    return this.take(name, data.id);
  }

  private takeIfFree(table: string, id: string): boolean {
    if (this.closing || this.places.executionSlots === 0 || !this.queue.handlers.has(table)) return false;
    this.take(table, id).catch((error: unknown) =>
      this.log.warn(`Cannot lease a row of ${table}: ${messageOf(error)}`),
    );
    return true;
  }

  private async take(table: string, id: string): Promise<void> {
    const handler = this.queue.handlers.get(table);
    if (!handler) return;
    const handle: WorkHandler<WorkRow> = (row, signal) =>
      handler(row as never, signal).catch((error: unknown) => {
        if (error instanceof LeaseLost || signal.aborted) return;
        this.log.error(`Work on ${table} broke off and will be taken up again`, error, { traceId: row.scope.traceId });
      });
    const work = this.places.execute(() => (this.closing ? undefined : this.leases.hold(table, id, handle)));
    this.inHand.add(work);
    await work.finally(() => this.inHand.delete(work));
  }

  @OnWorkerEvent('error')
  onError(error: Error): void {
    this.log.warn(`The worker lost its queue: ${messageOf(error)}`);
  }

  /** Work that does not finish in time is released to other workers. */
  async beforeApplicationShutdown(): Promise<void> {
    const impatience = setTimeout(() => this.leases.surrender(), FINISH_WITHIN_MS);
    this.closing = true;
    // BullMQ's own wait never ends while Redis is away. A job that is left unfinished only wakes its row once more.
    await Promise.allSettled([this.worker.close(this.backend.isRedis), ...this.inHand]);
    clearTimeout(impatience);
    await this.schedule.stop('workers');
  }

  private async sweep(table: string): Promise<void> {
    const due = await this.database.query<Pick<WorkRow, 'id' | 'epoch'> & { late: boolean }>(
      `select id, epoch, due_at < now() - interval '1 second' as late
       from ${table} where due_at <= now() order by due_at limit 200`,
    );
    if (due[0]?.late) this.behind.add(table);
    else this.behind.delete(table);
    // A late row's job may be waiting for a place in a worker that is full. The lease still gives a row to only one.
    const left = due.filter(({ id, late }) => !(late && this.takeIfFree(table, id)));
    // With no queue to share the work out, each worker takes what it can.
    if (!(await this.queue.enqueue(table, left))) for (const { id } of left) this.takeIfFree(table, id);
  }
}
