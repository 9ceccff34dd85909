import { Inject, Injectable } from '@nestjs/common';
import { Notices } from '../../connectors/notifiers/notices.js';
import { Publisher } from '../../graph/release/publisher.js';
import { shortId, type Portion } from '../../graph/release/rollout-row.js';
import { Rollout } from '../../graph/release/rollout.js';
import { Database } from '../../platform/database/database.js';
import { Schedule } from '../../platform/schedule/schedule.js';
import { Log } from '../../platform/telemetry/log.js';
import { SLO_SETTINGS, type SloSettings } from '../../slo/slo-settings.js';
import { breachBy } from './measures.js';
import { ReleaseFigures } from './release-figures.js';

/** A canary that turns bad late would take long to spoil its whole record, so its last minutes are judged too. */
const RECENT_MINUTES = 15;
const TICKS = 30;

/** Rolls a canary back when it breaks an objective that the current release keeps. */
@Injectable()
export class CanaryWatch {
  constructor(
    private readonly database: Database,
    private readonly figures: ReleaseFigures,
    private readonly publisher: Publisher,
    private readonly notices: Notices,
    private readonly log: Log,
    @Inject(SLO_SETTINGS) private readonly settings: SloSettings,
    rollout: Rollout,
    schedule: Schedule,
  ) {
    const every = Math.max(schedule.tick, settings.breaker.window / TICKS);
    schedule.add({ name: 'store release figures', on: 'workers', run: () => figures.flush() });
    schedule.add({ name: 'judge the canary', on: 'workers', every, run: () => this.judge(rollout.inForce.canary) });
  }

  private async judge(canary?: Portion): Promise<void> {
    if (!canary) return;
    await this.figures.compact(canary, RECENT_MINUTES);
    const spans = [await this.figures.of(canary), await this.figures.of(canary, RECENT_MINUTES)];
    const why = spans.map((span) => breachBy(span.canary, span.current, this.settings)).find(Boolean);
    if (!why) return;
    await this.database.transaction(async (tx) => {
      if (!(await this.publisher.withdrawCanary(tx, canary.id, 'breaker', why))) return;
      const title = `Deskhand: the canary ${shortId(canary.id)} is rolled back`;
      const lines = [
        `${why}.`,
        'New tickets start on the current release. Those that the canary has begun finish on it.',
      ];
      await this.notices.send(tx, {
        event: 'canary.rolled_back',
        title,
        lines,
        link: '/health',
        data: { release: canary.id, why },
      });
      tx.afterCommit(() => this.log.warn(`${title}: ${why}`));
    });
  }
}
