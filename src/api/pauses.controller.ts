import { Controller, Delete, Get, Param, ParseEnumPipe, Put } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import { Pauses } from '../harness/ledger/pauses.js';
import type { Principal } from '../platform/call-context.js';
import { CHANNELS } from '../tickets/channels.js';
import { Caller, Needs } from './access.js';
import { Documented } from './openapi.js';

const Channel = () => Param('channel', new ParseEnumPipe(CHANNELS));
const documented = ApiParam({ name: 'channel', enum: CHANNELS });

@Controller('v1/pauses')
export class PausesController {
  constructor(private readonly pauses: Pauses) {}

  @Get()
  @Needs('viewer')
  @Documented({ summary: 'What is paused', returns: 'Pauses' })
  async list() {
    return { items: await this.pauses.list() };
  }

  @Put(':channel')
  @Needs('lead')
  @documented
  @Documented({ summary: 'Hold every write to the shop (actions) or the helpdesk (replies)', returns: 'Pauses' })
  async pause(@Channel() channel: string, @Caller() by: Principal) {
    await this.pauses.pause(channel, by.id);
    return this.list();
  }

  @Delete(':channel')
  @Needs('lead')
  @documented
  @Documented({ summary: 'Let held writes go on', returns: 'Pauses' })
  async unpause(@Channel() channel: string, @Caller() by: Principal) {
    await this.pauses.unpause(channel, by.id);
    return this.list();
  }
}
