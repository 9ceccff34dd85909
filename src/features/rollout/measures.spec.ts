import { expect, it } from 'vitest';
import type { SloSettings } from '../../slo/slo-settings.js';
import { breachBy, figuresOf, p95Seconds } from './measures.js';

const SETTINGS = {
  targets: { harnessSuccess: 0.9995, loopCompletion: 0.985, graphLatency: 3500, stateConsistency: 0.9999 },
  breaker: { minEvents: 20 },
} as SloSettings;
const calls = (good: number, bad: number) => ({ 'harness_success:good': good, 'harness_success:bad': bad });

it.each([
  [
    'fails where the current release does not',
    calls(30, 10),
    calls(400, 0),
    /^harness_success is 75.0% of 40, against 100.0% of 400/,
  ],
  [
    'has a step that always fails',
    { runs: 20, failed_runs: 20 },
    { runs: 180, failed_runs: 1 },
    /^run_success is 0.0%/,
  ],
  ['is slow', { 'graph_latency:good': 20, 'graph_latency:bad': 10 }, { 'graph_latency:good': 270 }, /^graph_latency/],
])('blames a canary that %s', (_, canary, current, why) => {
  expect(breachBy(canary, current, SETTINGS)).toMatch(why);
});

it.each([
  ['has had too little traffic', calls(0, 19), calls(400, 0)],
  ['fails as the current release does', calls(18, 22), calls(200, 200)],
  ['is worse, but within the objective', calls(980, 20), calls(9000, 0)],
  ['is worse by what may be chance', calls(45, 5), calls(470, 30)],
  ['has had two unlucky tickets among its first', calls(18, 2), calls(1782, 18)],
])('leaves a canary that %s', (_, canary, current) => {
  expect(breachBy(canary, current, SETTINGS)).toBeUndefined();
});

it('gives the P95 to within a tenth', () => {
  const figures: Record<string, number> = {};
  for (let ms = 20; ms <= 2000; ms += 20) {
    const event = {
      layer: 'graph',
      name: 'result.ready',
      data: { ms },
      traceId: '',
      runId: '',
      at: new Date(),
    } as const;
    for (const figure of figuresOf(event, SETTINGS)) figures[figure] = (figures[figure] ?? 0) + 1;
  }
  expect(p95Seconds(figures)! / 1.9).toSatisfy((ratio: number) => ratio >= 1 && ratio <= 1.1);
  expect(p95Seconds({})).toBeNull();
});
