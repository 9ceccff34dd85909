import { toolWarnings } from '../../actions/call-tool/call-tool.js';
import { effectOf } from '../../actions/kinds.js';
import { sum } from '../../connectors/shops/amounts.js';
import { paidByTools, unitsLeftIn, unitsOn } from '../../orders/claims.js';
import type { Books } from '../../orders/claims.js';
import { formatMoney } from '../../orders/money.js';
import { refundable } from '../../orders/prices.js';
import { inEnglish } from '../../sentences/sentences.js';
import { costOf } from '../../tickets/action.js';
import type { ProposedAction } from '../../tickets/action.js';
import type { HandOff } from '../../tickets/hand-off.js';
import type { Finding } from './finding.js';

/** Each amount was worked out by itself. Together they must not come to more than the shop can still pay for the order. */
export function withinWhatIsLeft(found: Finding[], records: readonly Books[]): Finding[] {
  return found.map((finding) => {
    const record = records.find(({ order }) => order.id === finding.orderId);
    if (!record || !(finding.action && (costOf(finding.action) > 0 || finding.action.lines))) return finding;
    const actions = found.flatMap(({ action, orderId }) => (action && orderId === finding.orderId ? [action] : []));
    const handOff = excessOf(actions, record);
    return handOff ? { ...finding, action: null, statements: [], handOff } : finding;
  });
}

function excessOf(actions: readonly ProposedAction[], record: Books): HandOff | undefined {
  const { number, currency, paidByGiftCard = 0 } = record.order;
  const unitsLeft = unitsLeftIn(record);
  const named = new Set(actions.flatMap(({ lines = [] }) => lines.map(({ id }) => id)));
  const twice = record.order.lines.find(
    (line) => named.has(line.id) && sum(actions.map((action) => unitsOn(line, action))) > unitsLeft(line),
  );
  if (twice) return { reason: 'further_claim', summary: inEnglish('asked_twice', { order: number, item: twice.name }) };
  const left = refundable(record);
  if (sum(actions.map((action) => costOf(action) - (action.bonus ?? 0))) > left - paidByTools(record)) {
    const summary = inEnglish('exceeds_order', { order: number });
    return { reason: 'exceeds_order', summary: [summary, ...toolWarnings(record)].join(' ') };
  }
  const isCredit = (action: ProposedAction) =>
    effectOf(action.type).pays === 'credit' || ('refundTo' in action && action.refundTo === 'store_credit');
  const owed = sum(actions.map((action) => (isCredit(action) ? 0 : (action.amount ?? 0))));
  if (owed <= Math.max(0, left - paidByGiftCard)) return undefined;
  const [all, part] = [owed, paidByGiftCard].map((amount) => formatMoney(amount, currency));
  const summary = inEnglish('gift_card', { order: number, owed: all!, part: part! });
  return { reason: 'gift_card', summary };
}
