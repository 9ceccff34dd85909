import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import type { Log } from '../telemetry/log.js';
import { Schedule } from './schedule.js';

const HOUR = 3_600_000;

function scheduleOf(tick: number) {
  const warn = vi.fn<Log['warn']>();
  return { schedule: new Schedule({ warn } as unknown as Log, tick), warn };
}

describe('the schedule', () => {
  it('logs a failure by the name of its job, and runs the job again', async () => {
    const { schedule, warn } = scheduleOf(1);
    const run = vi.fn<() => Promise<void>>().mockRejectedValueOnce(new Error('no')).mockResolvedValue();
    schedule.add({ name: 'tidy', on: 'workers', run });
    schedule.start('workers');
    await vi.waitUntil(() => run.mock.calls.length > 1, { timeout: 10_000 });
    await schedule.stop('workers');
    expect(warn.mock.calls).toEqual([['The job "tidy" failed: no']]);
  });

  it('runs the jobs of workers only where a worker has started them', async () => {
    const { schedule } = scheduleOf(HOUR);
    const ran = new Set<string>();
    for (const on of ['workers', 'all processes'] as const)
      schedule.add({ name: on, on, run: async () => ran.add(on) });
    schedule.onApplicationBootstrap();
    await schedule.runNow();
    await schedule.onModuleDestroy();
    expect([...ran]).toEqual(['all processes']);
  });

  it('never runs a job beside itself', async () => {
    const { schedule } = scheduleOf(HOUR);
    const steps: string[] = [];
    const run = async () => {
      steps.push('begin');
      await nextTurn();
      steps.push('end');
    };
    schedule.add({ name: 'tidy', on: 'workers', run });
    await Promise.all([schedule.runNow('tidy'), schedule.runNow('tidy')]);
    expect(steps).toEqual(['begin', 'end', 'begin', 'end']);
  });

  it('aborts a run when it stops, and waits for its end', async () => {
    const { schedule } = scheduleOf(1);
    let ended = 0;
    const run = async (signal: AbortSignal) => {
      await once(signal, 'abort');
      await nextTurn();
      ended++;
    };
    schedule.add({ name: 'tidy', on: 'workers', run });
    schedule.start('workers');
    await nextTurn();
    await schedule.stop('workers');
    expect(ended).toBe(1);
  });

  it('refuses a job that would never run, and a name that it does not know', async () => {
    const { schedule } = scheduleOf(HOUR);
    schedule.start('workers');
    expect(() => schedule.add({ name: 'late', on: 'workers', run: nextTurn })).toThrow('after the start');
    await expect(schedule.runNow('late')).rejects.toThrow('There is no job "late"');
  });
});
