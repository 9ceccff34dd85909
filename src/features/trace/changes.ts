import { isRecord } from '../../platform/json.js';

export interface Change {
  /** Such as `plan.actions[0].amount`. */
  readonly field: string;
  readonly before: unknown;
  readonly now: unknown;
}

/** The innermost places in which two JSON values differ. */
export function changesBetween(before: unknown, now: unknown, field = ''): Change[] {
  if (Array.isArray(before) && Array.isArray(now)) {
    const longer: unknown[] = before.length > now.length ? before : now;
    return longer.flatMap((_, at) => changesBetween(before[at], now[at], `${field}[${at}]`));
  }
  if (isRecord(before) && isRecord(now)) {
    const keys = Object.keys({ ...now, ...before });
    return keys.flatMap((key) => changesBetween(before[key], now[key], field ? `${field}.${key}` : key));
  }
  return before === now ? [] : [{ field, before, now }];
}
