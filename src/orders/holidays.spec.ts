import { expect, it } from 'vitest';
import { hasHolidays, isHoliday } from './holidays.js';

it('knows a country, a state and a region, and no other place', () => {
  expect(['US', 'us-or', 'GB-ENG', 'DE-BY-A'].filter((place) => !hasHolidays(place))).toEqual([]);
  expect(['', 'XX', 'US-XX', 'US-', 'XX-OR', 'US-OR-X', 'DE-BY-A-B', 'Oregon'].filter(hasHolidays)).toEqual([]);
});

it.each([
  ['US', '2027-07-05', true], // In the place of Sunday the 4th.
  ['US', '2027-07-06', false],
  ['US', '2028-02-14', false], // Observed, and not public.
  ['DE-BY', '2027-01-06', true],
  ['DE-BE', '2027-01-06', false],
  ['DE', '2027-12-24', false],
  ['NZ', '2027-01-01', true],
])('in %s, %s: %s', (place, date, expected) => {
  expect(isHoliday(place, date)).toBe(expected);
});
