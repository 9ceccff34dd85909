import { Entity } from 'typeorm';
import { z } from 'zod';
import { Field, Key } from '../../platform/database/columns.js';
import type { BareSql } from '../../platform/database/database.js';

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

@Entity('rollout')
export class StoredRollout implements RolloutRow {
  @Key('boolean') readonly onlyRow!: boolean;
  @Field('jsonb') readonly published!: string[];
  @Field('jsonb | null') readonly canary!: Portion | null;
  @Field('jsonb | null') readonly light!: Portion | null;
  @Field('boolean') readonly diverting!: boolean;
  @Field('jsonb | null') readonly lastChange!: RolloutRow['lastChange'];
}

export async function readRollout(sql: BareSql, lock: 'for update' | '' = ''): Promise<RolloutRow> {
  const [row] = await sql.query<RolloutRow>(
    `select published, canary, light, diverting, last_change from rollout ${lock}`,
  );
  return row!;
}

/** As people read and type an id. */
export const shortId = (id: string): string => id.slice(0, 8);
