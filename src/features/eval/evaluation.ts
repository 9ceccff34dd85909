import type { INestApplicationContext } from '@nestjs/common';
import type { ModelUsage } from '../../harness/model/usage.js';

const AT_ONCE = 4;

export interface Evaluation {
  /** For `--json`. */
  readonly figures: { readonly usage: ModelUsage } & Record<string, unknown>;
  /** The same, for a person. */
  readonly report: string;
}

export interface Bench {
  /** Opens the application for `work`. It is asked for only once the files have been read without a mistake. */
  readonly open: <T>(work: (app: INestApplicationContext) => Promise<T>) => Promise<T>;
  readonly onRow: (place: number, total: number) => void;
}

/** Works on a few rows at a time, and gives the results in the rows' order. */
export async function forEachRow<Row, Result>(
  bench: Pick<Bench, 'onRow'>,
  rows: readonly Row[],
  work: (row: Row) => Promise<Result>,
) {
  const results: Result[] = [];
  const queue = rows.entries();
  const lane = async () => {
    for (const [index, row] of queue) {
      results[index] = await work(row);
      bench.onRow(index + 1, rows.length);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return results;
}

/** Null where there is nothing to take a share of. */
export const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

export const shown = (value: number | null, digits = 3): string => value?.toFixed(digits) ?? 'n/a';

export type Line = readonly [label: string, ...values: (string | number)[]];

export function table(lines: readonly Line[]): string {
  const width = Math.max(...lines.map(([label]) => label.length));
  return lines
    .map(([label, ...values]) => label.padEnd(width) + values.map((value) => String(value).padStart(11)).join(''))
    .join('\n');
}

export function usageLines({ calls, failedCalls, inputTokens, outputTokens, cost }: ModelUsage): Line[] {
  if (calls === 0) return [['model calls', 0]];
  return [
    ['model calls', calls],
    ['  failed', failedCalls],
    ['tokens', inputTokens + outputTokens],
    ['cost', shown(cost, 6)],
  ];
}
