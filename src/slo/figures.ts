import { breachOf, targetsOf, type Objective, type Sample } from './objectives.js';
import { LEVELS, type Level, type SloSettings } from './slo-settings.js';

/** Like samples of one worker, counted together. */
export interface Tally extends Omit<Sample, 'seconds'> {
  /** Epoch milliseconds. */
  readonly at: number;
  readonly workflow: string;
  readonly count: number;
  /** Of one of them. */
  readonly traceId: string;
}

/** The errors of a service that may do better with less to do. */
const OVERLOAD = new Set(['rate_limited', 'throttled', 'timeout', 'unavailable', 'deadline', 'slow']);
/** These follow from another error, and say nothing themselves. */
const SECONDARY = new Set(['circuit_open', 'model_error']);

export const countOf = (tallies: readonly Tally[]): number => tallies.reduce((all, { count }) => all + count, 0);
export const badOf = (tallies: readonly Tally[]): Tally[] => tallies.filter(({ error }) => error !== '');

/**
 * Half-way from the breach to the target, so that a figure which hovers at the breach does not flap. It is never above
 * the target, or a service that meets its objective could stay at alert for good.
 */
export const recoveryOf = (objective: Objective, settings: SloSettings): number =>
  (breachOf(objective, settings) + targetsOf(settings)[objective]) / 2;

/** The newest tallies: those of a fifth of the window, and older ones until they are enough to judge by. */
export function recentOf(
  tallies: readonly Tally[],
  now: number,
  { window, minEvents }: SloSettings['breaker'],
): Tally[] {
  const recent: Tally[] = [];
  let count = 0;
  for (const tally of tallies.toSorted((a, b) => b.at - a.at)) {
    const enough = count >= minEvents && tally.at < now - window / 5 && tally.at !== recent.at(-1)?.at;
    if (enough || tally.at < now - window) break;
    recent.push(tally);
    count += tally.count;
  }
  return recent;
}

/** Whether a level can cure a bad tally. `all` shows what lies behind an open circuit. */
export function cures(level: Level, tally: Tally, all: readonly Tally[], settings: SloSettings): boolean {
  const { breaker } = settings;
  const ceiling = tally.objective === 'graph_latency' ? [breaker.upTo, breaker.latencyUpTo] : [breaker.upTo];
  if (ceiling.some((most) => LEVELS.indexOf(level) > LEVELS.indexOf(most))) return false;
  if (level === 'degrade') return tally.source === 'model' && !mayBeTheTools(tally, all, settings);
  if (level !== 'throttle') return true;
  if (tally.source === 'other') return false;
  const isOverload = ({ source, error }: Tally) => source === tally.source && OVERLOAD.has(error);
  return (
    isOverload(tally) ||
    (SECONDARY.has(tally.error) && all.some((other) => other.error !== 'slow' && isOverload(other)))
  );
}

/** A model's loop also runs out of time or steps, and a review is also late, when the tools fail. */
function mayBeTheTools({ objective, error }: Tally, all: readonly Tally[], settings: SloSettings): boolean {
  if (objective === 'harness_success' || error === 'model_error') return false;
  const calls = all.filter((tally) => tally.objective === 'harness_success' && tally.source === 'tool');
  return countOf(badOf(calls)) > (1 - breachOf('harness_success', settings)) * countOf(calls);
}

/** What to tell whoever is on call about an objective. `earlier` may show what has opened a circuit. */
export function figuresOn(objective: Objective, tallies: readonly Tally[], earlier: readonly Tally[] = []) {
  const bad = badOf(tallies);
  const behind = badOf(earlier).filter(({ target }) => bad.some((tally) => tally.target === target));
  const causes = [bad, behind].map((some) => some.filter(({ error }) => !SECONDARY.has(error)));
  const telling = causes.find((some) => some.length > 0) ?? bad;
  const weight = ({ target, error }: Tally) =>
    countOf(telling.filter((tally) => tally.target === target && tally.error === error));
  const kinds = [...new Map(telling.map((tally) => [`${tally.target} ${tally.error}`, tally])).values()];
  const worst = kinds.toSorted((a, b) => weight(b) - weight(a))[0];
  const traces = [...telling.filter(({ target }) => target === worst?.target), ...bad].map(({ traceId }) => traceId);
  return {
    objective,
    events: countOf(tallies),
    share: 1 - countOf(bad) / (countOf(tallies) || 1),
    workflow: worst?.workflow ?? '',
    target: worst?.target ?? '',
    error: worst?.error ?? '',
    traceIds: [...new Set(traces)].slice(0, 3),
  };
}
export type Breach = ReturnType<typeof figuresOn>;

/** For each tool and model, when it last answered, and the calls that have failed since. */
export function lastCallsIn(tallies: readonly Tally[]) {
  const calls = tallies.filter(({ objective }) => objective === 'harness_success').toSorted((a, b) => a.at - b.at);
  return [...new Set(calls.map(({ target }) => target))].map((target) => {
    const own = calls.filter((tally) => tally.target === target);
    const answeredAt = own.findLast(({ error }) => error === '')?.at ?? 0;
    const failed = own.filter(({ at }) => at > answeredAt);
    const { error } = figuresOn('harness_success', failed, own);
    return { target, source: own[0]!.source, answeredAt, failed, error };
  });
}
