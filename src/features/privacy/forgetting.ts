import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { isRefusal } from '../../platform/refusal.js';
import type { Refusal } from '../../platform/refusal.js';
import type { Ticket } from '../../tickets/ticket.js';
import { findCustomer } from './customer-search.js';
import type { Found } from './customer-search.js';
import { Eraser } from './eraser.js';
import type { Identifier } from './identifiers.js';
import { obstacleTo } from './obstacles.js';
import type { Obstacle } from './obstacles.js';

/** A write that is on its way usually lands at once, so it is waited for, this long for all tickets together. */
const PATIENCE_MS = 5000;
const POLL_MS = 100;

export interface Holding extends Pick<Ticket, 'id' | 'helpdesk' | 'externalId' | 'status' | 'createdAt'> {
  readonly messages: number;
  readonly reviews: number;
  /** In the customer's memory. */
  readonly facts: number;
  readonly obstacle?: Obstacle;
}

/** What Deskhand holds of a customer. */
export interface Holdings extends Omit<Found, 'ticketIds'> {
  readonly tickets: readonly Holding[];
}

/** Erases one customer, in two steps, so that a person can look in between. */
@Injectable()
export class Forgetting {
  constructor(
    private readonly database: Database,
    private readonly eraser: Eraser,
  ) {}

  async find(identifiers: readonly Identifier[]): Promise<Holdings | Refusal> {
    const found = await findCustomer(this.database, identifiers);
    if (isRefusal(found)) return found;
    const { ticketIds, ...further } = found;
    const rows = await this.database.query<Holding>(
      `select id, helpdesk, external_id, status, created_at,
         (select count(*)::int from messages where ticket_id = t.id and kind not in ('echo', 'close')) as messages,
         (select count(*)::int from approvals where subject = t.id::text) as reviews,
         (select count(*)::int from customer_facts where source = t.id) as facts
       from tickets t where id = any($1) order by created_at`,
      [ticketIds],
    );
    const tickets: Holding[] = [];
    for (const row of rows) tickets.push({ ...row, obstacle: await obstacleTo(this.database, row.id) });
    return { ...further, tickets };
  }

  /** Each ticket is erased whole or not at all. Those that come back with an obstacle are as they were. */
  async erase(tickets: readonly Holding[], by: string): Promise<Holding[]> {
    const deadline = Date.now() + PATIENCE_MS;
    const outcomes: Holding[] = [];
    for (const ticket of tickets) {
      const attempt = () => this.database.transaction((tx) => this.eraser.erase(tx, ticket.id, by));
      let obstacle = await attempt();
      while (obstacle?.code === 'in_the_air' && Date.now() < deadline) obstacle = await sleep(POLL_MS).then(attempt);
      outcomes.push({ ...ticket, obstacle });
    }
    return outcomes;
  }
}
