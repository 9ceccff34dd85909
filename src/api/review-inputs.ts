import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { ArrayMaxSize, ArrayMinSize, IsArray, IsIn, IsInt, IsOptional, Min, ValidateNested } from 'class-validator';
import { APPROVAL_STATUSES } from '../harness/approvals/approval.js';
import type { ApprovalStatus } from '../harness/approvals/approval.js';
import { WANTS } from '../tickets/corrections.js';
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

  @Text("It must be one of the requester's.", 64, false)
  orderNumber?: string;
}

export class DropBody {
  @ApiProperty({ type: 'integer', description: "Its place in the review's actions, from 0." })
  @IsInt()
  @Min(0)
  action!: number;
}

class LineInput {
  @Text("The line's id.", 256)
  id!: string;

  @ApiProperty({ type: 'integer' })
  @IsInt()
  @Min(1)
  quantity!: number;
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
}
