import type { ShopAction } from '../connectors/shops/shop.js';
import type { EffectOf } from './order-action.js';
import type { LedgerAction } from './order-record.js';

const CLOCK_SLACK_MS = 5000;
const WHOLE = [''];

type Task = Pick<LedgerAction, 'type' | 'at' | 'lines' | 'amount'>;

/**
 * The shop's own record of each task that it shows. What a person did for us carries no reference, so it is known by
 * its kind, its time, and its lines or else its amount. No record, or line of one, stands for two tasks.
 */
export function recordsOfTasks<T extends Task>(
  tasks: readonly T[],
  actions: readonly ShopAction[],
  effectOf: EffectOf,
) {
  const records = new Map<T, ShopAction>();
  const taken = new Set<string>();
  for (const task of tasks) {
    const partsOf = (action: ShopAction) => partsFor(task, action).map((part) => `${action.id} ${part}`);
    const record = actions.find(
      (action) => mayRecord(task, action, effectOf) && partsOf(action).some((p) => !taken.has(p)),
    );
    if (!record) continue;
    records.set(task, record);
    for (const part of partsOf(record)) taken.add(part);
  }
  return records;
}

const mayRecord = (task: Task, action: ShopAction, effectOf: EffectOf) =>
  !action.reference &&
  action.status !== 'failed' &&
  (action.type === task.type || [action, task].every(({ type }) => effectOf(type).pays === 'now')) &&
  Date.parse(action.createdAt) >= Date.parse(task.at) - CLOCK_SLACK_MS;

function partsFor(task: Task, { type, lines = [], amount }: ShopAction): string[] {
  if (lines.length > 0 && task.lines?.length) {
    return lines.map(({ id }) => id).filter((id) => task.lines!.some((line) => line.id === id));
  }
  return amount === task.amount || (amount === undefined && type === task.type) ? WHOLE : [];
}
