import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Entity } from 'typeorm';
import type { Portion } from '../../graph/release/rollout-row.js';
import { Rollout } from '../../graph/release/rollout.js';
import { Field, Key } from '../../platform/database/columns.js';
import { Database } from '../../platform/database/database.js';
import { Journal } from '../../platform/journal/journal.js';
import { SLO_SETTINGS, type SloSettings } from '../../slo/slo-settings.js';
import { figuresOf, isFailure, type Figures } from './measures.js';

export const SIDES = ['current', 'canary'] as const;
export type Side = (typeof SIDES)[number];

@Entity('release_figures')
export class FigureRow {
  @Key('timestamptz') readonly trial!: Date;
  @Key('timestamptz') readonly minute!: Date;
  @Key('text') readonly side!: Side;
  @Key('text') readonly figure!: string;
  @Field('integer') readonly count!: number;
}

/** While a canary runs, counts what it and the current release do, over all workers. */
@Injectable()
export class ReleaseFigures {
  private unstored: { trial: string; side: Side; figure: string }[] = [];
  /** A run fails once, however often it is tried: else one ticket that the shop cannot answer would end a canary. */
  private readonly failed = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    private readonly database: Database,
    @Inject(SLO_SETTINGS) settings: SloSettings,
    rollout: Rollout,
    journal: Journal,
  ) {
    journal.listen((event) => {
      const { canary, light } = rollout.inForce;
      if (!canary || !event.run) return;
      const side = event.run.release === canary.id ? 'canary' : 'current';
      if (side === 'current' && event.run.release === light?.id) return;
      for (const figure of figuresOf(event, settings)) {
        if (isFailure(figure)) {
          if (this.failed.has(`${event.runId} ${figure}`)) continue;
          this.failed.set(`${event.runId} ${figure}`, true);
        }
        this.unstored.push({ trial: canary.since, side, figure });
      }
    });
  }

  async flush(): Promise<void> {
    const rows = this.unstored.splice(0);
    if (rows.length === 0) return;
    await this.database.query(
      `insert into release_figures as f select trial, date_trunc('minute', now()), side, figure, count(*)
       from unnest($1::timestamptz[], $2::text[], $3::text[]) as t(trial, side, figure) group by 1, 3, 4 order by 1, 3, 4
       on conflict (trial, minute, side, figure) do update set count = f.count + excluded.count`,
      (['trial', 'side', 'figure'] as const).map((column) => rows.map((row) => row[column])),
    );
  }

  /** Since the canary began, or only of the last `minutes`. */
  async of({ since }: Portion, minutes?: number): Promise<Record<Side, Figures>> {
    const rows = await this.database.query<Omit<FigureRow, 'trial' | 'minute'>>(
      `select side, figure, sum(count)::int as count from release_figures
       where trial = $1 and ($2::int is null or minute > now() - $2 * interval '1 minute') group by 1, 2`,
      [since, minutes],
    );
    const on = (side: Side) =>
      Object.fromEntries(rows.filter((row) => row.side === side).map((row) => [row.figure, row.count]));
    return { current: on('current'), canary: on('canary') };
  }

  /** Forgets earlier canaries, and adds up all but this one's last `minutes`, so that its rows do not grow with time. */
  async compact({ since }: Portion, minutes: number): Promise<void> {
    await this.database.query('delete from release_figures where trial < $1', [since]);
    await this.database.query(
      `with old as (
         delete from release_figures
         where trial = $1 and minute > 'epoch' and minute <= now() - $2 * interval '1 minute' returning *)
       insert into release_figures as f select trial, 'epoch', side, figure, sum(count) from old
       group by 1, 3, 4 order by 3, 4
       on conflict (trial, minute, side, figure) do update set count = f.count + excluded.count`,
      [since, minutes],
    );
  }
}
