import { movesMoney } from '../../actions/kinds.js';

/** In minor units. */
export interface Amounts {
  total: number;
  /** Refunds and cancellations. */
  atOnce: number;
  /** What returns will pay when the goods are back. */
  onReturn: number;
}

/** By currency. */
export type MoneyTotals = Record<string, Amounts>;

export interface Priced {
  readonly type: string;
  readonly amount?: number;
  readonly currency?: string;
}

export function addMoney(totals: MoneyTotals, actions: readonly Priced[], sign: 1 | -1 = 1): void {
  for (const { type, amount, currency } of actions) {
    if (!amount || !currency) continue;
    const amounts = (totals[currency] ??= { total: 0, atOnce: 0, onReturn: 0 });
    amounts.total += sign * amount;
    amounts[movesMoney({ type }) ? 'atOnce' : 'onReturn'] += sign * amount;
  }
}
