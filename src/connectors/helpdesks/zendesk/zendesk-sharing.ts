import type { ZendeskApi } from './zendesk-api.js';
import { isStaff, type Ticket } from './zendesk-records.js';

/**
 * Whether other members of its organization may read a ticket in the help centre. Either the organization or a member's
 * own profile can allow that. Where Zendesk does not tell, they may.
 */
export async function isShared(api: ZendeskApi, ticket: Ticket, signal: AbortSignal): Promise<boolean> {
  const { organization_id: id, requester_id: requester } = ticket;
  if (id === undefined) return false;
  if ((await api.organization(id, signal))?.shared_tickets !== false) return true;
  const members = await api.members(id, signal);
  return (
    members?.some(
      (member) => member.id !== requester && !isStaff(member) && member.ticket_restriction === 'organization',
    ) ?? true
  );
}
