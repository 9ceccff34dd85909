import { usePreferences } from '../preferences';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

const digitsOf = (currency: string) =>
  new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2;

function formatsIn(locale: string) {
  /** In its two largest units, so that 119 minutes do not read as one hour. */
  const span = (seconds: number) => {
    const whole = Math.max(0, Math.floor(seconds));
    const largest = UNITS.findIndex(([, length]) => Math.max(1, whole) >= length);
    return UNITS.slice(largest, largest + 2)
      .map(([unit, size], place) => ({ unit, count: Math.floor((place ? whole % UNITS[largest]![1] : whole) / size) }))
      .filter(({ count }, place) => place === 0 || count > 0)
      .map(({ unit, count }) => count.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'narrow' }))
      .join(' ');
  };
  return {
    span,
    /** A setting, which must not be rounded. */
    exactSpan: (seconds: number) => {
      const [unit, size] = UNITS.find(([, length]) => seconds % length === 0) ?? UNITS[3];
      return (seconds / size).toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });
    },
    age: (time: string) => {
      const seconds = (Date.now() - Date.parse(time)) / 1000;
      return seconds < 60 ? `<${span(60)}` : span(seconds - (seconds % 60));
    },
    time: (time: string) =>
      new Date(time).toLocaleString(locale, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' }),
    /** To the second, and with its date unless that is today's. */
    moment: (time: string) => {
      const date = new Date(time);
      return date.toDateString() === new Date().toDateString()
        ? date.toLocaleTimeString(locale)
        : date.toLocaleString(locale);
    },
    /** A date with no time of day is the same day everywhere. */
    day: (time: string) =>
      new Date(time).toLocaleDateString(locale, {
        month: 'short',
        day: 'numeric',
        timeZone: time.length === 10 ? 'UTC' : undefined,
      }),
    date: (day: string) => new Date(day).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' }),
    count: (count: number) => count.toLocaleString(locale, { maximumFractionDigits: 0 }),
    percent: (share: number) => share.toLocaleString(locale, { style: 'percent' }),
    /** Rounded down, so that a share which misses its goal never reads as the goal. */
    share: (share: number) => {
      const scale = share > 0.9999 ? 1e6 : 1e4;
      const floored = Math.floor(share * scale + 1e-6) / scale;
      return floored.toLocaleString(locale, { style: 'percent', maximumFractionDigits: 4 });
    },
    cost: (cost: number) => cost.toLocaleString(locale, { maximumSignificantDigits: 3 }),
    money: (
      amount: number,
      { currency, minorDigits = digitsOf(currency) }: { currency: string; minorDigits?: number },
    ) =>
      (amount / 10 ** minorDigits).toLocaleString(locale, {
        style: 'currency',
        currency,
        minimumFractionDigits: minorDigits,
        maximumFractionDigits: minorDigits,
      }),
  };
}

const FORMATS = {
  en: formatsIn(navigator.language.startsWith('en-') ? navigator.language.slice(0, 5) : 'en'),
  zh: formatsIn('zh-CN'),
};

export const useFormats = () => FORMATS[usePreferences()[0].language];
