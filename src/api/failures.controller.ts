import { Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { Queries } from '../features/desk/queries.js';
import type { Principal } from '../platform/call-context.js';
import { Controls } from '../tickets/controls.js';
import { Caller, Needs } from './access.js';
import { Id, PageQuery, SettleBody } from './inputs.js';
import { Documented } from './openapi.js';
import { unlessRefused } from './problems.js';

const problems = { 404: 'No such failure.', 409: 'The detail says why not.' };

@Controller('v1/failures')
export class FailuresController {
  constructor(
    private readonly queries: Queries,
    private readonly controls: Controls,
  ) {}

  @Get()
  @Needs('viewer')
  @Documented({ summary: 'Work that was given up and has not been dealt with, oldest first', returns: 'FailurePage' })
  list(@Query() query: PageQuery) {
    return this.queries.failures(query);
  }

  @Post(':id/retry')
  @Needs('reviewer')
  @HttpCode(204)
  @Documented({ summary: 'Try again. An action or a reply comes before a reviewer anew', status: 204, problems })
  async retry(@Id() id: string, @Caller() by: Principal): Promise<void> {
    unlessRefused(await this.controls.retry(id, by));
  }

  @Post(':id/settle')
  @Needs('lead')
  @HttpCode(204)
  @Documented({ summary: 'Record the outcome of a write that is in doubt', status: 204, problems })
  async settle(@Id() id: string, @Caller() by: Principal, @Body() { outcome }: SettleBody): Promise<void> {
    unlessRefused(await this.controls.settle(id, outcome, by));
  }
}
