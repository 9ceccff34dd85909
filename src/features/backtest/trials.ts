import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import { newTraceId } from '../../platform/call-context.js';
import { clip } from '../../platform/text.js';
import { duration } from '../../platform/wording.js';
import type { Trial } from '../../workflow/trial.js';
import type { Budget } from './budget.js';
import type { ExportFile } from './export/export-file.js';
import type { OldTicket } from './export/old-tickets.js';
import { outcomeOf } from './outcome.js';
import type { ResultsFile } from './results-file.js';

const FAILURES_IN_A_ROW = 25;
const LONGEST_SHOWN = 5000;

export type Stop = 'interrupted' | 'cap' | 'down';

interface Parts {
  readonly trial: Trial;
  readonly budget: Budget;
  readonly results: ResultsFile;
  readonly concurrency: number;
  /** How long an open circuit stays shut to calls. */
  readonly firstProbe: number;
  readonly topicOf: (text: string) => string | undefined;
  readonly interrupted: AbortSignal;
  /** Called as each ticket starts, with a line that is worked out only if it is shown. */
  readonly onProgress: (line: () => string) => void;
}

/** Takes the tickets that have no result yet through the workflow, a few at a time. */
export class Trials {
  private readonly running = new Map<AbortController, Promise<void>>();
  private readonly counts = { done: 0, failed: 0, streak: 0 };
  private fault?: { error: unknown };

  constructor(private readonly parts: Parts) {}

  /** Says why, if it stopped before the last ticket. */
  async run(file: ExportFile): Promise<Stop | undefined> {
    const { results, interrupted } = this.parts;
    const [before, startedAt] = [results.done, performance.now()];
    interrupted.addEventListener('abort', () => this.running.forEach((_, controller) => controller.abort()));
    let n = -1;
    try {
      for await (const ticket of file.tickets()) {
        if (results.stateOf(++n) === 'done') continue;
        while (!this.hasRoom()) await Promise.race(this.running.values());
        // Tickets that call nothing would otherwise never let a signal in.
        await turn();
        if (this.stop || this.fault) break;
        this.start(ticket, n);
        this.parts.onProgress(() => this.line(before, file.total, performance.now() - startedAt));
      }
    } finally {
      await Promise.all(this.running.values());
    }
    if (this.fault) throw this.fault.error;
    return this.stop;
  }

  private get stop(): Stop | undefined {
    if (this.parts.interrupted.aborted) return 'interrupted';
    if (this.parts.budget.refused !== undefined) return 'cap';
    return this.counts.streak >= FAILURES_IN_A_ROW ? 'down' : undefined;
  }

  private hasRoom(): boolean {
    const { size } = this.running;
    return size === 0 || (size < this.parts.concurrency && this.parts.budget.hasRoomFor(size + 1));
  }

  private start(ticket: OldTicket, n: number): void {
    const controller = new AbortController();
    const finished = this.try(ticket, n, controller)
      .catch((error: unknown) => {
        if (!controller.signal.aborted) this.fault ??= { error };
      })
      .finally(() => this.running.delete(controller));
    this.running.set(controller, finished);
  }

  private async try({ id, message, reply }: OldTicket, n: number, controller: AbortController): Promise<void> {
    const { trial, budget, results, firstProbe, topicOf } = this.parts;
    const watch = { traceId: newTraceId(), signal: controller.signal };
    const result = await budget.watching(watch.traceId, controller, () => trial.run(message, watch));
    const outcome = outcomeOf(message, result, topicOf);
    const text = shown([message.text, ...(message.more ?? [])].join('\n\n'));
    const at = new Date().toISOString();
    results.append({ n, at, id, subject: shown(message.subject ?? ''), text, reply: reply && shown(reply), outcome });

    if (outcome.status !== 'failed') {
      this.counts.done++;
      this.counts.streak = 0;
      return;
    }
    this.counts.failed++;
    // Tickets that fail every time must not keep a resumed backtest from those behind them.
    if (results.stateOf(n) === 'untried') this.counts.streak++;
    if (outcome.code === 'circuit_open') await sleep(firstProbe, undefined, { signal: controller.signal });
  }

  private line(before: number, total: number, ms: number): string {
    const { done, failed } = this.counts;
    const { cost } = this.parts.budget.spent;
    const left = total - before - done - failed;
    const parts = [
      `${before + done} of ${total} tickets`,
      failed > 0 && `${failed} failed`,
      cost > 0 && `cost ${cost.toFixed(4)}`,
      done >= 20 && left > 0 && `about ${duration((ms / (done + failed)) * left)} to go`,
    ];
    return parts.filter(Boolean).join(', ');
  }
}

const shown = (text: string) => (text.length > LONGEST_SHOWN ? `${clip(text, LONGEST_SHOWN)} […]` : text);
