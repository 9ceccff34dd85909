import { Controller, Get } from '@nestjs/common';
import { explanationViewOf } from '../features/trace/explanation-view.js';
import { readTraceFrom } from '../features/trace/read-trace.js';
import { RunHistory } from '../graph/run-history.js';
import { RunRow } from '../graph/run-row.js';
import { Ledger } from '../harness/ledger/ledger.js';
import type { Principal } from '../platform/call-context.js';
import { Database } from '../platform/database/database.js';
import { Journal } from '../platform/journal/journal.js';
import { TicketStore } from '../tickets/ticket-store.js';
import { Caller, Needs } from './access.js';
import { Id } from './inputs.js';
import { Documented } from './openapi.js';
import { found } from './problems.js';

@Controller('v1/runs')
@Needs('viewer')
export class ExplanationsController {
  constructor(
    private readonly database: Database,
    private readonly journal: Journal,
    private readonly tickets: TicketStore,
    private readonly history: RunHistory,
    private readonly ledger: Ledger,
  ) {}

  @Get(':id/explanation')
  @Documented({
    summary: 'Why a run came to what it did: its reading, rules, drafts, calls and writes',
    returns: 'Explanation',
    problems: { 404: 'There is no such run.' },
  })
  async explanation(@Id() id: string, @Caller() by: Principal) {
    const { database, journal, tickets, history, ledger } = this;
    const run = found((await database.table(RunRow).findOneBy({ id })) ?? undefined, 'run');
    const masked = !by.roles.includes('reviewer');
    const target = { traceId: run.scope.traceId, ticketId: run.subject, runId: run.id };
    const { trace } = await readTraceFrom({ database, journal, tickets, history, ledger }, target, masked);
    return found(explanationViewOf(trace, run.id, masked), 'run');
  }
}
