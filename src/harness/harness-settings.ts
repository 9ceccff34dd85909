import { z } from 'zod';
import { duration } from '../platform/settings/duration.js';

export const HARNESS_SETTINGS = Symbol('harness settings');
export const harnessSettings = z.strictObject({
  toolTimeout: duration,
  modelTimeout: duration,
  retries: z.int().min(0),
  retryDelay: duration,
  breaker: z.strictObject({ failures: z.int().positive(), firstProbe: duration, longestProbe: duration }),
});
export type HarnessSettings = z.output<typeof harnessSettings>;
