import { Controller, Get, Param, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiProduces } from '@nestjs/swagger';
import { z } from 'zod';
import { Database } from '../platform/database/database.js';
import { EvidenceStore } from '../platform/journal/evidence-store.js';
import { TicketStore } from '../tickets/ticket-store.js';
import { Needs } from './access.js';
import { Documented } from './openapi.js';
import { found } from './problems.js';

const TRACE_ID = /^[\da-f]{32}$/;

/** From a trace id in an alert, a log line, a span or the audit trail to its ticket and its evidence. */
@Controller('v1/traces')
@Needs('viewer')
export class TracesController {
  constructor(
    private readonly database: Database,
    private readonly tickets: TicketStore,
    private readonly store: EvidenceStore,
  ) {}

  @Get(':id/ticket')
  @Documented({ summary: "A trace's ticket", returns: 'TicketName', problems: { 404: 'No ticket has this trace.' } })
  async ticket(@Param('id') traceId: string) {
    const ticket = TRACE_ID.test(traceId) ? await this.tickets.findByTrace(this.database, traceId) : undefined;
    const { id, externalId } = found(ticket, 'ticket');
    return { id, externalId };
  }

  @Get(':id/evidence')
  @Documented({ summary: "The steps, screenshots and logs that a trace's tools have left", returns: 'EvidenceList' })
  async evidence(@Param('id') traceId: string) {
    return { items: TRACE_ID.test(traceId) ? await this.store.list(traceId) : [] };
  }

  /** An image cannot be masked, and may show any customer's data or a password. */
  @Get(':id/evidence/:item/image')
  @Needs('reviewer')
  @ApiProduces('image/png', 'image/jpeg')
  @ApiOperation({ summary: 'A screenshot' })
  async image(@Param('id') traceId: string, @Param('item') item: string): Promise<StreamableFile> {
    const wellFormed = TRACE_ID.test(traceId) && z.guid().safeParse(item).success;
    const { type, base64 } = found(wellFormed ? await this.store.image(traceId, item) : undefined, 'screenshot');
    // Whatever was stored, it is never served as a type that can run a script.
    return new StreamableFile(Buffer.from(base64, 'base64'), { type: type === 'image/jpeg' ? type : 'image/png' });
  }
}
