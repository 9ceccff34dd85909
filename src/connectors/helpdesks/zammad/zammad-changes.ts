import { z } from 'zod';
import { bodyOf } from '../../http.js';
import type { Changes } from '../helpdesk.js';
import type { ZammadApi } from './zammad-api.js';
import { ticket } from './zammad-records.js';
import { isWanted, type ZammadSettings } from './zammad-settings.js';

const PAGE_SIZE = 100;

/**
 * A search with a `condition` and no `query` is answered from the database, with or without Elasticsearch. Each page
 * starts at the time at which the last one ended, since numbered pages shift when a ticket changes in between. Pages
 * are numbered only within one instant.
 */
export async function changedTickets(
  api: ZammadApi,
  settings: ZammadSettings,
  { since, cursor }: { since: Date; cursor: string | undefined },
  signal: AbortSignal,
): Promise<Changes> {
  const [from = since.toISOString(), page = '1'] = cursor?.split(' ') ?? [];
  const answer = await api.send('POST', '/tickets/search', {
    signal,
    query: { expand: true, page, per_page: PAGE_SIZE },
    body: {
      condition: { 'ticket.updated_at': { operator: 'after (absolute)', value: from } },
      sort_by: ['updated_at', 'id'],
      order_by: ['asc', 'asc'],
    },
  });
  const found = bodyOf(answer, z.array(ticket));
  const end = found[PAGE_SIZE - 1]?.updated_at.toISOString();
  return {
    tickets: found.map((hit) => ({ ticketId: hit.id, changedAt: hit.updated_at, wanted: isWanted(settings, hit) })),
    cursor: end && `${end} ${end === from ? Number(page) + 1 : 1}`,
  };
}
