import { z } from 'zod';
import { CallError } from '../../../harness/result.js';
import { ApiClient } from '../../api-client.js';
import { bodyOf } from '../../http.js';
import { wireId } from '../../wire.js';
import { customerByLogin } from './zammad-identity.js';
import { article, state, ticket, user, type Ticket } from './zammad-records.js';
import type { ZammadSettings } from './zammad-settings.js';

const EXPAND = { expand: true };

const account = z.object({
  id: wireId,
  organization_id: wireId.optional(),
  organization_ids: z.array(wireId).catch([]),
  /** The rights given to the user directly, by group. Roles can give more. */
  group_ids: z.record(z.string(), z.array(z.string())).catch({}),
});
const group = z.object({ id: wireId, name: z.string(), active: z.boolean(), email_address_id: wireId.optional() });
export type Group = z.output<typeof group>;
const organization = z.object({ shared: z.boolean().optional() });

export const ticketPath = (id: string): string => `/tickets/${encodeURIComponent(id)}`;

/** The reads of Zammad's REST API. Those that a ticket can do without give nothing where they meet a 404. */
export class ZammadApi extends ApiClient {
  private ownId?: string;

  constructor({ url, token }: ZammadSettings) {
    const headers = () => ({ authorization: `Token token=${token}` });
    super('Zammad', `${url.replace(/\/+$/, '')}/api/v1`, { headers });
  }

  /** Asks for something that only agents may have. A user's roles would not show what the token is limited to. */
  async isAgent(signal: AbortSignal): Promise<boolean | undefined> {
    const answer = await this.send('GET', '/ticket_recent', { signal });
    if (answer.status === 404) return undefined;
    if (answer.status === 403) return false;
    bodyOf(answer, z.object({ ticket_ids_recent_viewed: z.array(z.unknown()) }));
    return true;
  }

  /**
   * Never remembered: Zammad takes the note of someone who has lost the role, and shows it to the customer. False where
   * Zammad does not tell.
   */
  async requireAgent(signal: AbortSignal): Promise<boolean> {
    const isAgent = await this.isAgent(signal);
    if (isAgent === false) throw new CallError('unauthorized', "Zammad's token lacks ticket.agent");
    return isAgent ?? false;
  }

  /** Whether someone who is no agent could have read this ticket of another's, as a member of its organization. */
  async mayShare({ organization_id: id }: Ticket, signal: AbortSignal): Promise<boolean> {
    if (id === undefined) return false;
    const own = await this.account(signal);
    return !own || [own.organization_id, ...own.organization_ids].includes(id);
  }

  /** `hidden`: it is in a group that this agent may not read. That is routine, and no fault of the token. */
  async ticket(id: string, signal: AbortSignal): Promise<Ticket | 'deleted' | 'hidden'> {
    const answer = await this.send('GET', ticketPath(id), { signal, query: EXPAND });
    if (answer.status === 404) return 'deleted';
    if (answer.status !== 403) return bodyOf(answer, ticket);
    await this.requireAgent(signal);
    return 'hidden';
  }

  /** The articles, oldest first, and the customer. The list is not paged, and no order is promised for it. */
  async correspondence(about: Ticket, signal: AbortSignal) {
    const [articles, customer] = await Promise.all([
      this.get(`/ticket_articles/by_ticket/${about.id}`, z.array(article), { signal }),
      this.find(`/users/${about.customer_id}`, user, { signal }),
    ]);
    articles.sort((a, b) => a.created_at.getTime() - b.created_at.getTime() || Number(a.id) - Number(b.id));
    return { articles, customer: customer ?? customerByLogin(about, articles) };
  }

  async tags({ id }: Ticket, signal: AbortSignal) {
    const query = { object: 'Ticket', o_id: id };
    return (await this.get('/tags', z.object({ tags: z.array(z.string()) }), { signal, query })).tags;
  }

  states(signal: AbortSignal) {
    return this.find('/ticket_states', z.array(state), { signal, query: EXPAND });
  }

  /** Older versions list them only to an admin. */
  groups(signal: AbortSignal) {
    return this.findIfAllowed('/groups', z.array(group), signal);
  }

  /** Whether the members of its organization may read a ticket in the portal. Where Zammad does not tell, they may. */
  async isShared({ organization_id: id }: Ticket, signal: AbortSignal): Promise<boolean> {
    if (id === undefined) return false;
    return (await this.findIfAllowed(`/organizations/${id}`, organization, signal))?.shared !== false;
  }

  account(signal: AbortSignal) {
    return this.find('/users/me', account, { signal });
  }

  async accountId(signal: AbortSignal): Promise<string | undefined> {
    return (this.ownId ??= (await this.account(signal))?.id);
  }

  private async findIfAllowed<T>(path: string, schema: z.ZodType<T>, signal: AbortSignal): Promise<T | undefined> {
    const answer = await this.send('GET', path, { signal });
    return answer.status === 403 || answer.status === 404 ? undefined : bodyOf(answer, schema);
  }
}
