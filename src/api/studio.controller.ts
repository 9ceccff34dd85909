import { BadRequestException, Body, Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsObject } from 'class-validator';
import { edit, type Edit } from '../features/studio/edit.js';
import { Previews } from '../features/studio/previews.js';
import { Studio } from '../features/studio/studio.js';
import type { Principal } from '../platform/call-context.js';
import { Caller, Needs } from './access.js';
import { PeriodQuery, Text } from './inputs.js';
import { Documented } from './openapi.js';
import { unlessRefused } from './problems.js';

const SCHEMA = { $ref: '#/components/schemas/StudioEdit' };
const CHANGE_PROBLEMS = { 403: 'Only signed releases are taken.', 409: 'Another release has been put in force.' };

class EditBody {
  @ApiProperty({ allOf: [SCHEMA] })
  @IsObject()
  edit!: object;
}

class TrialBody extends EditBody {
  @Text("The customer's message.", 10_000)
  text!: string;

  @Text('The address of the verified customer who writes it.', 320, false)
  email?: string;
}

class RollbackBody {
  @Text('The version that was read.', 64)
  basedOn!: string;
}

class PublishBody extends EditBody {
  @Text('The version that the edit was made on.', 64)
  basedOn!: string;
}

function editIn(body: EditBody): Edit {
  const { data, error } = edit.safeParse(body.edit);
  if (data) return data;
  throw new BadRequestException(error.issues.map(({ path, message }) => `${['edit', ...path].join('.')}: ${message}`));
}

@Controller('v1/studio')
@Needs('lead')
export class StudioController {
  constructor(
    private readonly studio: Studio,
    private readonly previews: Previews,
  ) {}

  @Get()
  @Documented({ summary: 'The limits, rules, voice and templates in force', returns: 'Studio' })
  get() {
    return this.studio.view();
  }

  @Post('check')
  @HttpCode(200)
  @Documented({ summary: "An edit's mistakes by field, and the files that it makes", returns: 'StudioCheck' })
  check(@Body() body: EditBody) {
    return this.studio.check(editIn(body));
  }

  @Post('try')
  @HttpCode(200)
  @Documented({ summary: 'What a message would get under an edit. It changes nothing', returns: 'StudioTrial' })
  async tryMessage(@Body() body: TrialBody) {
    const edited = unlessRefused(await this.studio.edited(editIn(body)));
    return this.previews.tryMessage(edited, body.text, body.email ?? undefined);
  }

  @Post('effect')
  @HttpCode(200)
  @Documented({ summary: 'What an edit would have changed on recent tickets', returns: 'StudioEffect' })
  async effect(@Body() body: EditBody, @Query() { days }: PeriodQuery) {
    return this.previews.effectOver(unlessRefused(await this.studio.edited(editIn(body))), days);
  }

  @Post('publish')
  @HttpCode(200)
  @Documented({ summary: 'Put an edit in force on every worker', returns: 'Studio', problems: CHANGE_PROBLEMS })
  async publish(@Body() body: PublishBody, @Caller() by: Principal) {
    return unlessRefused(await this.studio.publish(editIn(body), body.basedOn, by.id));
  }

  @Post('rollback')
  @HttpCode(200)
  @Documented({ summary: 'Go back to the release before', returns: 'Studio', problems: CHANGE_PROBLEMS })
  async rollBack(@Body() { basedOn }: RollbackBody, @Caller() by: Principal) {
    return unlessRefused(await this.studio.rollBack(basedOn, by.id));
  }
}
