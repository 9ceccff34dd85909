import { badOf, countOf, cures, figuresOn, recentOf, recoveryOf, type Breach, type Tally } from './figures.js';
import { breachOf, OBJECTIVES, type Objective } from './objectives.js';
import { LEVELS, type Level, type SloSettings } from './slo-settings.js';

const LONGEST_BACK_OFF = 8;

/** All that the breaker remembers. Times are epoch milliseconds. */
export interface Ladder {
  /** The levels above `normal` by which it has come up. It goes down by the same. */
  readonly steps: readonly Level[];
  readonly since: number;
  /** Since when nothing has been seen that calls for the present level. */
  readonly calmSince: number;
  /** Since when each objective has been below its breach without a break. */
  readonly failingSince: Partial<Record<Objective, number>>;
  /** The objectives that have been so for the whole window. */
  readonly breaches: readonly Breach[];
  /** Every objective that has been breached since it left `normal`. */
  readonly told: readonly Objective[];
  /** How many times `recoverAfter` it takes to step down. It doubles when a step down does not last. */
  readonly backOff: number;
  readonly steppedDownAt: number | null;
}

export const AT_REST: Ladder = {
  steps: [],
  since: 0,
  calmSince: 0,
  failingSince: {},
  breaches: [],
  told: [],
  backOff: 1,
  steppedDownAt: null,
};

export const levelOf = ({ steps }: Ladder): Level => steps.at(-1) ?? 'normal';

/** The oldest tally that `judge` needs. */
export const horizonOf = (ladder: Ladder, now: number, { breaker }: SloSettings): number =>
  Math.min(now - breaker.window, ladder.steps.length > 0 ? ladder.calmSince : Infinity);

/** The breaker's whole logic: at most one step up or down, from the tallies of all workers. */
export function judge(before: Ladder, tallies: readonly Tally[], now: number, settings: SloSettings): Ladder {
  const { window, minEvents, stepAfter, recoverAfter } = settings.breaker;
  const recent = new Map(
    OBJECTIVES.map((objective) => [objective, recentOf(only(objective, tallies), now, settings.breaker)]),
  );
  const failingSince: Ladder['failingSince'] = {};
  const breaches: Breach[] = [];
  for (const [objective, own] of recent) {
    if (countOf(own) < minEvents || !isBelow(breachOf(objective, settings), badOf(own), own)) continue;
    const since = (failingSince[objective] = before.failingSince[objective] ?? now);
    // Counted to the last failure, since a short outage stays in the figures for a while after it is over.
    if (Math.max(...badOf(own).map(({ at }) => at)) - since >= window)
      breaches.push(figuresOn(objective, own, only(objective, tallies)));
  }
  const level = levelOf(before);
  const told = [
    ...new Set([...(level === 'normal' ? [] : before.told), ...breaches.map(({ objective }) => objective)]),
  ];
  const ladder = { ...before, failingSince, breaches, told };

  const allRecent = [...recent.values()].flat();
  const helps = (step: Level) =>
    breaches.some(({ objective }) => {
      const own = recent.get(objective)!;
      const curable = badOf(own).filter((tally) => cures(step, tally, allRecent, settings));
      // Only while it goes on: failures from before the last step down are still in the window.
      return isBelow(breachOf(objective, settings), curable, own) && curable.some(({ at }) => at > ladder.since);
    });
  const higher = LEVELS.slice(LEVELS.indexOf(level) + 1).find(helps);
  if (higher && (level === 'normal' || now - ladder.since >= stepAfter)) {
    const relapse = ladder.steppedDownAt !== null && now - ladder.steppedDownAt < 2 * (window + recoverAfter);
    const backOff = relapse ? Math.min(ladder.backOff * 2, LONGEST_BACK_OFF) : level === 'normal' ? 1 : ladder.backOff;
    return { ...ladder, steps: [...ladder.steps, higher], since: now, calmSince: now, backOff, steppedDownAt: null };
  }
  if (level === 'normal') return ladder;

  // Degraded, only the probes call the model, and only they can tell that it is well again.
  const evidence = tallies.filter(
    ({ at, source }) => at > ladder.calmSince && (level !== 'degrade' || source === 'model'),
  );
  const watched: readonly Objective[] = level === 'alert' ? told : OBJECTIVES;
  const stillNeeded = watched.some((objective) => {
    const own = only(objective, evidence);
    const curable = badOf(own).filter((tally) => cures(level, tally, tallies, settings));
    return isBelow(recoveryOf(objective, settings), curable, own);
  });
  if (stillNeeded || (level === 'alert' && breaches.length > 0)) return { ...ladder, calmSince: now };
  const calls = countOf(only('harness_success', evidence));
  // Reviews stand in for calls where the probes make none, as when the model has been taken out of the settings.
  const proven = level !== 'degrade' || calls + countOf(only('graph_latency', evidence)) / 4 >= settings.probes.calls;
  // The first step down takes the long wait. Each further one only has to hold.
  const wait =
    ladder.steppedDownAt === ladder.since && ladder.calmSince === ladder.since
      ? stepAfter
      : recoverAfter * ladder.backOff;
  if (!proven || now - ladder.calmSince < wait) return ladder;
  return { ...ladder, steps: ladder.steps.slice(0, -1), since: now, calmSince: now, steppedDownAt: now };
}

const only = (objective: Objective, tallies: readonly Tally[]) =>
  tallies.filter((tally) => tally.objective === objective);

const isBelow = (share: number, bad: readonly Tally[], all: readonly Tally[]) =>
  countOf(bad) > (1 - share) * countOf(all) + 1e-9;
