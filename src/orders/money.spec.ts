import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatMoney, majorAmounts, share, sum } from './money.js';

it.each([
  [2700, 'USD', 'en-US', '$27.00'],
  [3200, 'JPY', 'en-US', '¥3,200'],
  [12_345, 'KWD', 'en-US', 'KWD 12.345'],
  [12_800, 'CNY', 'zh-CN', '¥128.00'],
  [499_050, 'HUF', 'en-US', 'HUF 4,990.50'],
  [1500, 'IQD', 'en-US', 'IQD 1.500'],
])('writes %i %s in %s as %s', (amount, currency, locale, text) => {
  expect(formatMoney(amount, currency, locale).replace(/\s/g, ' ')).toBe(text);
});

it('reads typed amounts in the minor unit of each currency', () => {
  expect(majorAmounts.parse({ USD: 19.99, JPY: 7500, KWD: 1.005 })).toEqual({ USD: 1999, JPY: 7500, KWD: 1005 });
});

it('writes every digit of an amount', () => {
  fc.assert(
    fc.property(fc.nat(1e12), fc.constantFrom('USD', 'JPY', 'KWD'), (amount, currency) => {
      expect(Number(formatMoney(amount, currency).replace(/\D/g, ''))).toBe(amount);
    }),
  );
});

it('shares a total into parts that add up to it, each within one unit of fair', () => {
  fc.assert(
    fc.property(fc.nat(1e12), fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }), (total, sizes) => {
      const whole = sum(sizes);
      const parts = sizes.map((size, index) =>
        share(total, sum(sizes.slice(0, index)), sum(sizes.slice(0, index)) + size, whole),
      );
      expect(sum(parts)).toBe(total);
      parts.forEach((part, index) => expect(Math.abs(part - (total * sizes[index]!) / whole)).toBeLessThan(1.001));
    }),
  );
});
