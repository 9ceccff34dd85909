import type { IncomingMessage, MessageEvent } from '../helpdesk.js';
import { copiedOn, isStaff, type Comment, type Ticket, type User } from './zendesk-records.js';

/** The author of what Zendesk writes itself. No user has this id. */
export const SYSTEM_USER = '-1';
const MACHINE_GENERATED = 4;
/** An attachment was too big; a name was cut short. Any other flag, known or not, casts doubt on the sender. */
const HARMLESS_FLAGS = [5, 16];

export interface CommentContext {
  readonly ticket: Ticket;
  readonly users: ReadonlyMap<string, User>;
  /** Whether other members of its organization can read the ticket. */
  readonly shared: boolean;
  /** The oldest comment that was read. */
  readonly first?: Comment;
  readonly trustEmail: boolean;
}

export function messageOf(comment: Comment, context: CommentContext): MessageEvent {
  const { ticket, users } = context;
  const author = authorOf(comment, context);
  // A CC speaks for themselves, and never under the requester's address.
  const person = users.get(author === 'customer' ? comment.author_id : (ticket.requester_id ?? ''));
  const verified = author === 'customer' && isProven(comment, context) && reachesOnlyAuthor(comment, context);
  return {
    kind: 'message',
    ticketId: ticket.id,
    subject: ticket.subject,
    // Nobody has confirmed a profile's phone number or external id, so they are left out.
    requester: { email: person?.email, name: person?.name, verified },
    orderNumbers: [],
    message: {
      id: comment.id,
      author,
      private: !comment.public,
      createdAt: new Date(comment.created_at),
      // `body` is Markdown for some authors, and has lost blank lines.
      ...(comment.html_body ? { html: comment.html_body } : { text: comment.body ?? '' }),
      headers: {},
      attachments: comment.attachments.map(({ file_name: name, content_url: url }) => ({ name, url })),
    },
  };
}

function authorOf(
  { author_id: id, via, metadata }: Comment,
  { ticket, users }: CommentContext,
): IncomingMessage['author'] {
  // The notice of a merge bears an agent's name, but answers nothing.
  const automatic = id === SYSTEM_USER || via.channel === 'rule' || via.source?.rel === 'merge';
  if (automatic || metadata.flags.includes(MACHINE_GENERATED)) return 'system';
  if (!isStaff(users.get(id))) return 'customer';
  // Staff who mail the support address are the customer on that ticket.
  return id === ticket.requester_id && via.channel === 'email' ? 'customer' : 'agent';
}

/** Whether Zendesk has ground to believe that the owner of the author's primary address wrote this. */
function isProven(comment: Comment, { ticket, users, first, trustEmail }: CommentContext): boolean {
  const { author_id: id, via, metadata } = comment;
  // An agent has typed it in or forwarded it. A later comment can be given another's name only through the API.
  if (comment === first && (ticket.submitter_id ?? id) !== id) return false;
  const author = users.get(id);
  if (!author?.email || metadata.flags.some((flag) => !HARMLESS_FLAGS.includes(flag))) return false;
  const from = via.source?.from?.address ?? author.email;
  if (via.channel === 'email') return trustEmail && from.toLowerCase() === author.email.toLowerCase();
  // The help centre's form, signed in. A widget names itself in `rel`, and takes any address, as the API does.
  return via.channel === 'web' && via.source?.rel === undefined && author.verified !== false;
}

/** A reply goes to the requester and to every CC, and shows to those with whom the ticket is shared. */
function reachesOnlyAuthor({ author_id: id }: Comment, { ticket, users, shared }: CommentContext): boolean {
  if (shared || id !== ticket.requester_id) return false;
  return copiedOn(ticket).every((copied) => copied === id || isStaff(users.get(copied)));
}
