import { z } from 'zod';

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A length of time as it is typed in a settings file, read as milliseconds. */
export const duration = z.union([z.number(), z.string()]).transform((typed, context) => {
  if (Number(typed) === 0 && typed !== '') return 0;
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(String(typed)) ?? [];
  if (unit) return Math.round(Number(amount) * UNITS[unit]!);
  context.addIssue({ code: 'custom', message: 'expected a time with its unit, such as 500ms, 10s, 5m, 24h or 7d' });
  return z.NEVER;
});
