import { describe, expect, it } from 'vitest';
import { afterReview, cleanToGo, hasEarned, UNPROVEN } from './sequential-tests.js';
import type { TrackRecord } from './sequential-tests.js';

/** Mulberry32. */
function random(seed: number): () => number {
  return () => {
    let mixed = Math.imul((seed = (seed + 0x6d2b79f5) | 0) ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** For each seed, after how many reviews at the `truth` the right is first won or lost; Infinity for never. */
function simulate(options: { seeds: number; reviews: number; truth: number; rate: number; from?: TrackRecord }) {
  const { seeds, reviews, truth, rate, from = UNPROVEN } = options;
  const times = Array.from({ length: seeds }, (_, seed) => {
    const next = random(seed * 7919 + 1);
    for (let [record, count] = [from, 1]; count <= reviews; count++) {
      record = afterReview(record, next() < truth, rate);
      if ((record.earnedAtRate === null) !== (from.earnedAtRate === null)) return count;
    }
    return Infinity;
  });
  return { share: times.filter(Number.isFinite).length / seeds, median: times.toSorted((a, b) => a - b)[seeds / 2]! };
}

function earned(rate: number): TrackRecord {
  let record = UNPROVEN;
  while (!hasEarned(record, rate)) record = afterReview(record, false, rate);
  return record;
}

describe.each([0.05, 0.2])('at an accepted rate of %d', (rate) => {
  const reviews = 30 / rate;

  it('at most 5% of the kinds at the limit ever earn the right, though it is looked for after every review', () => {
    const { share } = simulate({ seeds: 2000, reviews, truth: rate, rate });
    expect(share).toSatisfy((value: number) => value > 0.005 && value <= 0.05);
  });

  it('nearly all kinds at a fifth of it earn the right', () => {
    const { share, median } = simulate({ seeds: 400, reviews, truth: rate / 5, rate });
    expect(share).toBeGreaterThan(0.99);
    expect(median).toBeLessThan(8 / rate);
  });

  it('a kind that turns bad loses it soon, and one that stays good seldom does', () => {
    const from = earned(rate);
    const bad = simulate({ seeds: 400, reviews, truth: rate * 3, rate, from });
    expect([bad.share, bad.median < 1.5 / rate]).toEqual([1, true]);
    expect(simulate({ seeds: 400, reviews: 10 / rate, truth: rate / 5, rate, from }).share).toBeLessThan(0.1);
  });
});

it('keeps the bound by exact count too, over 20,000 reviews', () => {
  const rate = 0.05;
  // The chance of each number of faults, among the kinds that have not earned the right.
  let chances = [1];
  let earnedSoFar = 0;
  let fewest = 0;
  for (let reviews = 1; reviews <= 20_000; reviews++) {
    chances = [...chances, 0]
      .map((stays, faults) => stays * (1 - rate) + (chances[faults - 1] ?? 0) * rate)
      .slice(0, 1200);
    for (; hasEarned({ ...UNPROVEN, reviews, faults: fewest }, rate); fewest++);
    earnedSoFar += chances.slice(0, fewest).reduce((all, chance) => all + chance, 0);
    chances.fill(0, 0, fewest);
  }
  expect(earnedSoFar).toSatisfy((value: number) => value > 0.04 && value <= 0.05);
});

it('says how many clean reviews are left, and asks for new proof at a stricter rate', () => {
  const record = earned(0.05);
  expect([cleanToGo(UNPROVEN, 0.05), cleanToGo(record, 0.05)]).toEqual([record.reviews, 0]);
  expect(cleanToGo({ ...UNPROVEN, reviews: 10, faults: 1 }, 0.05)).toBeGreaterThan(record.reviews);
  expect([hasEarned(record, 0.1), hasEarned(record, 0.02)]).toEqual([true, false]);
});

it.each([
  ['stricter', 0.2, 0.001, [true, true, true, true]],
  ['looser', 0.01, 0.2, Array.from({ length: 200 }, (_, index) => index % 10 === 0)],
])('does not keep a right that went bad while the accepted rate was %s', (_, rate, meanwhile, verdicts) => {
  let record = UNPROVEN;
  while (!hasEarned(record, rate)) record = afterReview(record, false, rate);
  for (const isFault of verdicts) record = afterReview(record, isFault, meanwhile);
  expect(hasEarned(record, rate)).toBe(false);
});
