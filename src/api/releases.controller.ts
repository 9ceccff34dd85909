import { Controller, Get } from '@nestjs/common';
import { ReleaseReport } from '../features/rollout/release-report.js';
import { Needs } from './access.js';
import { Documented } from './openapi.js';

@Controller('v1/releases')
export class ReleasesController {
  constructor(private readonly report: ReleaseReport) {}

  @Get()
  @Needs('viewer')
  @Documented({ summary: 'What is published, and a canary beside the current release', returns: 'Releases' })
  get() {
    return this.report.view();
  }
}
