import { z } from 'zod';
import type { Sql } from '../../platform/database/database.js';

const portion = z.object({ id: z.string(), share: z.number(), since: z.iso.datetime() });
export type Portion = z.output<typeof portion>;

/** Which releases new runs start on. */
export const rolloutRow = z.object({
  published: z
    .array(z.string())
    .describe('Oldest first. A process takes up the last that it does not refuse, or else its own files.'),
  canary: portion.nullable(),
  light: portion.nullable().describe('Takes its share only while load is being diverted.'),
  diverting: z.boolean(),
  lastChange: z
    .object({ what: z.string(), id: z.string(), by: z.string(), at: z.iso.datetime(), why: z.string().optional() })
    .nullable(),
});
export type RolloutRow = z.output<typeof rolloutRow>;

export async function readRollout(sql: Sql, lock: 'for update' | '' = ''): Promise<RolloutRow> {
  return (
    await sql.query<RolloutRow>(`select published, canary, light, diverting, last_change from rollout ${lock}`)
  )[0]!;
}

/** As people read and type an id. */
export const shortId = (id: string): string => id.slice(0, 8);
