import { effectOf } from '../../actions/kinds.js';

/** In minor units. */
export interface Amounts {
  total: number;
  /** Money that goes back now. */
  atOnce: number;
  /** What returns will pay when the goods are back. */
  onReturn: number;
  /** Credit that is given now, and what the goods that are sent again had cost. */
  inKind: number;
}

/** By currency. */
export type MoneyTotals = Record<string, Amounts>;

export interface Priced {
  readonly type: string;
  readonly amount?: number;
  readonly worth?: number;
  readonly currency?: string;
}

const COLUMNS = { now: 'atOnce', on_return: 'onReturn', credit: 'inKind', goods: 'inKind' } as const;

export function addMoney(totals: MoneyTotals, actions: readonly Priced[], sign: 1 | -1 = 1): void {
  for (const { type, worth, amount = worth, currency } of actions) {
    if (!amount || !currency) continue;
    const amounts = (totals[currency] ??= { total: 0, atOnce: 0, onReturn: 0, inKind: 0 });
    amounts.total += sign * amount;
    amounts[COLUMNS[effectOf(type).pays ?? 'now']] += sign * amount;
  }
}
