import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../database/database.js';
import { EVIDENCE, evidencePath, type Evidence } from './evidence.js';
import { PayloadRow } from './journal-rows.js';

export const evidenceItem = z.object({
  id: z.uuid(),
  at: z.iso.datetime(),
  runId: z.uuid().nullable(),
  name: z.string().describe('The name of its event in the trace.'),
  target: z.string().describe('The tool.'),
  step: z.int().nullable(),
  text: z.string(),
  image: z.string().nullable().describe('The path of its screenshot, on this host.'),
});
export type EvidenceItem = z.output<typeof evidenceItem>;

/** Reads the evidence of a trace. What has been erased is not there. */
@Injectable()
export class EvidenceStore {
  constructor(private readonly database: Database) {}

  async list(traceId: string): Promise<EvidenceItem[]> {
    const rows = await this.database.query<Omit<EvidenceItem, 'at' | 'image'> & { at: Date; image: boolean }>(
      `select p.id, j.at, j.run_id, j.name, j.data->>'target' as target, j.data->'step' as step,
         p.body->>'text' as text, p.body ? 'image' as image
       from journal j join payloads p on p.id = (j.data->>'payloadId')::uuid
       where j.trace_id = $1 and p.trace_id = $1 and p.key = $2 order by j.at, j.seq`,
      [traceId, EVIDENCE],
    );
    return rows.map((row) => ({
      ...row,
      at: row.at.toISOString(),
      image: row.image ? evidencePath(traceId, row.id) : null,
    }));
  }

  async image(traceId: string, id: string): Promise<Evidence['image']> {
    const payload = await this.database.table(PayloadRow).findOneBy({ traceId, id, key: EVIDENCE });
    return (payload?.body as Evidence | undefined)?.image;
  }
}
