import { z } from 'zod';
import { digitsOf } from '../connectors/shops/currency.js';
import { formatter } from './formatters.js';

export { share, sum } from '../connectors/shops/amounts.js';

/** Amounts by currency as an operator types them (`USD: 49.5`), read as minor units. */
export const majorAmounts = z
  .record(z.string().regex(/^[A-Z]{3}$/, 'expected an ISO 4217 code such as USD'), z.number().min(0))
  .transform((typed) =>
    Object.fromEntries(Object.entries(typed).map(([code, major]) => [code, Math.round(major * 10 ** digitsOf(code))])),
  );

export function formatMoney(amount: number, currency: string, locale = 'en-US'): string {
  const digits = digitsOf(currency);
  const options = {
    style: 'currency',
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  } as const;
  return formatter(Intl.NumberFormat, locale, options).format(amount / 10 ** digits);
}
