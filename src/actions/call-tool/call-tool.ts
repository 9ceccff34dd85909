import { isPaidForByTool, paidByTools } from '../../orders/claims.js';
import type { Books } from '../../orders/claims.js';
import { formatMoney } from '../../orders/money.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { ActionKind } from '../action-kind.js';

/** Calls a write tool of the shop's own, once for a rule and an order. What it pays, its rule says. */
export const callTool: ActionKind = {
  type: 'call_tool',
  title: { en: 'Call a tool', zh: '调用工具' },
  icon: 'tool',
  effect: {},
  urgency: 'routine',
  propose({ books, units, rule, call }) {
    const { tool, evaluated, isForLines } = call!;
    const earlier = books.ledger.find((entry) => entry.rule === rule);
    if (earlier?.status === 'in_doubt')
      return { obstacle: 'action_in_doubt', why: inEnglish('tool_in_doubt', { tool }) };
    if (earlier) return { obstacle: 'already_done', why: inEnglish('tool_called', { rule, tool }) };
    if (typeof evaluated === 'string') return { obstacle: 'tool_not_usable', why: evaluated };
    const offer = { rule, tool, arguments: evaluated.arguments };
    if (evaluated.pays === 0) return offer;
    if (isForLines && isPaidForByTool(books, units)) return { obstacle: 'maybe_refunded', why: toolWarnings(books)[0] };
    const lineIds = isForLines ? units.map(({ line }) => line.id) : undefined;
    return { ...offer, pays: { amount: evaluated.pays, currency: books.order.currency, lineIds } };
  },
};

export function toolWarnings(books: Books): string[] {
  const [paid, { number, currency }] = [paidByTools(books), books.order];
  return paid > 0 ? [inEnglish('paid_by_tool', { money: formatMoney(paid, currency), order: number })] : [];
}
