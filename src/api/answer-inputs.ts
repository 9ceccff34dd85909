import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsBoolean, IsIn, IsObject, IsOptional, ValidateNested } from 'class-validator';
import { actionType } from '../actions/kinds.js';
import { problem } from '../tickets/wishes.js';
import type { Problem } from '../tickets/wishes.js';
import { Text } from './inputs.js';
import { AddressInput, LineInput } from './review-inputs.js';

class ActionInput {
  @ApiProperty({ enum: actionType.options })
  @IsIn(actionType.options)
  type!: string;

  @Text("It must be one of the requester's.", 256)
  orderNumber!: string;

  @ApiPropertyOptional({ type: [LineInput] })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(500)
  @IsObject({ each: true })
  @ValidateNested()
  @Type(() => LineInput)
  lines?: LineInput[];

  @ApiPropertyOptional({ enum: problem.options, description: 'What is wrong with the goods. The policy goes by that.' })
  @IsOptional()
  @IsIn(problem.options)
  problem?: Problem;

  @ApiPropertyOptional({ description: 'Whether a return is paid for in store credit.' })
  @IsOptional()
  @IsBoolean()
  credit?: boolean;

  @ApiPropertyOptional({ type: AddressInput })
  @IsOptional()
  @IsObject()
  @ValidateNested()
  @Type(() => AddressInput)
  address?: AddressInput;
}

export class AnswerBody {
  @Text("The templates add the greeting, each action's sentence and the closing.", 10_000, false)
  text?: string;

  @ApiPropertyOptional({ description: 'Whether the text is notes, for the model to word.' })
  @IsOptional()
  @IsBoolean()
  byModel?: boolean;

  @ApiPropertyOptional({ type: [ActionInput] })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(10)
  @IsObject({ each: true })
  @ValidateNested()
  @Type(() => ActionInput)
  actions?: ActionInput[];

  @ApiPropertyOptional({ description: 'Whether the ticket stays open, and with people, after the reply.' })
  @IsOptional()
  @IsBoolean()
  keepOpen?: boolean;

  @Text('Needed for an action outside the policy, which a lead must then approve.', 2000, false)
  reason?: string;
}
