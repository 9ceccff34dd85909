import { Controller, Get, Put, Query } from '@nestjs/common';
import { ALL_KINDS } from '../actions/kinds.js';
import { Queries } from '../features/desk/queries.js';
import { TicketContexts } from '../features/desk/ticket-context.js';
import { TicketList } from '../features/desk/ticket-list.js';
import { actionKindView } from '../features/desk/views.js';
import { RunHistory } from '../graph/run-history.js';
import type { Principal } from '../platform/call-context.js';
import { Caller, Needs } from './access.js';
import { Id, PageQuery, TicketQuery } from './inputs.js';
import { Documented } from './openapi.js';
import { found } from './problems.js';

/** What a person works from: the lists, and all that stands beside a ticket. */
@Controller('v1')
@Needs('viewer')
export class DeskController {
  constructor(
    private readonly queries: Queries,
    private readonly lists: TicketList,
    private readonly contexts: TicketContexts,
    private readonly runs: RunHistory,
  ) {}

  @Get('tickets')
  @Documented({
    summary: 'The queue by priority and age; or the hand-offs, or all tickets, newest first',
    returns: 'TicketPage',
  })
  async list(@Query() query: TicketQuery, @Caller() by: Principal) {
    const page = await this.lists.page(query, by.id);
    return this.queries.shownTo(by, page, ...page.items.map(({ id }) => id));
  }

  @Get('counts')
  @Documented({ summary: 'How many tickets are in the queue, and how many are handed off', returns: 'Counts' })
  counts() {
    return this.lists.counts();
  }

  @Get('tickets/:id/context')
  @Documented({
    summary: "The conversation, the orders and the customer's history",
    returns: 'TicketContext',
    problems: { 404: 'No such ticket.' },
  })
  async context(@Id() id: string, @Caller() by: Principal) {
    return this.queries.shownTo(by, found(await this.contexts.of(id), 'ticket'), id);
  }

  @Put('tickets/:id/presence')
  @Documented({ summary: 'Say for 10 seconds that you have a ticket open, and see who else has', returns: 'Viewers' })
  async look(@Id() id: string, @Caller() by: Principal) {
    return { items: await this.lists.look(id, by.id) };
  }

  @Get('runs/:id/workflow')
  @Documented({ summary: "The graphs of a run's workflow", returns: 'Outlines', problems: { 404: 'No such run.' } })
  async workflow(@Id() id: string) {
    return { items: found(await this.runs.outlines(id), 'run') };
  }

  @Get('shadow')
  @Needs('viewer')
  @Documented({ summary: "Shadow mode's drafts beside what staff wrote, newest first", returns: 'ShadowPage' })
  shadow(@Query() query: PageQuery) {
    return this.queries.shadowPairs(query);
  }

  @Get('actions')
  @Needs('viewer')
  @Documented({ summary: 'The kinds of action', returns: 'ActionKinds' })
  actions() {
    return { items: ALL_KINDS.map((kind) => actionKindView.parse(kind)) };
  }
}
