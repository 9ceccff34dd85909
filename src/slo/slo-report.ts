import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../platform/database/database.js';
import { Breaker } from './breaker.js';
import { figuresOn, lastCallsIn } from './figures.js';
import { levelOf } from './ladder.js';
import { OBJECTIVES, targetsOf } from './objectives.js';
import { LEVELS, SLO_SETTINGS, type SloSettings } from './slo-settings.js';
import { Tallies } from './tallies.js';

const level = z.enum(LEVELS);

export const sloView = z.object({
  level: level.describe('The one in force.'),
  automaticLevel: level.describe("The breaker's own."),
  since: z.iso.datetime().nullable().describe("Of the breaker's last step."),
  override: z.object({ level, by: z.string(), at: z.iso.datetime() }).nullable(),
  windowSeconds: z.number(),
  latencyTargetSeconds: z.number(),
  objectives: z.array(
    z.object({
      objective: z.enum(OBJECTIVES),
      goal: z.number().describe('The share of good events that it asks for.'),
      share: z.number().nullable().describe('Over the window, as the breaker counts; null with no events.'),
      events: z.int(),
      breached: z.boolean(),
      target: z.string().describe('The tool, model or loop that fails most, if any.'),
      error: z.string(),
      traceIds: z.array(z.string()),
    }),
  ),
});
export type SloView = z.output<typeof sloView>;

/** The breaker and its figures, for the dashboard. */
@Injectable()
export class SloReport {
  constructor(
    private readonly database: Database,
    private readonly breaker: Breaker,
    private readonly tallies: Tallies,
    @Inject(SLO_SETTINGS) private readonly settings: SloSettings,
  ) {}

  async lastCalls() {
    return lastCallsIn(await this.tallies.since(this.database, Date.now() - this.settings.breaker.window));
  }

  async view(): Promise<SloView> {
    const { window } = this.settings.breaker;
    const [state, tallies] = await Promise.all([
      this.breaker.read(),
      this.tallies.since(this.database, Date.now() - window),
    ]);
    const { ladder, override } = state;
    return {
      level: state.level,
      automaticLevel: levelOf(ladder),
      since: ladder.since ? new Date(ladder.since).toISOString() : null,
      override,
      windowSeconds: window / 1000,
      latencyTargetSeconds: this.settings.targets.graphLatency / 1000,
      objectives: OBJECTIVES.map((objective) => {
        const own = tallies.filter((tally) => tally.objective === objective);
        const { workflow: _, share, ...figures } = figuresOn(objective, own);
        const breached = ladder.breaches.some((breach) => breach.objective === objective);
        return {
          ...figures,
          goal: targetsOf(this.settings)[objective],
          share: own.length > 0 ? share : null,
          breached,
        };
      }),
    };
  }
}
