import { Module } from '@nestjs/common';
import { AuditExport } from './audit-export.js';
import { Insights } from './insights.js';

/** Figures, and the audit export. */
@Module({ imports: [], providers: [Insights, AuditExport], exports: [Insights, AuditExport] })
export class InsightsModule {}
