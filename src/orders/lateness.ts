import type { Line } from '../connectors/shops/shop.js';
import { owedOnReturns } from './claims.js';
import type { Books, Claim } from './claims.js';
import { formatter } from './formatters.js';
import { isHoliday } from './holidays.js';
import type { OrderRecord } from './order-record.js';

const DAY = 86_400_000;
const LONGEST_COUNT = 60;
const DAYS_FOR_A_REFUND = 14;
const DAYS_FOR_A_RETURN = 21;

const PRE_ORDER = /\b(?:pre|back)[ _-]?order|made[ _-]to[ _-]order|预售|预订|預售|預購/i;

/** Whole days. A date with no time of day is a day in the shop's time zone. */
export function daysBetween(since: string, until: Date, timeZone: string): number {
  const end =
    since.length === 10 ? Date.parse(formatter(Intl.DateTimeFormat, 'sv', { timeZone }).format(until)) : +until;
  return Math.max(0, Math.floor((end - Date.parse(since)) / DAY));
}

/** Whole days since `since` that ended on a Monday to Friday in the shop's time zone. A public holiday of `place` is none. */
export function businessDaysSince(since: string, now: Date, timeZone: string, place?: string): number {
  const date = formatter(Intl.DateTimeFormat, 'sv', { timeZone });
  const weekday = formatter(Intl.DateTimeFormat, 'en', { weekday: 'short', timeZone });
  let days = 0;
  for (let at = Date.parse(since) + DAY; at <= now.getTime() && days < LONGEST_COUNT; at += DAY) {
    if (!['Sat', 'Sun'].includes(weekday.format(at)) && !(place && isHoliday(place, date.format(at)))) days++;
  }
  return days;
}

const isPreOrder = ({ name, tags = [] }: Line) => [name, ...tags].some((text) => PRE_ORDER.test(text));

/** An estimate with no time of day holds until that day is over. */
const endOf = (estimate: string) => Date.parse(estimate) + (estimate.length === 10 ? DAY : 0);

/** For how many business days nothing has moved: the order unshipped, or a parcel unscanned. */
export function idleBusinessDays(
  { order, shipments }: OrderRecord,
  now: Date,
  timeZone: string,
  place?: string,
): number {
  if ((order.status !== 'pending' && order.status !== 'shipped') || order.pickup) return 0;
  const underWay = shipments.filter(({ status }) => status !== 'delivered');
  const goods = order.lines.filter((line) => !line.intangible);
  const unshipped = order.status === 'pending' || goods.some((line) => line.status === 'pending');
  const waiting = unshipped || underWay.some(({ status, events }) => status === 'pending' && events.length === 0);
  // What was sold to be sent later, or has a date that is still to come, is not held up.
  const notDue =
    goods.some((line) => isPreOrder(line) && line.status !== 'delivered') ||
    underWay.some(({ status, estimatedAt }) => status === 'pending' && estimatedAt && endOf(estimatedAt) > +now);
  // A parcel on its way with no events is one that we cannot track, not one that has stalled.
  const lastMoves = underWay.flatMap(({ status, events }) =>
    notDue && status === 'pending' ? [] : (events.at(-1)?.at ?? []),
  );
  const since = waiting && !notDue ? [order.placedAt, ...lastMoves] : lastMoves;
  return Math.max(0, ...since.map((time) => businessDaysSince(time, now, timeZone, place)));
}

export function isPastEstimate({ order, shipments }: OrderRecord, now: Date): boolean {
  if (order.status !== 'pending' && order.status !== 'shipped') return false;
  return shipments.some(
    ({ status, estimatedAt }) => status !== 'delivered' && estimatedAt && endOf(estimatedAt) < +now,
  );
}

/** Whether money should have reached the customer by now: by the shop's own date, or after the usual number of days. */
export function isRefundOverdue(books: Books, now: Date): boolean {
  const isPast = ({ expectedAt, createdAt }: Claim, days: number) =>
    (expectedAt ? endOf(expectedAt) : Date.parse(createdAt) + days * DAY) < +now;
  const last = books.claims.findLast(({ pays, amount }) => (pays === 'now' || pays === 'on_return') && amount !== 0);
  if (last?.pays === 'on_return') return owedOnReturns(books) > 0 && isPast(last, DAYS_FOR_A_RETURN);
  return last !== undefined && isPast(last, DAYS_FOR_A_REFUND);
}
