import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { Journal } from '../platform/journal/journal.js';
import { Schedule } from '../platform/schedule/schedule.js';
import type { RunRow } from './run-row.js';

const AT_ONCE = 500;

interface Verdict extends Pick<RunRow, 'id' | 'workflow' | 'releaseId'> {
  readonly traceId: string;
  readonly error: 'gap' | 'state_differs' | null;
}

/** Each time a run pauses or ends, replays its checkpoints as they are stored, and compares that with its stored state. */
@Injectable()
export class RunAudit {
  constructor(
    private readonly database: Database,
    private readonly journal: Journal,
    schedule: Schedule,
  ) {
    schedule.add({ name: 'audit runs', on: 'workers', run: () => this.audit() });
  }

  private async audit(): Promise<void> {
    const verdicts = await this.database.query<Verdict>(
      `update runs r set audited_version = version where id in (
         select id from runs where status <> 'active' and audited_version <> version
         order by created_at desc limit ${AT_ONCE} for no key update skip locked)
       returning id, workflow, release_id, scope->>'traceId' as trace_id, case
         when (select count(*) <> r.version + 1 or max(c.version) <> r.version from checkpoints c where run_id = r.id)
           then 'gap'
         when state <> (select coalesce(jsonb_object_agg(key, value order by c.version), '{}')
                        from checkpoints c, jsonb_each(patch) where run_id = r.id and c.version <= r.state_version)
           then 'state_differs' end as error`,
    );
    for (const { id: runId, workflow, releaseId: release, traceId, error } of verdicts) {
      const batch = this.journal.batch({ traceId, runId, run: { workflow, release } });
      batch.record({ layer: 'graph', name: 'run.audited', data: { error }, passing: error === null });
      await this.journal.store(batch.drain());
    }
  }
}
