import { z } from 'zod';
import { duration } from '../platform/settings/duration.js';

export const GRAPH_SETTINGS = Symbol('graph settings');
export const graphSettings = z.strictObject({
  nodeTimeout: duration,
  retryFor: duration,
  crashes: z.int().positive(),
});
export type GraphSettings = z.output<typeof graphSettings>;
