import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import { Queries, viewOfReview } from '../features/desk/queries.js';
import type { Principal } from '../platform/call-context.js';
import { Reviews } from '../workflow/review/reviews.js';
import { Caller, Needs } from './access.js';
import { Id } from './inputs.js';
import { Documented } from './openapi.js';
import { found, unlessRefused } from './problems.js';
import {
  AddressBody,
  addressIn,
  ApproveBody,
  CheckBody,
  CorrectBody,
  DropBody,
  LinesBody,
  RedraftBody,
  RejectBody,
  ReviewQuery,
} from './review-inputs.js';

export const REVIEW_PROBLEMS = { 404: 'No such review.', 409: 'It is no longer pending. The detail says why.' };
const problems = REVIEW_PROBLEMS;

@Controller('v1/reviews')
export class ReviewsController {
  constructor(
    private readonly queries: Queries,
    private readonly reviews: Reviews,
  ) {}

  @Get()
  @Needs('viewer')
  @Documented({ summary: 'Reviews, oldest first', returns: 'ReviewPage' })
  async list(@Query() query: ReviewQuery, @Caller() by: Principal) {
    const page = await this.queries.reviews(query.status, query);
    return this.queries.shownTo(by, page, ...page.items.map(({ ticketId }) => ticketId));
  }

  @Get(':id')
  @Needs('viewer')
  @Documented({ summary: 'A review in any status', returns: 'Review', problems: { 404: problems[404] } })
  async get(@Id() id: string, @Caller() by: Principal) {
    const review = found(await this.queries.review(id), 'review');
    return this.queries.shownTo(by, review, review.ticketId);
  }

  @Post(':id/approve')
  @Needs('reviewer')
  @HttpCode(200)
  @ApiBody({ type: ApproveBody, required: false })
  @Documented({
    summary: 'Run the actions, then send the draft or the edited text',
    returns: 'Review',
    problems: { ...problems, 403: 'The amount takes the lead role.' },
  })
  async approve(@Id() id: string, @Caller() by: Principal, @Body() body?: ApproveBody) {
    return viewOfReview(unlessRefused(await this.reviews.approve(id, by, body?.text)));
  }

  @Post(':id/redraft')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({ summary: 'Have a new review replace this one', returns: 'Review', problems })
  async redraft(@Id() id: string, @Caller() by: Principal, @Body() { instruction }: RedraftBody) {
    return viewOfReview(unlessRefused(await this.reviews.redraft(id, by, instruction)));
  }

  @Post(':id/correct')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({
    summary: 'Say what the customer wants, or which order it is. A new review follows',
    returns: 'Review',
    problems,
  })
  async correct(@Id() id: string, @Caller() by: Principal, @Body() { wants, problem, orderNumber }: CorrectBody) {
    return viewOfReview(
      unlessRefused(
        await this.reviews.revise(id, by, { kind: 'meaning', wants, problem, orderNumber: orderNumber?.trim() }),
      ),
    );
  }

  @Post(':id/lines')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({
    summary: 'Say which lines it is about, in which variants, and whether for credit. A new review follows',
    returns: 'Review',
    problems,
  })
  async lines(@Id() id: string, @Caller() by: Principal, @Body() { orderNumber, action, lines, credit }: LinesBody) {
    return viewOfReview(
      unlessRefused(await this.reviews.revise(id, by, { kind: 'lines', orderNumber, action, lines, credit })),
    );
  }

  @Post(':id/address')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({ summary: 'Say where an order is to go. A new review follows', returns: 'Review', problems })
  async address(@Id() id: string, @Caller() by: Principal, @Body() { orderNumber, address: typed }: AddressBody) {
    const given = addressIn(typed);
    return viewOfReview(
      unlessRefused(await this.reviews.revise(id, by, { kind: 'address', orderNumber, address: given })),
    );
  }

  @Post(':id/drop')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({ summary: 'Leave out an action. A new review follows', returns: 'Review', problems })
  async drop(@Id() id: string, @Caller() by: Principal, @Body() { action }: DropBody) {
    return viewOfReview(unlessRefused(await this.reviews.revise(id, by, { kind: 'drop', action })));
  }

  @Post(':id/check')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({
    summary: 'Where an edited text contradicts the actions or the facts',
    returns: 'EditFlags',
    problems: { 404: problems[404] },
  })
  async check(@Id() id: string, @Body() { text }: CheckBody) {
    return { items: found(await this.queries.flags(id, text), 'review') };
  }

  @Post(':id/reject')
  @Needs('reviewer')
  @HttpCode(200)
  @Documented({ summary: 'Run nothing, and hand the ticket off', returns: 'Review', problems })
  async reject(@Id() id: string, @Caller() by: Principal, @Body() { reason }: RejectBody) {
    return viewOfReview(unlessRefused(await this.reviews.reject(id, by, reason)));
  }
}
