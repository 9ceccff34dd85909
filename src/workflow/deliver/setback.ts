import type { LedgerEntry, LedgerStatus } from '../../harness/ledger/ledger-entry.js';
import { describeAction } from '../../orders/order-action.js';
import type { Action } from '../../tickets/action.js';
import type { HandOff } from '../../tickets/hand-off.js';
import { SET_STATUS } from '../../tickets/helpdesk-writes.js';

/** What staff are told of a write that has failed or is in doubt. Nothing, for any other. */
export function setbackOf(
  { tool, status, code, detail }: LedgerEntry,
  before: LedgerStatus,
  action?: Action,
): HandOff | undefined {
  if (status !== 'failed' && status !== 'in_doubt') return undefined;
  if (tool === SET_STATUS) return { reason: 'status_not_set', summary: `The ticket's status was not set: ${detail}` };
  if (!action) {
    const outcome = status === 'failed' ? 'was not delivered' : 'may or may not have been delivered';
    return { reason: 'delivery_failed', summary: `A message to the helpdesk ${outcome}: ${detail}` };
  }
  const what = describeAction(action);
  const [other, Other] = action.tool ? ['the other system', 'The other system'] : ['the shop', 'The shop'];
  if (status === 'in_doubt') {
    return {
      reason: 'action_in_doubt',
      summary: `Look in ${other} before acting: the ${what} may or may not have happened (${detail}).`,
    };
  }
  if (before === 'accepted') {
    return {
      reason: 'action_failed',
      summary: `${Other} accepted the ${what}, but it has failed. The customer may have been told that it is done.`,
    };
  }
  if (code === 'declined') {
    return { reason: 'action_declined', summary: `${Other} refused the ${what}, and the reply is held: ${detail}` };
  }
  const reason = code === 'daily_cap' ? code : 'action_failed';
  return { reason, summary: `The ${what} was not done, and the reply is held: ${detail}` };
}
