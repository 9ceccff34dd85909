import { fail } from 'node:assert';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, Optional } from '@nestjs/common';
import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import { Log } from '../telemetry/log.js';
import { messageOf } from '../text.js';

/** The period, in milliseconds, of the jobs that name none. Only a test sets it. */
export const TICK = Symbol('tick');

type Place = 'workers' | 'all processes';

export interface Job {
  readonly name: string;
  readonly on: Place;
  /** Milliseconds from the end of one run to the start of the next. Left out, it is one tick. */
  readonly every?: number | (() => number);
  /** `signal` fires when the process stops, which then waits for the run to end. */
  readonly run: (signal: AbortSignal) => Promise<unknown>;
}

/** All periodic work. A job runs at the start and then after each period, never beside itself, whether or not it failed. */
@Injectable()
export class Schedule implements OnApplicationBootstrap, OnModuleDestroy {
  /** Each job, with the end of its latest run. */
  private readonly jobs = new Map<Job, Promise<unknown>>();
  private readonly started = new Map<Place, AbortController>();

  constructor(
    private readonly log: Log,
    @Optional() @Inject(TICK) readonly tick: number = 1000,
  ) {}

  add(job: Job): void {
    if (this.started.has(job.on)) throw new Error(`The job "${job.name}" is added after the start`);
    this.jobs.set(job, Promise.resolve());
  }

  onApplicationBootstrap(): void {
    this.start('all processes');
  }

  onModuleDestroy(): Promise<void> {
    return this.stop('all processes');
  }

  /** The worker starts and stops the jobs of workers, since its leases must be renewed until its work has ended. */
  start(place: Place): void {
    const stopper = new AbortController();
    setMaxListeners(0, stopper.signal);
    this.started.set(place, stopper);
    for (const job of this.jobs.keys()) if (job.on === place) void this.repeat(job, stopper.signal);
  }

  async stop(place: Place): Promise<void> {
    this.started.get(place)?.abort();
    for (const [job, latest] of this.jobs) if (job.on === place) await latest;
  }

  /** For tests: runs the named jobs, or all that have started, one after the other and afresh. A failure is thrown. */
  async runNow(...names: string[]): Promise<void> {
    const all = [...this.jobs.keys()];
    const named = names.map((name) => all.find((job) => job.name === name) ?? fail(`There is no job "${name}"`));
    for (const job of names.length > 0 ? named : all.filter(({ on }) => this.started.has(on))) {
      await this.run(job, (this.started.get(job.on) ?? new AbortController()).signal);
    }
  }

  private async repeat(job: Job, signal: AbortSignal): Promise<void> {
    const { name, every = this.tick } = job;
    do {
      await this.run(job, signal).catch((error) => this.log.warn(`The job "${name}" failed: ${messageOf(error)}`));
    } while (await sleep(typeof every === 'number' ? every : every(), true, { signal }).catch(() => false));
  }

  private run(job: Job, signal: AbortSignal): Promise<unknown> {
    const run = this.jobs.get(job)!.then(() => signal.aborted || job.run(signal));
    const ended = run.catch(() => undefined);
    this.jobs.set(job, ended);
    return run;
  }
}
