import { z } from 'zod';
import { beforeSending, jsonOf, notDoneIfUnsent } from '../../http.js';
import { called, DONE, holdsNames, outcomeOf, refused } from '../api-helpdesk.js';
import type { Written } from '../helpdesk.js';
import { ticketPath, type ZammadApi } from './zammad-api.js';
import { addressOf, isFromCustomer, misdirection } from './zammad-identity.js';
import { REPLY_MARKER } from './zammad-messages.js';
import { NOBODY, type Ticket } from './zammad-records.js';
import type { ZammadSettings } from './zammad-settings.js';
import { isClosed, stateFor, statesOf, stateTypeOf, type State } from './zammad-states.js';

const FINAL = [400, 403, 404, 422];
const MERGED = refused('the ticket has been merged into another');

/** What Zammad makes of an article by someone who is no agent. */
const demoted = z.object({ sender: z.literal('Customer') });

interface Found {
  readonly ticket: Ticket;
  readonly states: readonly State[];
  readonly stateType?: string;
  /** Whether Zammad has confirmed the token's rights. */
  readonly isAgent: boolean;
}

/** One write to a ticket, with the reads that it needs. */
export class ZammadWrite {
  constructor(
    private readonly api: ZammadApi,
    private readonly settings: ZammadSettings,
    private readonly id: string,
    private readonly signal: AbortSignal,
  ) {}

  reply(text: string, key: string): Written {
    return this.withTicket(async ({ ticket, stateType }) => {
      if (stateType === 'merged') return MERGED;
      const { customer, articles } = await beforeSending(this.api.correspondence(ticket, this.signal));
      const problem = misdirection(customer, articles);
      if (problem) return refused(problem);
      return this.post(text, {
        type: 'email',
        subtype: 'reply',
        internal: false,
        to: addressOf(customer),
        subject: ticket.title,
        in_reply_to: articles.findLast((article) => isFromCustomer(article) && article.type === 'email')?.message_id,
        preferences: { [REPLY_MARKER]: key },
      });
    });
  }

  note(text: string): Written {
    return this.withTicket(async ({ ticket, isAgent }) => {
      if (!isAgent && (await beforeSending(this.api.mayShare(ticket, this.signal))))
        return refused("the token's rights cannot be made sure of, so the customer might see a note");
      return this.post(text, { type: 'note', internal: true });
    });
  }

  setStatus(status: 'solved' | 'pending'): Written {
    return this.withTicket(async ({ states, stateType }) => {
      // A colleague's choice among the closed states stands.
      if (status === 'solved' && isClosed(stateType)) return DONE;
      if (stateType === 'merged') return MERGED;
      const state = stateFor(status, states, this.settings);
      if (!state) return refused(`Zammad has no state that fits states.${status}`);
      const until = status === 'pending' ? new Date(Date.now() + this.settings.pendingFor) : undefined;
      return this.update({ state: state.name, pending_time: until });
    });
  }

  handOver(team: string | undefined): Written {
    return this.withTicket(async ({ ticket, states, stateType }) => {
      if (stateType === 'merged') return MERGED;
      // A new ticket stays new, which tells staff that no one has answered it.
      const state = stateType === 'new' ? { name: undefined } : stateFor('open', states, this.settings);
      if (!state) return refused('Zammad has no state that fits states.open');
      const reads = Promise.all([this.api.accountId(this.signal), team === undefined ? {} : this.moveTo(team)]);
      const [ownId, move] = await beforeSending(reads);
      const owner = ticket.owner_id === ownId ? Number(NOBODY) : undefined;
      const opening = { state: state.name, owner_id: owner };
      const moved = move && (await this.update({ ...opening, ...move }));
      if (moved && (team === undefined || moved.outcome !== 'not_done' || moved.retry)) return moved;
      // A wrong name in the settings is reported, but must not keep the ticket from staff.
      const opened = await this.update(opening);
      if (opened.outcome !== 'done') return opened;
      return refused(`Zammad does not move the ticket to the group "${team}", so it is open in the group that it had`);
    });
  }

  /** The fields that move a ticket to a group. Where groups are not listed, the setting is taken as it is. */
  private async moveTo(team: string): Promise<object | undefined> {
    const active = (await this.api.groups(this.signal))?.filter((group) => group.active);
    if (!active) return holdsNames([team]) ? { group: team } : { group_id: Number(team) };
    const group = called(active, team);
    return group && { group: group.name };
  }

  /** Zammad reads neither markup nor placeholders in a plain-text article. */
  private async post(text: string, fields: object): Written {
    const body = { ticket_id: Number(this.id), sender: 'Agent', content_type: 'text/plain', body: text, ...fields };
    const answer = await this.api.send('POST', '/ticket_articles', { signal: this.signal, body });
    if (demoted.safeParse(jsonOf(answer)).success)
      return refused("Zammad stored it as a customer's note: the token lacks ticket.agent");
    return outcomeOf(answer, FINAL);
  }

  private async update(body: object): Written {
    return outcomeOf(await this.api.send('PUT', ticketPath(this.id), { signal: this.signal, body }), FINAL);
  }

  /** Makes sure of an agent's rights and reads the ticket first. */
  private withTicket(write: (found: Found) => Written): Written {
    const { api, signal } = this;
    return beforeSending(Promise.all([api.requireAgent(signal), api.ticket(this.id, signal), api.states(signal)]))
      .then(([isAgent, ticket, listed]) => {
        if (typeof ticket === 'string') return refused(`the ticket is ${ticket} in Zammad`);
        const states = statesOf(listed, this.settings);
        return write({ ticket, states, stateType: stateTypeOf(ticket, states), isAgent });
      })
      .catch(notDoneIfUnsent);
  }
}
