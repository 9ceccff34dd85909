import { counted } from '../../platform/wording.js';
import type { ExportFile } from './export/export-file.js';
import type { ResultsFile } from './results-file.js';
import { Tally, type Figures } from './tally.js';
import type { Stop } from './trials.js';

/** What `--json` prints, and what the terminal and the report show. */
export interface Summary extends Figures, Pick<ExportFile, 'columns' | 'total' | 'skipped'> {
  readonly complete: boolean;
  readonly stopped: Stop | null;
  /** Not tried yet. */
  readonly remaining: number;
  /** Over all sittings. `cost` is null where a model has no price. */
  readonly usage: { calls: number; failedCalls: number; tokens: number; cost: number | null; unknownCost: number };
  /** What a reader must know to weigh the figures. */
  readonly notes: readonly string[];
}

export function summaryOf(file: ExportFile, results: ResultsFile, run: { stop?: Stop; priced: boolean }): Summary {
  const tally = new Tally();
  const today = new Date().toISOString().slice(0, 10);
  let oldest = today;
  for (const { outcome, at } of results.results()) {
    tally.add(outcome);
    if (at < oldest) oldest = at.slice(0, 10);
  }
  const { tickets, ...figures } = tally.figures;
  const { cost, held, ...used } = results.spent;
  const complete = tickets === file.total;
  const summary = {
    tickets,
    ...figures,
    total: file.total,
    remaining: file.total - tickets - figures.failed,
    complete,
    stopped: (!complete && run.stop) || null,
    skipped: file.skipped,
    usage: { ...used, cost: run.priced ? rounded(cost) : null, unknownCost: rounded(held) },
    columns: file.columns,
  };
  const aged = oldest < today ? [`Some results were kept from ${oldest}. --restart reads their orders afresh.`] : [];
  return { ...summary, notes: [...notesOn(summary, file), ...aged] };
}

const rounded = (cost: number) => Math.max(0, Number(cost.toFixed(9)));

function notesOn({ hindsight, skipped, usage }: Omit<Summary, 'notes'>, { anonymous, verified }: ExportFile): string[] {
  return [
    'Orders are read as they are today, not as they were when the customer wrote: a parcel may have arrived since, ' +
      'a refund been paid or a return window closed.',
    hindsight > 0 &&
      `${counted(hindsight, 'ticket')} met an action on the order, or Deskhand's ledger, memory or other tickets of ` +
        'the customer. These too are read as they are today.',
    verified === 'assumed' && 'Each requester with an address or a phone number is taken as verified.',
    verified === 'no' && 'No requester is taken as verified, so no ticket gets an action or goes without a person.',
    anonymous > 0 &&
      `For ${counted(anonymous, 'ticket')} the export has no e-mail address, phone number or customer id, so no ` +
        'order can be found and none counts as needing no person. --column email=NAME names the column.',
    skipped.machineMail > 0 && `Left out as auto-replies or bounces: ${skipped.machineMail}.`,
    skipped.noMessage > 0 && `Left out for having no message from a customer: ${skipped.noMessage}.`,
    usage.failedCalls > 0 && `${usage.failedCalls} of ${counted(usage.calls, 'model call')} failed.`,
  ].filter((note) => typeof note === 'string');
}

export const percent = (part: number, whole: number): string =>
  whole === 0 ? '–' : `${Number(((100 * part) / whole).toFixed(1))}%`;

export function costText({ calls, tokens, cost, unknownCost }: Summary['usage']): { amount: string; detail: string } {
  const more = unknownCost > 0 ? `, and up to ${unknownCost.toFixed(4)} for calls with no answer` : '';
  return {
    amount: cost === null ? 'unknown' : cost === 0 ? '0' : cost.toFixed(cost < 1 ? 4 : 2),
    detail: `${counted(calls, 'model call')}, ${tokens} tokens${cost === null ? '; a model has no price' : more}`,
  };
}

/** Why the figures are not yet those of the whole file, and what to do. */
export function unfinishedText({ complete, stopped, failed, remaining, tickets, total }: Summary): string | undefined {
  if (complete) return undefined;
  const causes = {
    interrupted: 'The backtest was interrupted.',
    cap: 'The next model call could have passed --max-cost.',
    down: 'The backtest stopped because ticket after ticket failed.',
  };
  return [
    stopped && causes[stopped],
    `${tickets} of ${total} tickets have a result.`,
    failed > 0 && `${failed} failed because a service was down, and count in no figure.`,
    remaining > 0 && `${remaining} not tried.`,
    `Run the same command again${stopped === 'cap' ? ' with a higher cap' : ''} to go on.`,
  ]
    .filter(Boolean)
    .join(' ');
}
