import type { INestApplicationContext } from '@nestjs/common';
import type { Shop } from '../../../connectors/shops/shop.js';
import { usageIn } from '../../../harness/model/usage.js';
import { describeAction } from '../../../orders/order-action.js';
import { Trial } from '../../../workflow/trial.js';
import { forEachRow, shown, table, usageLines } from '../evaluation.js';
import type { Bench, Evaluation, Line } from '../evaluation.js';
import { readDay } from './day-files.js';
import type { DayTicket } from './day-files.js';
import { DayShop } from './day-shop.js';
import { gradeOf, GRADES } from './grade.js';
import type { Verdict } from './grade.js';
import { playTicket } from './play-ticket.js';
import type { Played } from './play-ticket.js';

/** What stands in for the configured shop and articles. */
export interface Stage {
  readonly shop: Shop;
  readonly helpDir?: string;
}

export interface DayBench extends Pick<Bench, 'onRow'> {
  readonly open: (stage: Stage) => Promise<INestApplicationContext>;
}

export interface TicketResult
  extends Verdict, Omit<Played, 'booked' | 'events'>, Pick<DayTicket, 'id' | 'type' | 'turns'> {
  readonly actions: readonly string[];
  readonly modelCalls: number;
}

/** Plays each ticket of the day in `dir`, and grades what came of it. */
export async function evaluateDay(dir: string, bench: DayBench): Promise<Evaluation & { results: TicketResult[] }> {
  const day = await readDay(dir);
  const shop = new DayShop(day);
  const app = await bench.open({ shop, helpDir: day.helpDir });
  const play = (ticket: DayTicket) => playTicket(ticket, app.get(Trial), shop);
  const played = await forEachRow(bench, day.tickets, play).finally(() => app.close());

  const results = day.tickets.map((ticket, index): TicketResult => {
    const { id, type, turns } = ticket;
    const { booked, events, ...end } = played[index]!;
    const actions = booked.map(({ action }) => describeAction(action));
    return {
      id,
      type,
      ...gradeOf(ticket, { ...end, booked }, day),
      turns,
      ...end,
      actions,
      modelCalls: usageIn(events).calls,
    };
  });
  const usage = usageIn(played.flatMap(({ events }) => events));
  const tickets = results.length;
  const types = [...new Set(results.map(({ type }) => type))].toSorted();
  const byType = Object.fromEntries(types.map((name) => [name, countsOf(results.filter(({ type }) => type === name))]));
  const grades = countsOf(results);
  const callsPerTicket = usage.calls / tickets;
  const costPerTicket = usage.cost === null ? null : usage.cost / tickets;

  const harmful = results.filter(({ grade }) => grade === 'misleading' || grade === 'wrong action');
  const parts = [
    table([
      ['type', 'right', 'missed', 'misleading', 'wrong'],
      ...types.map((name): Line => [name, ...Object.values(byType[name]!)]),
    ]),
    table([
      ['tickets', tickets],
      ...GRADES.map((name): Line => [name, grades[name], `${shown((100 * grades[name]) / tickets, 1)}%`]),
      ...usageLines(usage),
      ['calls per ticket', shown(callsPerTicket, 2)],
      ['cost per ticket', shown(costPerTicket, 6)],
    ]),
    harmful.map(({ id, grade, why }) => `${id}: ${grade}: ${why}`).join('\n'),
  ];
  const figures = { tickets, grades, byType, callsPerTicket, costPerTicket, usage };
  return { figures, report: parts.filter(Boolean).join('\n\n'), results };
}

function countsOf(results: readonly Verdict[]) {
  const counts = GRADES.map((name) => [name, results.filter(({ grade }) => grade === name).length]);
  return Object.fromEntries(counts) as Record<Verdict['grade'], number>;
}
