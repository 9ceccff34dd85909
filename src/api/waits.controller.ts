import { Controller, Get, Query } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, IsUUID } from 'class-validator';
import { Waits } from '../features/waits/waits.js';
import { Needs } from './access.js';
import { Documented } from './openapi.js';

class WaitsQuery {
  @ApiPropertyOptional({ format: 'uuid', description: 'List only this ticket.' })
  @IsOptional()
  @IsUUID()
  ticketId?: string;
}

@Controller('v1/waits')
export class WaitsController {
  constructor(private readonly waits: Waits) {}

  @Get()
  @Needs('viewer')
  @Documented({ summary: 'What is failing now, and the tickets that wait for it or for a pause', returns: 'Waits' })
  get(@Query() { ticketId }: WaitsQuery) {
    return this.waits.view(ticketId);
  }
}
