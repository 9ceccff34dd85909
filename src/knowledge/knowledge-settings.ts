import { z } from 'zod';
import { duration } from '../platform/settings/duration.js';

export const KNOWLEDGE_SETTINGS = Symbol('knowledge settings');
export const knowledgeSettings = z.strictObject({
  dir: z.string().min(1).optional(),
  reloadEvery: duration.refine((ms) => ms > 0, 'expected more than 0'),
});

export type KnowledgeSettings = z.output<typeof knowledgeSettings> & {
  /** Whether this process follows the folder and has new passages embedded. A short command does neither. */
  readonly keepsCurrent: boolean;
};
