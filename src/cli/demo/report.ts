import type { TicketView } from '../../features/desk/views.js';
import { describeAction } from '../../orders/order-action.js';
import { shellWord } from '../terminal/text.js';
import type { Scratch } from './scratch.js';

type Places = Scratch['environment'] & Record<'url' | 'signIn' | 'helpdesk' | 'log', string>;

export function outcomeOf({ status, reason, review }: TicketView): string {
  if (!review) return `${status.replace('_', ' ')}: ${reason}`;
  const actions = review.actions.map((action) => describeAction({ ...action, lines: undefined }));
  const steps = [...actions, ...(actions.length > 0 ? [] : [`reply (${review.rules.join(', ')})`])];
  return `to review: ${steps.join(' and ')}${review.handoff ? ', then hand off' : ''}`;
}

/** What to try next, on the first ticket. */
export function guide({ id, review }: TicketView, at: Places): string {
  const curl = `curl -s -H 'Authorization: Bearer ${at.DESKHAND_ADMIN_TOKEN}'`;
  return `
Nothing has been refunded or sent. To review them, sign in with this link, which works once:

  ${at.signIn}

Or, in another terminal:

  # approve the first draft, and watch the refund and the reply appear here
  ${curl} -X POST ${at.url}/v1/reviews/${review?.id}/approve
  # see what waits for review, and follow one ticket through the three layers
  ${curl} '${at.url}/v1/reviews?status=pending'
  ${curl} ${at.url}/v1/tickets/${id}/trace
  # write in as a customer
  curl -s ${at.helpdesk}/tickets -d '{"email": "mara@example.com", "text": "Where is my blanket?"}'
  # try a message, and store nothing
  DESKHAND_CONFIG=${shellWord(at.DESKHAND_CONFIG)} DESKHAND_DATA_DIR=${shellWord(at.DESKHAND_DATA_DIR)} \\
    node ${shellWord(process.argv[1]!)} try 'The mug in order H-2041 is chipped' --email mara@example.com

The API's docs are at ${at.url}/docs, and the log is ${at.log}.
Ctrl-C stops the demo and deletes its data.`;
}
