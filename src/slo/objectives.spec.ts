import { expect, it } from 'vitest';
import type { JournalEvent, Metadata, RunFacts } from '../platform/journal/journal-event.js';
import { forBreaker, RESULT_READY, sampleOf } from './objectives.js';
import type { SloSettings } from './slo-settings.js';

const SETTINGS = { targets: { graphLatency: 3500 } } as SloSettings;

/** How an event counts: for the objective, and for the breaker. */
function verdicts(name: string, data: Metadata, run: Partial<RunFacts> = {}) {
  const origin = { traceId: 't', runId: 'r', at: new Date(), run: { workflow: 'w', release: 'x', ...run } };
  const event: JournalEvent = { layer: 'harness', name, data, ...origin };
  const sample = sampleOf(event, SETTINGS);
  return [sample, sample && forBreaker(sample, event, SETTINGS)].map((seen) =>
    seen ? (seen.error ? 'bad' : 'good') : '-',
  );
}

it.each([
  ['a call that succeeded at its third try', 'tool.called', { outcome: 'data', attempts: 3 }, 'good'],
  ['a call that found nothing', 'tool.called', { outcome: 'empty' }, 'good'],
  ['a refund that the shop declined', 'tool.called', { outcome: 'data', answer: 'declined' }, 'good'],
  ['a write that was not done', 'tool.called', { outcome: 'data', answer: 'not_done' }, 'bad'],
  ['a call behind an open circuit', 'model.called', { error: 'circuit_open' }, 'bad'],
  ['an answer from the cache', 'tool.called', { outcome: 'data', cached: true }, '-'],
  ['a call that its run no longer wanted', 'model.called', { error: 'cancelled' }, '-'],
  ['arguments that the guard refused', 'tool.called', { error: 'invalid_arguments' }, '-'],
  ['a loop that finished', 'loop.ended', { reason: 'finished' }, 'good'],
  ['a loop that hit a limit', 'loop.ended', { reason: 'step_limit' }, 'bad'],
  ['a loop that was superseded', 'loop.ended', { reason: 'cancelled' }, '-'],
  ['a run that does not replay', 'run.audited', { error: 'gap' }, 'bad'],
])('counts %s', (_, name, data, verdict) => {
  expect(verdicts(name, data)).toEqual([verdict, verdict]);
});

it('holds what the breaker causes against the objectives, but not against the breaker', () => {
  const degraded = { withoutModels: true };
  expect(verdicts('model.called', { error: 'switched_off' }, degraded)).toEqual(['bad', '-']);
  expect(verdicts('loop.ended', { reason: 'model_error' }, degraded)).toEqual(['bad', '-']);
  expect(verdicts('tool.called', { error: 'timeout' }, degraded)).toEqual(['bad', 'bad']);
  expect(verdicts(RESULT_READY, { ms: 60_000 }, { heldMs: 59_000 })).toEqual(['bad', 'good']);
});

it('gives latency its margin in the time', () => {
  expect([3500, 3600, 3700].map((ms) => verdicts(RESULT_READY, { ms }))).toEqual([
    ['good', 'good'],
    ['bad', 'good'],
    ['bad', 'bad'],
  ]);
});
