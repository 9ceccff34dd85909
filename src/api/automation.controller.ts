import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsNumber, Max, Min } from 'class-validator';
import { AutomationReport } from '../features/auto-send/automation-report.js';
import { TrackRecords } from '../features/auto-send/track-records.js';
import { Queries } from '../features/desk/queries.js';
import type { Principal } from '../platform/call-context.js';
import { ERROR_RATES } from '../tickets/auto-send-settings.js';
import { Caller, Needs } from './access.js';
import { PageQuery, PeriodQuery } from './inputs.js';
import { Documented } from './openapi.js';

class AutoSendBody {
  @ApiProperty({ description: 'The share of edits and rejections that is accepted: 0.05 is 5%.', ...ERROR_RATES })
  @IsNumber()
  @Min(ERROR_RATES.minimum)
  @Max(ERROR_RATES.maximum)
  errorRate!: number;
}

@Controller('v1')
export class AutomationController {
  constructor(
    private readonly report: AutomationReport,
    private readonly records: TrackRecords,
    private readonly queries: Queries,
  ) {}

  @Get('automation')
  @Needs('viewer')
  @Documented({ summary: "Each kind's progress toward auto-send, and how auto-send does", returns: 'Automation' })
  get(@Query() { days }: PeriodQuery) {
    return this.report.over(days);
  }

  @Put('auto-send')
  @Needs('admin')
  @Documented({ summary: 'Let the kinds that have earned it send by themselves', returns: 'AutoSend' })
  async turnOn(@Body() { errorRate }: AutoSendBody, @Caller() by: Principal) {
    await this.records.setSwitch(errorRate, by.id);
    return this.report.progress();
  }

  @Delete('auto-send')
  @Needs('lead')
  @Documented({ summary: 'Stop auto-send on every worker', returns: 'AutoSend' })
  async turnOff(@Caller() by: Principal) {
    await this.records.setSwitch(null, by.id);
    return this.report.progress();
  }

  @Get('shadow')
  @Needs('viewer')
  @Documented({ summary: "Shadow mode's drafts beside what staff wrote, newest first", returns: 'ShadowPage' })
  shadow(@Query() query: PageQuery) {
    return this.queries.shadowPairs(query);
  }
}
