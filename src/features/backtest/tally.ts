import { INTENTS } from '../../tickets/wishes.js';
import { addMoney } from '../../workflow/what-if/money-totals.js';
import type { MoneyTotals } from '../../workflow/what-if/money-totals.js';
import type { Outcome } from './outcome.js';

const GAPS_HELD = 5000;
const GAPS_SHOWN = 50;

export type Counts = Record<string, number>;

export interface Figures {
  /** Those with a result. Every other figure but `failed` and `failures` is about these. */
  readonly tickets: number;
  /** A ticket with two intents counts under both. */
  readonly intents: Counts;
  readonly drafted: number;
  readonly noReply: number;
  /** With a draft before it, or none. */
  readonly handedOff: number;
  readonly handOffs: Counts;
  readonly simple: { readonly tickets: number; readonly unattended: number; readonly asks: number };
  readonly actions: Counts;
  readonly money: MoneyTotals;
  readonly gaps: { readonly total: number; readonly top: readonly { question: string; count: number }[] };
  readonly hindsight: number;
  readonly failed: number;
  readonly failures: Counts;
}

/** Adds up outcomes in bounded memory. The figures do not depend on the order in which the tickets finished. */
export class Tally {
  private readonly totals = { tickets: 0, drafted: 0, noReply: 0, handedOff: 0, hindsight: 0, failed: 0 };
  private readonly simple = { tickets: 0, unattended: 0, asks: 0 };
  private readonly intents = new Map<string, number>(INTENTS.map((intent) => [intent, 0]));
  private readonly handOffs = new Map<string, number>();
  private readonly actions = new Map<string, number>();
  private readonly failures = new Map<string, number>();
  private readonly money: MoneyTotals = {};
  private readonly gaps = new Map<string, { question: string; count: number }>();
  private gapTotal = 0;

  add(outcome: Outcome): void {
    const { totals, simple } = this;
    if (outcome.status === 'failed') {
      totals.failed++;
      return count(this.failures, outcome.cause);
    }
    totals.tickets++;
    if (outcome.status === 'drafted') totals.drafted++;
    if (outcome.status === 'no_reply') totals.noReply++;
    if (outcome.hindsight) totals.hindsight++;
    if (outcome.simple) simple.tickets++;
    if (outcome.unattended) simple.unattended++;
    if (outcome.unattended && outcome.asks) simple.asks++;
    if (outcome.handOff) totals.handedOff++;
    if (outcome.handOff) count(this.handOffs, outcome.handOff.reason);
    for (const intent of outcome.intents) count(this.intents, intent);
    for (const { type } of outcome.actions) count(this.actions, type);
    for (const question of outcome.gaps) this.addGap(question);
    addMoney(this.money, outcome.actions);
  }

  get figures(): Figures {
    const gaps = [...this.gaps.values()].toSorted((a, b) => b.count - a.count || order(a.question, b.question));
    return {
      ...this.totals,
      intents: ranked(this.intents),
      handOffs: ranked(this.handOffs),
      simple: this.simple,
      actions: ranked(this.actions),
      money: Object.fromEntries(Object.entries(this.money).toSorted(([a], [b]) => order(a, b))),
      gaps: { total: this.gapTotal, top: gaps.slice(0, GAPS_SHOWN) },
      failures: ranked(this.failures),
    };
  }

  /** When the table is full its rarer half goes, so a count may then be too low. */
  private addGap(question: string): void {
    this.gapTotal++;
    const key = question.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
    const known = this.gaps.get(key) ?? { question, count: 0 };
    this.gaps.set(key, { question: question < known.question ? question : known.question, count: known.count + 1 });
    if (this.gaps.size <= GAPS_HELD) return;
    const rarestFirst = [...this.gaps].toSorted(([, a], [, b]) => a.count - b.count);
    for (const [rare] of rarestFirst.slice(0, GAPS_HELD / 2)) this.gaps.delete(rare);
  }
}

const count = (counts: Map<string, number>, key: string) => void counts.set(key, (counts.get(key) ?? 0) + 1);
const order = (a: string, b: string) => (a < b ? -1 : 1);
const ranked = (counts: Map<string, number>): Counts =>
  Object.fromEntries([...counts].toSorted(([a, m], [b, n]) => n - m || order(a, b)));
