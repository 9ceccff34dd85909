import { Controller, Get, Header, ServiceUnavailableException } from '@nestjs/common';
import { ApiOperation, ApiProduces } from '@nestjs/swagger';
import { HealthCheck, HealthCheckService, HealthIndicatorService, TypeOrmHealthIndicator } from '@nestjs/terminus';
import type { HealthCheckResult } from '@nestjs/terminus';
import { Registry } from 'prom-client';
import { Database } from '../platform/database/database.js';
import { writeObstacle } from '../platform/database/writable.js';
import { Metrics } from '../platform/telemetry/metrics.js';
import { Needs, Open } from './access.js';

const OBSTACLES = {
  read_only: 'The database is read-only.',
  disk_full: "The database's disk is full.",
  unknown: 'The database does not answer.',
};

@Controller()
export class OperationsController {
  constructor(
    private readonly health: HealthCheckService,
    private readonly connection: TypeOrmHealthIndicator,
    private readonly indicators: HealthIndicatorService,
    private readonly database: Database,
    private readonly metrics: Metrics,
  ) {}

  @Get('health/live')
  @Open()
  @HealthCheck()
  @ApiOperation({ summary: 'The process answers' })
  live() {
    return this.health.check([]);
  }

  /** A shop, helpdesk or model that is down does not count: webhooks are still stored. */
  @Get('health/ready')
  @Open()
  @HealthCheck()
  @ApiOperation({ summary: 'The database answers too, and takes writes' })
  ready() {
    const writes = this.indicators.check('writes').attempt(async () => {
      // The driver's words can name the server, and this route is open.
      const obstacle = await this.database.transaction(writeObstacle).catch(() => 'unknown' as const);
      if (obstacle) throw new Error(OBSTACLES[obstacle]);
    });
    return this.health
      .check([
        () => this.connection.pingCheck('database').withTimeout(3000),
        () => writes.withTimeout(3000).cacheFor(2000),
      ])
      .catch(withCause);
  }

  @Get('metrics')
  @Needs('viewer')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @ApiProduces('text/plain')
  @ApiOperation({ summary: "This process's Prometheus metrics" })
  scrape(): Promise<string> {
    return this.metrics.scrape();
  }
}

/** A problem document shows only an exception's message, and Terminus gives none. */
function withCause(error: unknown): never {
  if (!(error instanceof ServiceUnavailableException)) throw error;
  throw new ServiceUnavailableException((error.getResponse() as HealthCheckResult).error?.writes?.message);
}
