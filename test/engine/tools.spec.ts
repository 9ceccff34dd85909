import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { Governor } from '../../src/harness/governor.js';
import { CallError, data, empty } from '../../src/harness/result.js';
import { ToolReader } from '../../src/harness/tools/tool-reader.js';
import { ToolRegistry } from '../../src/harness/tools/tool-registry.js';
import type { ReadTool, WriteTool } from '../../src/harness/tools/tool.js';
import { contextFor, createEngine, gardener } from '../support/engine.js';
import { until } from '../support/fixtures.js';

async function withSensor(run: ReadTool['run'], more: Partial<ReadTool> = {}) {
  const { app } = await createEngine();
  const sensor = vi.fn(run);
  app.get(ToolRegistry).register({
    effect: 'read',
    name: 'moisture',
    description: 'How wet a bed is.',
    service: 'the sensors',
    roles: ['gardener'],
    input: z.object({ bed: z.int(), deep: z.boolean().optional() }),
    output: z.number(),
    run: sensor,
    ...more,
  });
  const read = (args: unknown = { bed: 1 }, context = contextFor().context) =>
    app.get(ToolReader).call('moisture', args, context);
  return { app, sensor, read };
}

const wet = () => Promise.resolve(data(40));
const failing = (code: CallError['code']) => () => Promise.reject(new CallError(code, 'the sensors answered badly'));
const hanging = () => new Promise<never>(() => {});

describe('a read', () => {
  it('takes numbers and booleans written as strings', async () => {
    const { read, sensor } = await withSensor(wet);
    expect(await read({ bed: '12', deep: 'false' })).toEqual(data(40));
    expect(sensor.mock.calls[0]![0]).toEqual({ bed: 12, deep: false });
  });

  it('refuses missing, extra and wrong arguments without running', async () => {
    const { read, sensor } = await withSensor(wet);
    for (const args of [{}, { bed: 1, plot: 'south' }, { bed: 'one' }, { bed: '' }, null]) {
      expect(await read(args)).toMatchObject({ kind: 'error', code: 'invalid_arguments' });
    }
    expect(sensor).not.toHaveBeenCalled();
  });

  it('refuses a result of the wrong shape, and passes on an empty one in words', async () => {
    const { read, sensor } = await withSensor(() => Promise.resolve(data('soaked')));
    expect(await read()).toMatchObject({ code: 'invalid_result' });
    sensor.mockResolvedValue(empty('That bed has no sensor.'));
    expect(await read()).toEqual({ kind: 'empty', message: 'That bed has no sensor.' });
  });

  it('is refused to a principal without the role', async () => {
    const { read } = await withSensor(wet, { roles: ['owner'] });
    expect(await read()).toMatchObject({ code: 'forbidden' });
  });

  it('is cached for each requester apart', async () => {
    const { read, sensor } = await withSensor(wet, { cacheFor: 60_000 });
    await read();
    await read();
    expect(sensor).toHaveBeenCalledTimes(1);
    await read(
      { bed: 1 },
      contextFor({ principal: { ...gardener().principal, onBehalfOf: { plot: 'south' } } }).context,
    );
    expect(sensor).toHaveBeenCalledTimes(2);
  });

  it('is answered from the record in a replay, and never run', async () => {
    const { read, sensor } = await withSensor(wet);
    const live = contextFor();
    await read({ bed: 1 }, live.context);
    const recording = new Map(live.events.map(({ payload }) => [payload!.key, payload!.body]));
    const { context } = contextFor({ mode: { kind: 'replay', recording } });
    expect(await read({ bed: 1 }, context)).toEqual(data(40));
    expect(await read({ bed: 2 }, context)).toMatchObject({ code: 'not_recorded' });
    expect(sensor).toHaveBeenCalledTimes(1);
  });

  it('runs the hooks whatever happens, and journals no argument as metadata', async () => {
    const { app, read } = await withSensor(wet);
    const seen: string[] = [];
    app.get(Governor).use({
      before: () => seen.push('before'),
      after: () => seen.push('after'),
      onError: (_, error) => seen.push(error.code),
    });
    const { context, events } = contextFor();
    await read({ bed: 7777 }, context);
    await read({}, context);
    expect(seen).toEqual(['before', 'after', 'before', 'invalid_arguments']);
    expect(events[0]).toMatchObject({
      layer: 'harness',
      data: { target: 'moisture', principal: 'robot', attempts: 1 },
    });
    expect(JSON.stringify(events[0]!.data)).not.toContain('7777');
  });
});

describe('a write tool', () => {
  it('is never offered to a model, and cannot be called as a read', async () => {
    const { app } = await withSensor(wet);
    const run = vi.fn<WriteTool['run']>();
    const water = {
      effect: 'write',
      name: 'water',
      roles: ['gardener'],
      input: z.object({}),
      run,
    } as unknown as WriteTool;
    app.get(ToolRegistry).register(water);
    const offered = app.get(ToolRegistry).offered(['moisture', 'water', 'nothing'], gardener().principal);
    expect(offered.map(({ name }) => name)).toEqual(['moisture']);
    expect(await app.get(ToolReader).call('water', {}, contextFor().context)).toMatchObject({ code: 'forbidden' });
    expect(run).not.toHaveBeenCalled();
    expect(() => app.get(ToolRegistry).register(water)).toThrow('Two tools are named water');
  });
});

describe('resilience', () => {
  it('retries a passing fault three times, and a lasting one never', async () => {
    const { read, sensor } = await withSensor(failing('unavailable'));
    expect(await read()).toMatchObject({ code: 'unavailable' });
    expect(sensor).toHaveBeenCalledTimes(4);
    sensor.mockClear().mockImplementation(failing('unauthorized'));
    expect(await read()).toMatchObject({ code: 'unauthorized' });
    expect(sensor).toHaveBeenCalledTimes(1);
  });

  it('opens the breaker after three failed calls, says why, and closes it on a good probe', async () => {
    const { read, sensor } = await withSensor(failing('unauthorized'));
    vi.useFakeTimers({ toFake: ['Date'] });
    try {
      for (let n = 0; n < 3; n++) await read();
      expect(await read()).toMatchObject({ code: 'circuit_open', message: expect.stringContaining('answered badly') });
      expect(sensor).toHaveBeenCalledTimes(3);
      sensor.mockImplementation(wet);
      vi.setSystemTime(Date.now() + 250);
      expect([await read(), await read()]).toEqual([data(40), data(40)]);
    } finally {
      vi.useRealTimers();
    }
  });

  it("ends a call at its time-out, at the caller's deadline, and on cancellation", async () => {
    const slow = await withSensor(hanging, { timeout: 10, retries: 0 });
    expect(await slow.read()).toMatchObject({ code: 'timeout' });
    expect(slow.sensor.mock.calls[0]![1].signal.aborted).toBe(true);

    const { read, sensor } = await withSensor(hanging);
    expect(await read({ bed: 1 }, contextFor({ deadline: Date.now() + 30 }).context)).toMatchObject({
      code: 'timeout',
    });
    const controller = new AbortController();
    sensor.mockClear();
    const result = read({ bed: 1 }, contextFor({ signal: controller.signal }).context);
    await until(() => sensor.mock.calls.length);
    controller.abort();
    expect(await result).toMatchObject({ code: 'cancelled' });
  });

  it('keeps what a tool throws out of the result', async () => {
    const { read } = await withSensor(() => Promise.reject(new Error('password hunter2 was refused')));
    expect(JSON.stringify(await read())).not.toContain('hunter2');
  });
});
