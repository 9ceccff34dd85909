import { Body, Controller, Get, HttpCode, Param, Post, Put, Res } from '@nestjs/common';
import type { Response } from 'express';
import { actionType } from '../actions/kinds.js';
import { viewOfOrder } from '../features/desk/order-view.js';
import { Photos } from '../features/desk/photos.js';
import { Queries } from '../features/desk/queries.js';
import type { Principal } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import { TicketStore } from '../tickets/ticket-store.js';
import { Answers } from '../workflow/answer/answers.js';
import { TicketOrders } from '../workflow/answer/ticket-orders.js';
import { inputsOf } from '../workflow/answer/wanted-actions.js';
import { Reviews } from '../workflow/review/reviews.js';
import { Caller, Needs } from './access.js';
import { AnswerBody } from './answer-inputs.js';
import { Id } from './inputs.js';
import { Documented } from './openapi.js';
import { found, unlessRefused } from './problems.js';
import { addressIn, CheckBody } from './review-inputs.js';
import { REVIEW_PROBLEMS } from './reviews.controller.js';

const READING = { 404: 'No such ticket.', 409: 'The shop could not be read.' };

/** What a person needs to finish a ticket themselves. */
@Controller('v1')
@Needs('reviewer')
export class AnswersController {
  constructor(
    private readonly database: Database,
    private readonly tickets: TicketStore,
    private readonly queries: Queries,
    private readonly answers: Answers,
    private readonly orders: TicketOrders,
    private readonly reviews: Reviews,
    private readonly photos: Photos,
  ) {}

  @Get('tickets/:id/answer')
  @Documented({
    summary: 'The orders and the kinds of action that an answer can have',
    returns: 'AnswerForm',
    problems: READING,
  })
  async form(@Id() id: string) {
    return {
      orders: await this.ordersOf(id, true),
      kinds: actionType.options.map((type) => ({ type, ...inputsOf(type) })),
    };
  }

  @Post('tickets/:id/answer')
  @HttpCode(200)
  @Documented({
    summary: 'Write a reply and add actions. A review of them follows, in the place of any that is pending',
    returns: 'Ticket',
    problems: {
      403: 'An action is outside the policy, and no reason is given.',
      404: 'No such ticket.',
      409: 'The ticket cannot be answered now. The detail says why.',
    },
  })
  async answer(@Id() id: string, @Caller() by: Principal, @Body() body: AnswerBody) {
    const actions = (body.actions ?? []).map(({ type, orderNumber, lines, problem, credit, address }) => ({
      type,
      orderNumber: orderNumber.trim(),
      lines: lines?.map(({ id: line, quantity, variantId }) => ({
        id: line,
        quantity,
        variantId: variantId ?? undefined,
      })),
      problem: problem ?? undefined,
      credit: credit ?? undefined,
      address: address ? addressIn(address) : undefined,
    }));
    const [text, reason] = [body.text?.trim() ?? '', body.reason?.trim()];
    const asked = { text, reason, actions, byModel: body.byModel ?? false, keepOpen: body.keepOpen ?? false };
    unlessRefused(await this.answers.propose(id, asked, by));
    return this.queries.ticket(id);
  }

  @Put('reviews/:id/edit')
  @HttpCode(204)
  @Documented({
    summary: 'Leave an edited text for whoever approves the review',
    status: 204,
    problems: REVIEW_PROBLEMS,
  })
  async leaveEdit(@Id() id: string, @Caller() by: Principal, @Body() { text }: CheckBody) {
    unlessRefused(await this.reviews.leaveEdit(id, by, text));
  }

  @Get('tickets/:id/orders')
  @Needs('viewer')
  @Documented({ summary: "The ticket's orders as the shop has them now", returns: 'Orders', problems: READING })
  async current(@Id() id: string) {
    return { items: await this.ordersOf(id, false) };
  }

  @Get('tickets/:id/messages/:message/photos/:index')
  @Needs('viewer')
  @Documented({
    summary: "A message's attachment, by its place from 0, if it is a raster image",
    problems: { 404: 'There is none, it is no image, or it may not or cannot be fetched.' },
  })
  async photo(
    @Id() id: string,
    @Param('message') message: string,
    @Param('index') index: string,
    @Res() response: Response,
  ) {
    const isPlace = [message, index].every((digits) => /^\d+$/.test(digits));
    const { type, bytes } = found(isPlace ? await this.photos.of(id, message, Number(index)) : undefined, 'photo');
    response.type(type).send(bytes);
  }

  private async ordersOf(id: string, toActOn: boolean) {
    const ticket = found(await this.tickets.find(this.database, id), 'ticket');
    return unlessRefused(await this.orders.shown(ticket, toActOn)).map((record) => viewOfOrder(record));
  }
}
