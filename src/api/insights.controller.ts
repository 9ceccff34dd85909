import { Controller, Get, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiProduces } from '@nestjs/swagger';
import { AuditExport } from '../features/insights/audit-export.js';
import { Insights } from '../features/insights/insights.js';
import { Needs } from './access.js';
import { PeriodQuery } from './inputs.js';
import { Documented } from './openapi.js';

@Controller('v1')
export class InsightsController {
  constructor(
    private readonly insights: Insights,
    private readonly audit: AuditExport,
  ) {}

  @Get('insights')
  @Needs('viewer')
  @Documented({ summary: 'Figures for the last days', returns: 'Insights' })
  get(@Query() { days }: PeriodQuery) {
    return this.insights.over(days);
  }

  @Get('audit.csv')
  @Needs('lead')
  @ApiProduces('text/csv')
  @ApiOperation({ summary: 'Each decision and write of the last days, with personal data masked' })
  export(@Query() { days }: PeriodQuery): StreamableFile {
    const disposition = 'attachment; filename="deskhand-audit.csv"';
    return new StreamableFile(this.audit.csv(days), { type: 'text/csv; charset=utf-8', disposition });
  }
}
