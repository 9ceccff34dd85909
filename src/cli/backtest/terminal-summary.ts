import type { MoneyTotals } from '../../workflow/what-if/money-totals.js';
import { costText, percent, unfinishedText, type Summary } from '../../features/backtest/summary.js';
import type { Counts } from '../../features/backtest/tally.js';
import { formatMoney } from '../../orders/money.js';
import { oneLine } from '../../platform/wording.js';
import { labelled } from '../terminal/text.js';

const GAPS = 5;

export function summaryLines(summary: Summary, report: string): string[] {
  const { tickets, drafted, simple, handedOff, noReply, gaps } = summary;
  const share = (part: number) => `${part} (${percent(part, tickets)})`;
  const { amount, detail } = costText(summary.usage);
  const unfinished = unfinishedText(summary);
  const asks = simple.asks > 0 ? `; ${simple.asks} of those only with a question back` : '';
  const rows = labelled([
    ['Tickets', [String(tickets)]],
    ['Intents', [inLine(summary.intents)]],
    ['Drafted', [share(drafted)]],
    [
      'No person',
      [
        `${simple.unattended} of ${simple.tickets} simple tickets (${percent(simple.unattended, simple.tickets)})${asks}`,
      ],
    ],
    ['No reply', noReply > 0 ? [share(noReply)] : []],
    ['Hand-offs', [handedOff > 0 ? `${share(handedOff)}: ${inLine(summary.handOffs)}` : 'none']],
    ['Actions', [inLine(summary.actions)]],
    ['Money', moneyLines(summary.money)],
    [
      'Gaps',
      [String(gaps.total), ...gaps.top.slice(0, GAPS).map((gap) => `${gap.count} × ${oneLine(gap.question, 90)}`)],
    ],
    ['Cost', [`${amount} (${detail})`]],
    ['Failed', Object.entries(summary.failures).map(([cause, count]) => `${count} × ${cause}`)],
    ['Report', [report]],
  ]);
  return [...rows, '', ...summary.notes, ...(unfinished ? ['', unfinished] : [])];
}

const inLine = (counts: Counts) =>
  Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${name} ${count}`)
    .join(', ') || 'none';

const moneyLines = (money: MoneyTotals) =>
  Object.entries(money).map(([currency, { total, atOnce, onReturn, inKind }]) => {
    const [all, now, later] = [total, atOnce, onReturn].map((amount) => formatMoney(amount, currency));
    const rest = inKind === 0 ? '' : `, ${formatMoney(inKind, currency)} in credit or goods`;
    return `${currency} ${all} (${now} at once, ${later} on returns${rest})`;
  });
