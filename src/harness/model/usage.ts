import { z } from 'zod';
import type { JournalEntry } from '../../platform/journal/journal-event.js';

export const modelUsage = z.object({
  calls: z.int(),
  failedCalls: z.int(),
  inputTokens: z.int(),
  cachedTokens: z.int().describe('A part of inputTokens.'),
  outputTokens: z.int(),
  estimated: z.boolean().describe('Whether a provider gave no count for some call.'),
  cost: z.number().nullable().describe('At the configured prices; null where there are none.'),
});
export type ModelUsage = z.output<typeof modelUsage>;

export const MODEL_CALLED = 'model.called';

/** What the model calls among some journal entries have used. */
export function usageIn(entries: readonly JournalEntry[]): ModelUsage {
  const calls = entries.filter(({ name }) => name === MODEL_CALLED).map(({ data }) => data);
  const total = (figure: string) => calls.reduce((all, call) => all + Number(call[figure] ?? 0), 0);
  return {
    calls: calls.length,
    failedCalls: calls.filter(({ error }) => error).length,
    inputTokens: total('inputTokens'),
    cachedTokens: total('cachedTokens'),
    outputTokens: total('outputTokens'),
    estimated: calls.some(({ estimated }) => estimated),
    cost: calls.some(({ cost }) => cost !== undefined) ? total('cost') : null,
  };
}
