import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  ArrayMinSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsOptional,
  Matches,
  Min,
  ValidateNested,
} from 'class-validator';
import { address } from '../connectors/shops/shop.js';
import type { Address } from '../connectors/shops/shop.js';
import { APPROVAL_STATUSES } from '../harness/approvals/approval.js';
import type { ApprovalStatus } from '../harness/approvals/approval.js';
import { WANTS } from '../tickets/corrections.js';
import { problem } from '../tickets/wishes.js';
import type { Problem } from '../tickets/wishes.js';
import { PageQuery, Text } from './inputs.js';

export class ReviewQuery extends PageQuery {
  @ApiPropertyOptional({ enum: APPROVAL_STATUSES })
  @IsOptional()
  @IsIn(APPROVAL_STATUSES)
  status?: ApprovalStatus;
}

export class ApproveBody {
  @Text('Sent in place of the draft.', 20_000, false)
  text?: string;
}

export class CheckBody {
  @Text('An edited draft.', 20_000)
  text!: string;
}

export class RedraftBody {
  @Text('What the next draft should do differently.', 2000)
  instruction!: string;
}

export class RejectBody {
  @Text('For the colleague who gets the ticket.', 2000)
  reason!: string;
}

export class CorrectBody {
  @ApiPropertyOptional({ enum: WANTS })
  @IsOptional()
  @IsIn(WANTS)
  wants?: (typeof WANTS)[number];

  @ApiPropertyOptional({
    enum: problem.options,
    description: 'For exchange, replace and store_credit. By default, as it was read.',
  })
  @IsOptional()
  @IsIn(problem.options)
  problem?: Problem;

  @Text("It must be one of the requester's.", 64, false)
  orderNumber?: string;
}

export class DropBody {
  @ApiProperty({ type: 'integer', description: "Its place in the review's actions, from 0." })
  @IsInt()
  @Min(0)
  action!: number;
}

export class LineInput {
  @Text("The line's id.", 256)
  id!: string;

  @ApiProperty({ type: 'integer' })
  @IsInt()
  @Min(1)
  quantity!: number;

  @Text('What is to be sent in their place. By default, as it was read.', 256, false)
  variantId?: string;
}

export class LinesBody {
  @Text('The order.', 256)
  orderNumber!: string;

  @ApiPropertyOptional({ type: 'integer', description: 'The place of the action whose lines these replace.' })
  @IsOptional()
  @IsInt()
  @Min(0)
  action?: number;

  @ApiProperty({ type: [LineInput] })
  @IsArray()
  @ArrayMinSize(1)
  @ArrayMaxSize(500)
  @ValidateNested()
  @Type(() => LineInput)
  lines!: LineInput[];

  @ApiPropertyOptional({ description: 'Whether they are paid for in store credit. By default, as it was read.' })
  @IsOptional()
  @IsBoolean()
  credit?: boolean;
}

/** It goes onto a label and into a reply. */
const Part = (description: string, required = false) =>
  applyDecorators(Text(description, 200, required), Matches(/^\P{Cc}*$/u, { message: '$property must be one line' }));

export class AddressInput {
  @Part("The recipient. By default, the order's.")
  name?: string;

  @Part('The street and number.', true)
  line1!: string;

  @Part('The flat, floor or the like.')
  line2?: string;

  @Part('The city.', true)
  city!: string;

  @Part('The state or province.')
  region?: string;

  @Part("Needed if the order's address has one.")
  postalCode?: string;

  @ApiProperty({ description: 'ISO 3166-1 alpha-2.' })
  @Matches(/^[A-Za-z]{2}$/, { message: 'country must be a two-letter code' })
  country!: string;
}

export function addressIn(typed: AddressInput): Address {
  const parts = Object.entries(typed).flatMap(([part, text]: [string, string?]) => (text ? [[part, text.trim()]] : []));
  return address.parse({ ...Object.fromEntries(parts), country: typed.country.toUpperCase() });
}

export class AddressBody {
  @Text('The order.', 256)
  orderNumber!: string;

  @ApiProperty({ type: AddressInput })
  @IsObject()
  @ValidateNested()
  @Type(() => AddressInput)
  address!: AddressInput;
}
