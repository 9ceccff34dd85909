import { Inject, Injectable } from '@nestjs/common';
import { Publisher } from '../../graph/release/publisher.js';
import { Rollout } from '../../graph/release/rollout.js';
import { RunGate } from '../../graph/run-gate.js';
import type { LoadPolicy } from '../../graph/run-gate.js';
import type { RunRow } from '../../graph/run-row.js';
import type { CallContext } from '../../platform/call-context.js';
import { Schedule } from '../../platform/schedule/schedule.js';
import { Breaker } from '../../slo/breaker.js';
import { SLO_SETTINGS } from '../../slo/slo-settings.js';
import type { SloSettings } from '../../slo/slo-settings.js';
import { CustomerWorth } from './customer-worth.js';

/** When the throttle ends, so many held runs are let go each second. */
const CATCH_UP = 200;

/** What the breaker's levels do to tickets. No level touches a review, an action or a reply that is approved. */
@Injectable()
export class LoadShedding implements LoadPolicy {
  private probedAt = 0;

  constructor(
    private readonly breaker: Breaker,
    private readonly worth: CustomerWorth,
    @Inject(SLO_SETTINGS) private readonly settings: SloSettings,
    gate: RunGate,
    rollout: Rollout,
    publisher: Publisher,
    schedule: Schedule,
  ) {
    gate.follow(this);
    const release = async () => gate.release(this.holdFor() === undefined ? CATCH_UP : await breaker.takeTurns());
    const divert = async () => {
      const sheds = breaker.current.level === 'throttle' || breaker.current.level === 'degrade';
      if (rollout.inForce.light && rollout.inForce.diverting !== sheds) await publisher.divert(sheds);
    };
    schedule.add({ name: 'release held runs', on: 'workers', run: release });
    schedule.add({ name: 'divert to the light release', on: 'workers', run: divert });
  }

  holdFor(): number | undefined {
    return this.breaker.current.level === 'throttle' ? this.settings.throttle.longestWait : undefined;
  }

  priorityOf(context: CallContext): Promise<number> {
    return this.worth.of(context);
  }

  /** A small share of tickets probes the model. In a quiet shop that would take too long, so some probe by the clock. */
  withoutModels({ subject, version }: RunRow): boolean {
    const { level, override } = this.breaker.current;
    if (level !== 'degrade') return false;
    if (override || version > 0) return true;
    const inShare = parseInt(subject.slice(0, 8), 16) / 2 ** 32 < this.settings.probes.share;
    if (!inShare && Date.now() - this.probedAt < this.settings.breaker.window / 10) return true;
    this.probedAt = Date.now();
    return false;
  }
}
