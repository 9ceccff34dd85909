import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { ModelGateway } from '../../src/harness/model/model-gateway.js';
import { CallError, data, empty } from '../../src/harness/result.js';
import { ToolRegistry } from '../../src/harness/tools/tool-registry.js';
import type { ReadTool } from '../../src/harness/tools/tool.js';
import type { Limits } from '../../src/loop/limits.js';
import { LoopRunner } from '../../src/loop/loop-runner.js';
import { modelPlanner } from '../../src/loop/strategies/model-planner.js';
import { planExecute } from '../../src/loop/strategies/plan-execute.js';
import { reflect } from '../../src/loop/strategies/reflect.js';
import { toolCalling, type ToolCallingTask } from '../../src/loop/strategies/tool-calling.js';
import type { CallContext } from '../../src/platform/call-context.js';
import { contextFor, createEngine } from '../support/engine.js';
import { calling, saying, ScriptedModel } from '../support/scripted-model.js';

const GOAL = 'Which bed is driest?';
const measure = (bed: number) => calling(['moisture', { bed }]);
const finish = (bed: number) => calling(['finish', { bed }]);

async function greenhouse(sensorMore: Partial<ReadTool> = {}) {
  const model = await ScriptedModel.start();
  const { app } = await createEngine({ models: model.settings, harness: { retries: 0 } });
  const sensor = vi.fn<ReadTool['run']>(({ bed }) => Promise.resolve(data(`${String(bed)}0%`)));
  const tool = {
    effect: 'read',
    description: 'A sensor.',
    service: 'sensors',
    roles: ['gardener'],
    output: z.string(),
    run: sensor,
  } as const;
  const [registry, runner] = [app.get(ToolRegistry), app.get(LoopRunner)];
  registry.register(
    { ...tool, name: 'moisture', input: z.object({ bed: z.int() }), ...sensorMore },
    { ...tool, name: 'safe', input: z.object({}) },
  );
  const parts = { gateway: app.get(ModelGateway), registry };
  const task: ToolCallingTask<{ bed: number }> = {
    tier: 'triage',
    purpose: 'survey',
    instructions: 'You tend a greenhouse.',
    goal: GOAL,
    tools: ['moisture'],
    output: z.strictObject({ bed: z.number() }),
    pin: ({ call }) => [`bed ${(call.args as { bed: number }).bed} is measured`],
  };
  const accept = ({ bed }: { bed: number }) => (bed > 9 ? ['There is no such bed.'] : []);
  const survey = (limits: Partial<Limits> = {}, context: Partial<CallContext> = {}) =>
    runner.run({ name: 'survey', strategy: toolCalling(parts, task), accept, limits }, contextFor(context).context);
  const planned = () =>
    runner.run({ name: 'survey', strategy: planExecute(modelPlanner(parts, task)), accept }, contextFor().context);
  const lastSaid = () => model.requests.at(-1)!.messages.at(-1)!.content;
  return { model, sensor, runner, survey, planned, lastSaid };
}

describe('tool calling', () => {
  it("runs the node's tools, restates the goal beside each result, and ends on a finish", async () => {
    const { model, survey, lastSaid } = await greenhouse();
    model.on('tools', calling(['moisture', { bed: '1' }], ['moisture', { bed: 2 }]), finish(1));
    expect(await survey()).toMatchObject({ kind: 'completed', output: { bed: 1 }, state: { steps: 2, tokens: 2000 } });
    expect(model.requests[0]!.tools!.map((tool) => tool.function.name)).toEqual(['moisture', 'finish']);
    expect(lastSaid()).toBe(`"20%"\n\nThe goal is still: ${GOAL}`);
  });

  it('tells the model in words of a failed or empty call', async () => {
    const { model, survey, sensor } = await greenhouse();
    sensor
      .mockRejectedValueOnce(new CallError('unavailable', 'the sensor is off'))
      .mockResolvedValueOnce(empty('No sensor there.'));
    model.on('tools', measure(1), measure(2), finish(1));
    await survey();
    expect(model.requests.slice(1).map(({ messages }) => messages.at(-1)!.content!.split('\n')[0])).toEqual([
      'The call failed (unavailable): the sensor is off',
      'No sensor there.',
    ]);
  });

  it.each([
    ['broken JSON', calling(['moisture', '{"bed": 1']), 'not valid JSON'],
    ["another node's tool", calling(['safe', {}]), 'the tools are moisture, finish'],
    ['plain talk', saying('I would call <tool_call>moisture'), 'call a tool'],
    ['a finish of the wrong shape', calling(['finish', { bed: 'left' }]), 'bed'],
    ['a finish that the task does not accept', finish(12), 'There is no such bed.'],
  ])('runs nothing on %s, and asks for a repair', async (_, answer, complaint) => {
    const { model, survey, sensor, lastSaid } = await greenhouse();
    model.on('tools', answer, finish(1));
    expect(await survey()).toMatchObject({ kind: 'completed', state: { repairs: 1 } });
    expect([lastSaid(), sensor.mock.calls]).toEqual([expect.stringContaining(complaint), []]);
  });

  it('trims results, folds old steps, and keeps what is pinned', async () => {
    const { model, survey } = await greenhouse({
      trim: (reading) => [reading, 'filler '.repeat(270), 'unseen '.repeat(500)],
    });
    model.on('tools', measure(1), measure(2), measure(3), measure(4), finish(1));
    await survey();
    const prompts = model.requests.map(({ messages }) => JSON.stringify(messages));
    expect(prompts.map((prompt) => prompt.match(/\d0%/g))).toEqual([null, ['10%'], ['10%', '20%'], ['30%'], ['40%']]);
    expect(prompts.at(-1)).toMatch(/bed 1 is measured[^]*bed 3 is measured/);
    expect(prompts.join()).not.toContain('unseen');
  });

  it('resumes from its last commit, asking and running nothing twice', async () => {
    const { model, survey, sensor } = await greenhouse();
    model.on('tools', measure(1), measure(2), finish(2));
    let committed: unknown;
    let result;
    for (let crashes = 0; !result; crashes++) {
      const commit = (progress: unknown) => (
        (committed = JSON.parse(JSON.stringify(progress))),
        Promise.reject(new Error('killed'))
      );
      result = await survey({}, { committed, commit }).catch(() => undefined);
      expect(crashes).toBeLessThan(5);
    }
    expect([result, sensor.mock.calls.length]).toMatchObject([{ output: { bed: 2 }, state: { steps: 3 } }, 2]);
  });
});

describe('a loop stops', () => {
  const beds = (count: number) => Array.from({ length: count }, (_, bed) => measure(bed + 1));

  it.each<[string, Partial<Limits>, ReturnType<typeof beds>]>([
    ['step_limit', { steps: 2 }, beds(2)],
    // At 1,000 tokens a step, 3,700 less the reserve pay for three.
    ['step_limit', { tokens: 3700 }, beds(3)],
    ['token_budget', { tokens: 1400 }, beds(1)],
    ['repeated_call', {}, [measure(1), measure(1), measure(1)]],
    ['malformed_output', {}, [saying('a'), saying('b'), finish(10), saying('c')]],
    ['model_error', {}, [[402]]],
    ['deadline', { timeout: 0 }, []],
  ])('on %s with %j', async (reason, limits, answers) => {
    const { model, survey } = await greenhouse();
    model.on('tools', ...answers);
    expect(await survey(limits)).toMatchObject({ kind: 'aborted', reason, state: { phase: 'aborted' } });
  });

  it('on three failed calls in a row, and on the same observation three times', async () => {
    const { model, survey, sensor } = await greenhouse();
    model.on('tools', ...beds(3), ...beds(3));
    sensor.mockResolvedValue(data('dry'));
    expect(await survey()).toMatchObject({ reason: 'repeated_observation' });
    sensor.mockRejectedValue(new CallError('bad_request', 'no'));
    expect(await survey()).toMatchObject({ reason: 'tool_failures' });
  });

  it('on cancellation, in the middle of a call', async () => {
    const { model, survey } = await greenhouse();
    const controller = new AbortController();
    model.on('tools', () => (controller.abort(), new Promise(() => {})));
    expect(await survey({}, { signal: controller.signal })).toMatchObject({ reason: 'cancelled' });
  });
});

describe('reflect', () => {
  const labelling = (labels: string[]) => {
    const generate = vi.fn((earlier: readonly unknown[]) => {
      const candidate = labels[earlier.length];
      return Promise.resolve(candidate === undefined ? undefined : { candidate, tokens: 10 });
    });
    return {
      generate,
      strategy: reflect({ generate, evaluate: (label: string) => (label.length > 5 ? ['Too long.'] : []) }),
    };
  };

  it('revises with what the evaluator found, until a candidate passes', async () => {
    const { runner } = await greenhouse();
    const { generate, strategy } = labelling(['runner beans', 'beans']);
    const { context, events } = contextFor();
    expect(await runner.run({ name: 'label', strategy }, context)).toMatchObject({ output: 'beans' });
    expect(generate.mock.calls[1]![0]).toEqual([{ candidate: 'runner beans', problems: ['Too long.'] }]);
    expect(events.map(({ name, data: { phase } }) => `${name} ${phase}`)).toEqual([
      'loop.started waiting_input',
      'loop.stepped waiting_input',
      'loop.ended completed',
    ]);
  });

  it('gives up when the generator has no more, and says why', async () => {
    const { runner } = await greenhouse();
    const result = await runner.run(
      { name: 'label', strategy: labelling(['runner beans']).strategy },
      contextFor().context,
    );
    expect(result).toMatchObject({ kind: 'aborted', reason: 'gave_up', detail: 'Too long.' });
  });
});

describe('plan-execute', () => {
  const plan = (...beds: number[]) =>
    saying({ steps: beds.map((bed) => ({ tool: 'moisture', arguments: `{"bed":${bed}}` })), result: null });
  const result = (bed: number) => saying({ steps: [], result: { bed } });

  it('runs a plan step by step, with no further call while it is on course', async () => {
    const { model, planned, lastSaid } = await greenhouse();
    model.on('survey', plan(1, 2, 3), result(1));
    expect(await planned()).toMatchObject({ kind: 'completed', output: { bed: 1 } });
    expect(lastSaid()).toMatch(/10%[^]*20%[^]*30%[^]*Which bed is driest\?$/);
  });

  it('plans again as soon as a step fails', async () => {
    const { model, planned, sensor } = await greenhouse();
    sensor.mockRejectedValueOnce(new CallError('bad_request', 'that sensor is gone'));
    model.on('survey', plan(1, 2), plan(5), result(5));
    await planned();
    expect(sensor.mock.calls.map(([args]) => args.bed)).toEqual([1, 5]);
  });

  it('has a plan with a tool that it was not offered, or a result that is not accepted, repaired', async () => {
    const { model, planned, sensor, lastSaid } = await greenhouse();
    model.on('survey', saying({ steps: [{ tool: 'safe', arguments: '{}' }], result: null }), result(12), result(1));
    expect(await planned()).toMatchObject({ kind: 'completed', state: { repairs: 2 } });
    expect([lastSaid(), sensor.mock.calls]).toEqual([expect.stringContaining('There is no such bed.'), []]);
  });
});
