import type { Result } from '../../harness/result.js';
import type { ExplanationView } from './explanation.js';
import { narrowed, type Trace } from './read-trace.js';

/** A run's explanation with its calls, as the API gives it. */
export function explanationViewOf(trace: Trace, runId: string, masked: boolean): ExplanationView | undefined {
  const { runs, events } = narrowed(trace, runId);
  const calls = events
    .filter(({ name }) => name === 'tool.called' || name === 'model.called')
    .map(({ name, data, input, result, erased = false }) => ({
      kind: name === 'tool.called' ? ('tool' as const) : ('model' as const),
      name: String(data.purpose ?? data.target),
      node: data.node ? String(data.node) : null,
      error: data.error ? String(data.error) : null,
      erased,
      input,
      result: bodyOf(result as Result<unknown> | undefined),
    }));
  return runs[0] && { ...runs[0].explanation, masked, calls };
}

const bodyOf = (result?: Result<unknown>) => (result?.kind === 'data' ? result.data : result?.message);
